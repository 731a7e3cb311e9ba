"""Students' Markdown and LaTeX are typeset, and their HTML stays text."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st

from lsq_helpers.formatting.markup import find_formulas, render_markdown

FRAGMENTS = [
    *("<script>", "<img src=x onerror=y>", "&lt;b&gt;", '" onclick="y', "[a](javascript:y)"),
    *("$", "$$", r"\(", r"\)", r"\text{", r"\href{y}{", "}", "`", "~~~", "![", "](y)", "\n", "x"),
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join))
@example("[link](javascript:alert(1)) <https://example.org> ![a](https://example.org/a.png)")
@example(r"$\text{<script>alert(1)</script>}$")
@example(r"$\text{&lt;img src=x onerror=alert(1)&gt;}$")
@example(r"$\href{javascript:alert(1)}{x} \style{position:fixed}{y} \class{a}{b}$")
@example(r'$\hspace{1" onclick="alert(1)}$')
@example('~~~ $x$" onclick="alert(1)\ncode\n~~~')
@example("![$x$]($y$) \ue0007\ue000 &#xe000;9&#xe000;")
@example(r"$\frac{<script>$")
def test_render_markdown_emits_only_inert_elements(text):
    for tag in BeautifulSoup(str(render_markdown(text)), "html.parser").find_all():
        assert tag.name in {"p", "em", "pre", "code", "span"} or tag.name.startswith("m"), tag
        assert set(tag.attrs) <= {"display", "width", "stretchy", "class", "tabindex"}, tag
        assert set(tag.get("class", [])) <= {"scrollable", "inline", "block"}, tag


@pytest.mark.parametrize(
    ("text", "tag_name"),
    [
        ("$a_1 * b_1 * c$", "msub"),
        ("so $$\n\\frac12\n- x\n$$ holds", "mfrac"),
        (r"\\(\sqrt x\\)", "msqrt"),
        (r"\[ x^2 \]", "msup"),
        (r"$$\begin{aligned} a &= b \\ &< c \end{aligned}$$", "mtable"),
        ("\\begin{align}\na &= b\n\\end{align}", "mtable"),
    ],
)
def test_render_markdown_typesets_every_delimiter_style(text, tag_name):
    page = BeautifulSoup(str(render_markdown(text)), "html.parser")
    assert page.find(tag_name)
    assert not page.find(["em", "li"])
    assert set(page.text).isdisjoint("$\\&")


def test_find_formulas_skips_code_and_escaped_dollars():
    assert list(find_formulas("`$x$` costs \\$5 or \\$6")) == []


@pytest.mark.parametrize("opener", [r"\[", r"\(", r"\begin{a}"])
def test_find_formulas_scans_unclosed_delimiters_once(opener):
    # A scan to the end for each opener would take minutes at this size.
    text = opener * 100_000
    assert list(find_formulas(f"{text} $x$")) == [(len(text) + 1, len(text) + 4, "x", "inline")]


def test_bold_bars_and_unary_minus_are_explicit():
    mathml = render_markdown(r"$\mathbf x - \bar y = (-2)$")
    assert "\N{MATHEMATICAL BOLD SMALL X}" in mathml
    assert '<mover accent="true">' in mathml
    assert mathml.count("<mo>−</mo>") == mathml.count('<mo form="prefix">−</mo>') == 1


def test_only_an_embedded_svg_becomes_an_image():
    assert "<img" in render_markdown("![plot](data:image/svg+xml;base64,AAAA)")
    for url in ["data:text/html;base64,AAAA", "javascript:alert", "plot.svg"]:
        assert "<img" not in render_markdown(f"![plot]({url})")
