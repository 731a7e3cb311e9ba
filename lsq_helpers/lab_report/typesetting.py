"""Render the lines of a report as plain text, HTML or LaTeX. A user's text stays text."""

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from lsq_helpers.formatting.numbers import format_with_uncertainty

# LaTeX's name for each letter is its Unicode name, such as "GREEK SMALL LETTER TAU".
GREEK_LETTERS = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεηθκλμνξπρστφχψω"
}
GREEK_LETTERS |= {letter: GREEK_LETTERS[letter.lower()].title() for letter in "ΓΔΘΛΣΦΩ"}
GREEK_LETTERS_BY_NAME = {name: letter for letter, name in GREEK_LETTERS.items()}
LATEX_TEXT = str.maketrans(
    {character: rf"\{character}" for character in "#$%&_{}"}
    | {letter: rf"$\{name}$" for letter, name in GREEK_LETTERS.items()}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "[": "{[}", "*": "{*}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "≤": r"$\le$", "±": r"$\pm$", "−": "$-$"}
    | {"²": "$^2$", "³": "$^3$", "·": r"$\cdot$", "√": r"$\surd$", "°": r"$^\circ$"}
    | {"µ": r"$\mu$"}
)


class Quantity(NamedTuple):
    """A named value with its standard error."""

    name: str
    value: float
    standard_error: float
    unit: str = ""
    remark: str = ""

    def split_number(self) -> tuple[str, str]:
        """Return "(value ± error)", in brackets if anything follows, and its power of ten."""
        text = format_with_uncertainty(self.value, self.standard_error)
        if text.startswith("("):
            mantissa, _, exponent = text.partition("e")
            return mantissa, exponent
        return f"({text})" if self.unit else text, ""


class ModelLine(NamedTuple):
    """The model, and the meaning of its variables."""

    formula: str
    latex: str
    legend: str


type Line = str | Quantity | ModelLine


def render_text(lines: Sequence[Line]) -> str:
    def render_line(line: Line) -> str:
        match line:
            case Quantity(name, _, _, unit, remark):
                mantissa, exponent = line.split_number()
                number = f"{mantissa}e{exponent}" if exponent else mantissa
                return f"    {name} = {number} {unit}".rstrip() + remark
            case ModelLine(formula, _, legend):
                return formula + legend
        return line

    return "\n".join(map(render_line, lines))


def render_html(lines: Sequence[Line]) -> str:
    def escape_text(text: str) -> str:
        return f'<span class="mathjax_ignore">{html.escape(text)}</span>'

    def render_line(line: Line) -> str:
        match line:
            case Quantity(name, _, _, unit, remark):
                mantissa, exponent = line.split_number()
                number = f"{mantissa} × 10<sup>{exponent}</sup>" if exponent else mantissa
                number = number.replace("-", "−")
                name = GREEK_LETTERS_BY_NAME.get(name, name)
                symbol = f"<i>{escape_text(name)}</i>" if len(name) == 1 else escape_text(name)
                return (
                    '<div style="margin-left: 2em">'
                    '<span style="font-family: serif; font-size: 1.3em">'
                    f"{symbol} = {number}{escape_text(f' {unit}'.rstrip())}</span>"
                    f"{escape_text(remark)}</div>"
                )
            case ModelLine(_, latex, legend):
                return rf"<div>\({html.escape(latex)}\){escape_text(legend)}</div>"
        return f"<div>{escape_text(line)}</div>"

    return f'<div style="line-height: 1.6">{"".join(map(render_line, lines))}</div>'


def render_latex(lines: Sequence[Line]) -> str:
    def escape_text(text: str) -> str:
        return text.translate(LATEX_TEXT)

    def render_line(line: Line) -> str:
        match line:
            case Quantity(name, _, _, unit, remark):
                mantissa, exponent = line.split_number()
                number = mantissa.replace("±", r"\pm").replace("undefined", r"\mathrm{undefined}")
                number += rf" \times 10^{{{exponent}}}" if exponent else ""
                if name in GREEK_LETTERS_BY_NAME:
                    name = rf"$\{name}$"
                else:
                    name = f"${name}$" if re.fullmatch("[A-Za-z]", name) else escape_text(name)
                return rf"\quad {name} $= {number}$ {escape_text(unit + remark)}".rstrip()
            case ModelLine(_, latex, legend):
                return f"${latex}${escape_text(legend)}"
        return escape_text(line)

    return " \\\\\n".join(map(render_line, lines))
