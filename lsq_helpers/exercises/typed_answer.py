"""Converts typed text to a number or a formula, without evaluating it as code."""

import re
from typing import Any

from .choice import Choice
from .execution import suppress_numeric_warnings
from .exercise import Exercise
from .faults import format_code_span
from .formula import Formula

MAX_TYPED_LENGTH = 200
ASSIGNMENT_PATTERN = re.compile(r"^\s*[^\W\d][\w*()]*\s*[=≈]")  # the "y =" of "y = 2x + 1"
DECIMAL_COMMA_PATTERN = re.compile(r"(?<=\d),(?=\d)")
THOUSANDS_PATTERN = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
ADJACENT_NUMBERS_PATTERN = re.compile(r"\d\s+\d")
MARKUP_PATTERN = re.compile(r"[\\`*_<>&$\[\]]")
PART_SEPARATOR_PATTERN = re.compile(r";|,\s")


def parse_typed_answer(answer: object, exercise: Exercise) -> object:
    """Return `answer` with each text part parsed. Raise ValueError for unreadable text."""
    if isinstance(exercise, Choice):
        if isinstance(answer, str) and not answer.strip():
            raise ValueError("Choose an option first.")
        return answer
    if isinstance(answer, str) and len(exercise.part_names) > 1:
        answer = PART_SEPARATOR_PATTERN.split(answer)
    if isinstance(answer, str):
        return parse_typed_text(answer, exercise)
    if isinstance(answer, list | tuple):
        return [
            parse_typed_text(part, exercise) if isinstance(part, str) else part for part in answer
        ]
    return answer


def parse_typed_text(text: str, exercise: Exercise) -> Any:
    from lsq_helpers.numerics.expression import parse_expression  # lsq.check does not need it

    quoted = format_code_span(text)
    if len(text) > MAX_TYPED_LENGTH:
        raise ValueError(f"The answer has over {MAX_TYPED_LENGTH} characters. Simplify it.")
    text = ASSIGNMENT_PATTERN.sub("", text).strip()
    if not text:
        raise ValueError("Fill in every box first.")
    if THOUSANDS_PATTERN.search(text):
        raise ValueError(
            f"The comma in {quoted} may mark decimals or thousands. "
            "Use a decimal point, and no thousands separator."
        )
    if ADJACENT_NUMBERS_PATTERN.search(text):
        raise ValueError(
            f"{quoted} has a space between two numbers. Write one number, such as `3/2` or `1500`."
        )
    names = exercise.symbols.split() if isinstance(exercise, Formula) else []
    try:
        expression = parse_expression(DECIMAL_COMMA_PATTERN.sub(".", text), names)
        with suppress_numeric_warnings():
            return expression.to_sympy() if names else float(expression.evaluate({}))
    except ValueError as error:
        remedy = "Type a number with no unit, such as `0.43`, `3/7` or `1.2e-3`."
        if names:  # the parser's message ends with the cause and the remedy
            reason = str(error).rpartition(": ")[2]
            remedy = MARKUP_PATTERN.sub(r"\\\g<0>", reason[:1].upper() + reason[1:])
        raise ValueError(f"{quoted} could not be read. {remedy}") from None
