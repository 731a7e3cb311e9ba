"""Converts Markdown and LaTeX to HTML that needs no network and has none of the author's tags."""

import bisect
import functools
import html
import re
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

MAX_TEXT_LENGTH = 50_000  # longer text is shown as it was typed
MAX_FORMULA_LENGTH = 5_000
MAX_INLINE_FORMULA_LENGTH = 500
MAX_UNSCROLLED_FORMULA_LENGTH = 30  # of LaTeX; a longer one may be wider than a phone
OPENER = re.compile(r"```|`|\\\$|\$\$|\$|\\\\?[\[(]|\\begin\{[a-z]+\*?\}")
CLOSER = re.compile(r"\\[\])]|\\end\{[a-z]+\*?\}")
CODE_OR_DOLLAR_FORMULA = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`|\\\$)"
    r"|\$\$(?P<block>.+?)\$\$"
    r"|\$(?P<inline>(?:[^$\n]|\n(?!\n))+)\$",
    re.DOTALL,
)
ALIGNMENT_ENVIRONMENT = re.compile(r"\\(begin|end)\{(aligned|align|split|eqnarray\*?)\}")
MACRO_DEFINITION = re.compile(r"\\(def|(re)?new\w+|Declare)")
EMBEDDED_SVG = re.compile(r"data:image/svg\+xml;base64,[A-Za-z0-9+/=]+")
BOLD_CHARACTERS = {
    ord(character): code_point
    for characters, start in [
        (string.ascii_uppercase + string.ascii_lowercase, 0x1D400),
        (string.digits, 0x1D7CE),
    ]
    for code_point, character in enumerate(characters, start)
}
PREFIXES = set("([,=≈<>≤≥·×")  # a minus sign after one of these is unary
SENTINEL = "\ue000"  # a private-use character; it encloses a formula's index during parsing
PLACEHOLDER = re.compile(rf"{SENTINEL}(\d{{1,6}}){SENTINEL}")
ALLOWED_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
    *("mathvariant", "maxsize", "minsize", "movablelimits", "stretchy", "width"),
}


class FormulaSpan(NamedTuple):
    start: int
    end: int
    latex: str
    display: str  # "inline" or "block"


# Every feedback page repeats the statements and most of the messages.
@functools.lru_cache(maxsize=256)
def render_markdown(text: str) -> Markup:
    if len(text) > MAX_TEXT_LENGTH:
        return Markup("<pre>{}</pre>").format(text)
    text = text.replace(SENTINEL, "")
    formulas: list[str] = []
    segments, position = [], 0
    for span in find_formulas(text):
        segments += [text[position : span.start], f"{SENTINEL}{len(formulas)}{SENTINEL}"]
        formulas.append(_render_formula(span))
        position = span.end

    def restore_formula(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1])
        return formulas[index] if index < len(formulas) else ""

    page = _create_parser().render("".join(segments) + text[position:])
    return Markup(PLACEHOLDER.sub(restore_formula, page))


def find_formulas(text: str) -> Iterator[FormulaSpan]:
    """Yield the formulas that are outside code, in time linear in the length of `text`."""
    # With the closing delimiters indexed, an unclosed one does not cost a scan of the text.
    closer_positions = defaultdict(list)
    for closer in CLOSER.finditer(text):
        closer_positions[closer[0]].append(closer.start())
    position = 0
    while opener := OPENER.search(text, position):
        if opener[0].endswith(("`", "$")):
            match = CODE_OR_DOLLAR_FORMULA.match(text, opener.start())
            position = match.end() if match else opener.start() + 1
            if match and match.lastgroup in ("block", "inline"):
                yield FormulaSpan(*match.span(), match[match.lastgroup], match.lastgroup)
        else:
            span = _close_formula(opener, closer_positions)
            position = span.end if span else opener.end()
            if span:
                yield span


