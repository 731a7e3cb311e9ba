"""Convert an expression tree to text, LaTeX or SymPy."""

import re
from collections.abc import Mapping
from typing import Any

from .operations import OPERATORS
from .tree import Expression

MAX_EXACT_POWER_BITS = 100_000  # SymPy would take minutes over a power such as 9^9^9

# Full-width replacements for the characters that would end \text{...} or start markup.
LATEX_ESCAPES = str.maketrans("\\{}$<>&%#\n", "＼｛｝＄＜＞＆％＃ ")

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_PRECEDENCES = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_GREEK_PATTERN = re.compile(
    "alpha|beta|[gG]amma|[dD]elta|epsilon|eta|theta|kappa|lambda|mu|nu|rho|sigma|tau|phi|[oO]mega"
)
_LATEX_FUNCTIONS = {
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "log": r"\ln\left(%s\right)",
    "log10": r"\log_{10}\left(%s\right)",
    "log2": r"\log_{2}\left(%s\right)",
}


def substitute_numbers(node: Expression, numbers: Mapping[str, str]) -> Expression:
    """Replace names with formatted numbers, and merge their signs into the operators."""
    if node.kind == "name" and node.label in numbers:
        text = numbers[node.label]
        magnitude = Expression("number", text.removeprefix("-"))
        return Expression("negative", "-", (magnitude,)) if text.startswith("-") else magnitude
    operands = tuple(substitute_numbers(operand, numbers) for operand in node.operands)
    is_sum = node.kind == "operator" and node.label in "+-"
    unsigned = _remove_leading_minus(operands[-1]) if operands else None
    if unsigned and is_sum:
        return Expression("operator", "-" if node.label == "+" else "+", (operands[0], unsigned))
    if unsigned and node.kind == "negative":
        return unsigned
    return Expression(node.kind, node.label, operands)


def format_text(node: Expression) -> str:
    """Return the expression in Python's syntax."""
    if not node.operands:
        return node.label
    if node.kind == "function":
        return f"{node.label}({format_text(node.operands[0])})"
    operands = [
        f"({format_text(operand)})" if _needs_parentheses(node, index) else format_text(operand)
        for index, operand in enumerate(node.operands)
    ]
    if node.kind == "negative":
        return f"-{operands[0]}"
    return {"+": " + ", "-": " - ", "^": "**"}.get(node.label, node.label).join(operands)


def format_latex(node: Expression) -> str:
    """Return the expression in LaTeX, without dollar signs."""
    if node.kind == "number":
        return re.sub(r"[eE]\+?(-?\d+)", r" \\times 10^{\1}", node.label)
    if not node.operands:
        return r"\pi" if node.label == "pi" else format_latex_name(node.label)
    unparenthesized = [format_latex(operand) for operand in node.operands]
    if node.kind == "function":
        default = rf"\operatorname{{{node.label}}}\left(%s\right)"
        return _LATEX_FUNCTIONS.get(node.label, default) % unparenthesized[0]
    if node.label == "/":
        return rf"\frac{{{unparenthesized[0]}}}{{{unparenthesized[1]}}}"
    operands = [
        rf"\left({latex}\right)" if _needs_parentheses(node, index) else latex
        for index, latex in enumerate(unparenthesized)
    ]
    if node.kind == "negative":
        return f"-{operands[0]}"
    if node.label == "^":
        base = rf"\left({unparenthesized[0]}\right)" if r"\times" in operands[0] else operands[0]
        return f"{{{base}}}^{{{unparenthesized[1]}}}"
    if node.label == "*":
        return (r" \cdot " if re.match(r"{*[\d.]|\\frac", operands[1]) else r"\,").join(operands)
    return f" {node.label} ".join(operands)


def format_latex_name(name: str) -> str:
    """Return a variable's name in LaTeX: `tau` as τ, `x0` with a subscript, and others as text."""
    match = re.fullmatch(r"([^\W\d_]+)(?:_([^\W_]+)|(\d+))?", name)
    if not match or (len(match[1]) > 1 and not _GREEK_PATTERN.fullmatch(match[1])):
        return rf"\text{{{name.translate(LATEX_ESCAPES)}}}"
    base = match[1] if len(match[1]) == 1 else f"\\{match[1]}"
    subscript = match[2] or match[3]
    return rf"{base}_{{\mathrm{{{subscript}}}}}" if subscript else base


def convert_to_sympy(node: Expression) -> Any:
    """Return the SymPy expression, with exact rational numbers and plain symbols."""
    import sympy as sp

    if node.kind == "number":
        return sp.Rational(repr(float(node.label)))
    if node.kind == "constant":
        return sp.pi if node.label == "pi" else sp.E
    if node.kind == "name":
        return sp.Symbol(node.label)
    operands = [convert_to_sympy(operand) for operand in node.operands]
    if node.kind == "negative":
        return -operands[0]
    if node.label == "^":
        _require_small_power(*operands)
    if node.label == "exp":  # SymPy rewrites exp(n log(k)) as k^n
        for logarithm in operands[0].atoms(sp.log):
            _require_small_power(logarithm, operands[0])
    if node.kind == "operator":
        return OPERATORS[node.label].evaluate(*operands)
    if node.label in ("log10", "log2"):
        return sp.log(operands[0], int(node.label.removeprefix("log")))
    return getattr(sp, "Abs" if node.label == "abs" else node.label)(operands[0])


def _require_small_power(base: Any, exponent: Any) -> None:
    import sympy as sp

    bits = max(
        ((number.p * number.q).bit_length() for number in base.atoms(sp.Rational)), default=1
    )
    magnitude = max((abs(number) for number in exponent.atoms(sp.Rational)), default=1)
    if bits * magnitude > MAX_EXACT_POWER_BITS:
        raise ValueError("The formula contains a power too large to compute. Check its exponents.")


def _remove_leading_minus(node: Expression) -> Expression | None:
    """Return −node if `node` is a negative, or a product or quotient that starts with one."""
    if node.kind == "negative":
        return node.operands[0]
    if node.kind == "operator" and node.label in "*/":
        unsigned = _remove_leading_minus(node.operands[0])
        if unsigned:
            return Expression("operator", node.label, (unsigned, node.operands[1]))
    return None


def _needs_parentheses(node: Expression, index: int) -> bool:
    operand = node.operands[index]
    if operand.kind == "negative":
        return index == 1 or node.label == "^" or node.kind == "negative"
    inner = _PRECEDENCES[operand.label] if operand.kind == "operator" else _ATOM
    outer = _PRODUCT if node.kind == "negative" else _PRECEDENCES[node.label]
    return inner < outer or (inner == outer and (index == 1 or node.label == "^"))
