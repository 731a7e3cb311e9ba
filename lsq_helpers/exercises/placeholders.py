"""Fills the `<<expression>>` placeholders in the Markdown of a practice template."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from .snippets import Scope, dedent_source, run_snippet

PLACEHOLDER_PATTERN = re.compile(r"<<(.+?)>>(?!>)")
TRAILING_OPERATOR_PATTERN = re.compile(r"([-+]|\\times|\\cdot)\s*$")
STATEMENT_KEY = "STATEMENT"  # present only in the scope of a problem drawn from a template


def fill_placeholders(text: str, scope: Scope) -> str:
    """Return `text` dedented, with each placeholder evaluated in `scope`.

    A negative number gets brackets after an operator or before an exponent. The text of an
    exercise that is not drawn from a template has no placeholders.
    """
    text = dedent_source(text)
    if STATEMENT_KEY not in scope:
        return text

    def format_match(match: re.Match[str]) -> str:
        value = run_snippet(match[1], dict(scope))
        if isinstance(value, str):
            return value
        if isinstance(value, Iterable):
            return ", ".join(map(format_decimal, value))
        is_operand = TRAILING_OPERATOR_PATTERN.search(text, 0, match.start())
        if is_operand or text.startswith("^", match.end()):
            return format_operand(value)
        return format_decimal(value)

    return PLACEHOLDER_PATTERN.sub(format_match, text)


def format_decimal(value: Any) -> str:
    """Return `value` without an exponent, to 4 decimal places or 4 digits, whichever is finer."""
    number = round(float(value), 10) + 0.0  # drops floating-point noise and the sign of zero
    return np.format_float_positional(number, precision=4, fractional=abs(number) >= 1, trim="-")


def format_operand(value: Any) -> str:
    text = format_decimal(value)
    return f"({text})" if text.startswith("-") else text