def _close_formula(
    opener: re.Match[str], closer_positions: dict[str, list[int]]
) -> FormulaSpan | None:
    closer = {"[": r"\]", "(": r"\)"}.get(opener[0][-1], opener[0].replace("begin", "end", 1))
    is_inline = closer == r"\)"
    max_length = MAX_INLINE_FORMULA_LENGTH if is_inline else MAX_FORMULA_LENGTH
    positions = closer_positions.get(closer, [])
    index = bisect.bisect_right(positions, opener.end())
    if index == len(positions) or positions[index] - opener.end() > max_length:
        return None
    end = positions[index] + len(closer)
    if closer.startswith(r"\end"):
        latex = opener.string[opener.start() : end]
    else:
        latex = opener.string[opener.end() : positions[index]].removesuffix("\\")
    return FormulaSpan(opener.start(), end, latex, "inline" if is_inline else "block")


@functools.cache
def _create_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "autolink"])
    # Links are disabled, and _render_image decides which images are shown.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.add_render_rule("image", _render_image)
    parser.add_render_rule("fence", _render_fence)
    parser.add_render_rule("table_open", lambda *_: '<div class="scrollable" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


def _render_image(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    url = str(tokens[index].attrs["src"])
    if url.startswith("attachment:"):
        return ""  # attachments are shown under the text
    if EMBEDDED_SVG.fullmatch(url):  # inside <img>, an SVG runs no script and loads nothing
        return f'<img src="{url}" alt="{html.escape(tokens[index].content)}">'
    return f"<em>[The picture {html.escape(url)} is not in the notebook.]</em>"


def _render_fence(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f"<pre>{html.escape(tokens[index].content)}</pre>"


def _render_formula(span: FormulaSpan) -> str:
    mathml = _convert_formula(span.latex, span.display)
    if span.display == "inline" and len(span.latex) <= MAX_UNSCROLLED_FORMULA_LENGTH:
        return mathml
    # tabindex lets a keyboard scroll it.
    return f'<span class="scrollable {span.display}" tabindex="0">{mathml}</span>'


@functools.lru_cache(maxsize=512)
def _convert_formula(latex: str, display: str) -> str:
    """Return MathML, which browsers typeset natively, or `latex` as code if conversion fails."""
    # A few nested macros can expand to gigabytes.
    if len(latex) <= MAX_FORMULA_LENGTH and not MACRO_DEFINITION.search(latex):
        supported_latex = ALIGNMENT_ENVIRONMENT.sub(r"\\\1{align*}", latex)
        try:
            element = convert_to_element(supported_latex, display=display)
            _adapt_to_mathml_core(element)
            return _serialize_element(element)
        except Exception:  # the converter's errors have no common base class
            pass
    return f"<code>{html.escape(latex)}</code>"


def _adapt_to_mathml_core(root: Element) -> None:
    """Make bold letters, bars and unary minus signs explicit, as Chromium does not infer them."""
    for element in root.iter():
        if element.get("mathvariant") == "bold":
            element.text = html.unescape(element.text or "").translate(BOLD_CHARACTERS)
        texts = [html.unescape(child.text or "") for child in element]
        if element.tag == "mover" and texts[-1] == "¯":
            element.set("accent", "true")
        if element.tag == "mrow":
            for index in range(1, len(element)):
                follows_operator = element[index - 1].tag == "mo" and texts[index - 1] in PREFIXES
                if texts[index] == "−" and follows_operator:
                    element[index].set("form", "prefix")


def _serialize_element(element: Element) -> str:
    # The converter's own output leaves \text{<b>} unescaped, and honours \href and \style.
    attributes = "".join(
        f' {name}="{html.escape(value)}"'
        for name, value in element.attrib.items()
        if name in ALLOWED_ATTRIBUTES
    )
    text = html.escape(html.unescape(element.text or ""))
    children = "".join(map(_serialize_element, element))
    return f"<{element.tag}{attributes}>{text}{children}</{element.tag}>"
