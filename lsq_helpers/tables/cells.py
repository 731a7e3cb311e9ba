"""Parse one cell as a number, under either decimal separator."""

import math
import re
from collections.abc import Iterable

# #N/A in German, Romance-language, Dutch, Nordic, Russian and Turkish spreadsheets.
NOT_AVAILABLE_VALUES = ["#N/A", "#NV", "#N/D", "#N/B", "#I/T", "#Н/Д", "#YOK"]
MISSING_VALUES = [
    *("", "-", "--", "–", "—", "nan", "NaN", "NAN", "NA", "N/A", "n/a", "null", "None"),
    *NOT_AVAILABLE_VALUES,
]

# Each table maps a cell to Python's syntax. The other decimal separator also groups thousands.
THOUSANDS_SEPARATORS = " '’\xa0\u2009\u202f"
TRANSLATION_TABLES = {
    decimal: str.maketrans(f"{decimal}−–{other}{THOUSANDS_SEPARATORS}", ".--_______")
    for decimal, other in (".,", ",.")
}
NUMBER = re.compile(r"[+-]?(?=\.?\d)(\d*|[1-9]\d?\d?(_\d{3})+)(\.\d*)?([eE][+-]?\d\d?\d?)?")
FORTRAN_EXPONENT = re.compile(r"[dD](?=[+-]\d+$)")
# The start of a number or of an invalid one, such as O.5, #DIV/0! or =A2*2.
NUMBER_PREFIX = re.compile(r"[+−–-]?(\d|inf$)|.?[.,]\d|#\S+[!?]|=\S*\w")


def parse_candidates(cell: str) -> dict[str, float]:
    """Return the value of `cell` under each decimal separator that makes it a number.

    >>> parse_candidates("1,234")
    {'.': 1234.0, ',': 1.234}
    """
    if cell.endswith(","):
        return {}
    candidates = {}
    for decimal in TRANSLATION_TABLES:
        text = normalize_number(cell, decimal)
        if NUMBER.fullmatch(text):
            candidates[decimal] = float(text)
    return candidates


def normalize_number(cell: str, decimal: str) -> str:
    """Return `cell` in Python's syntax for numbers, given its `decimal` separator."""
    if "D" in cell or "d" in cell:
        cell = FORTRAN_EXPONENT.sub("e", cell)
    return cell.translate(TRANSLATION_TABLES[decimal])


def parse_number(cell: str, decimal: str) -> float:
    """Return the value of `cell`, preferring the separator `decimal`, or NaN if it has none."""
    candidates = parse_candidates(cell)
    return candidates.get(decimal, next(iter(candidates.values()), math.nan))


def is_number(cell: str) -> bool:
    return bool(parse_candidates(cell))


def resembles_number(cell: str) -> bool:
    """Return whether `cell` is a number or was probably meant as one."""
    return bool(NUMBER_PREFIX.match(cell))


def count_numbers(cells: Iterable[str]) -> int:
    return sum(map(is_number, cells))


def count_nonempty(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))
