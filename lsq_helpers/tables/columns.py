"""Convert a parsed column to numbers, or describe its first invalid cell."""

import re
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from .cell_units import split_unit
from .cells import MISSING_VALUES, is_number, normalize_number, parse_candidates
from .dialect import HEAD_ROWS, DecimalFormat

MAX_EXACT_INTEGER = 2**53
MIN_LONG_VALUE = 10**9  # a Unix timestamp is above this
# A formula, or the suffix of a cell such as "5 cm", "45%" or "1.2x10^3".
FORMULA_OR_SUFFIX = re.compile(r"^=.+|(?<=\d)( ?([%°±;]|[×x] ?10).*| \D{1,5}$)")


def convert_column(column: pd.Series, decimal: DecimalFormat) -> tuple[pd.Series, str]:
    """Return the converted column, and a message about its first invalid cell or else "".

    The index of `column` holds line numbers. A column of labels is returned unchanged.
    """
    if column.dtype.kind in "iu":
        is_long = max(-int(column.min()), int(column.max())) > MAX_EXACT_INTEGER
        return column if is_long else column.astype(float), ""
    if column.dtype.kind == "f" and not np.isinf(column).any():
        return column, ""
    if _holds_labels(column):
        return column, ""
    values = column.astype(object).map(lambda cell: _convert_cell(cell, decimal))
    message = _describe_invalid_cell(values)
    if message:
        return values, message
    return _restore_digits(column, values.astype(float), decimal.separator), ""


def _holds_labels(column: pd.Series) -> bool:
    """Return whether the first cells have more distinct words than they have numbers."""
    sample = [str(cell).strip() for cell in column.head(HEAD_ROWS).dropna()]
    sample = [FORMULA_OR_SUFFIX.sub("0", split_unit(cell)[0]) for cell in sample]
    words = [cell for cell in sample if not is_number(cell)]
    return len(sample) - len(words) < len(set(words).difference(MISSING_VALUES))


def _convert_cell(cell: Any, decimal: DecimalFormat) -> float | str:
    """Return the value of `cell`, or its text if it is invalid or ambiguous."""
    if not isinstance(cell, str):
        return str(cell) if abs(cell) == np.inf else float(cell)
    text = cell.strip()
    candidates = parse_candidates(text)
    if not candidates:
        return np.nan if text in MISSING_VALUES else text
    is_unique = len(set(candidates.values())) == 1
    if is_unique or decimal.has_grouping or decimal.separator in text:
        return candidates.get(decimal.separator, max(candidates.values()))
    return text


def _describe_invalid_cell(values: pd.Series) -> str:
    text_cells = ((line, cell) for line, cell in values.items() if isinstance(cell, str))
    line_number, cell = next(text_cells, (0, ""))
    if not cell:
        return ""
    candidates = parse_candidates(cell)
    if candidates:
        conflicts = (
            f", and line {other_line_number} has {other_cell!r}"
            for other_line_number, other_cell in text_cells
            if ("," in other_cell) != ("," in cell)
        )
        options = ", or ".join(
            f'decimal="{separator}" if it means {value:g}'
            for separator, value in candidates.items()
        )
        return f"{cell!r} on line {line_number} is ambiguous{next(conflicts, '')}. Pass {options}"
    remedy = "Open and save the workbook, to calculate it" if cell[0] == "=" else "Correct it"
    if split_unit(cell)[1]:
        remedy = "Remove its unit, or pass cell_units=True"
    return f"{cell[:60]!r} on line {line_number} is not a plain number. {remedy}"


def is_clustered(min_value: Any, max_value: Any) -> bool:
    """Return whether the values in this range are long and share their first seven digits."""
    return bool(max(-min_value, max_value) > max(MIN_LONG_VALUE, 10**7 * (max_value - min_value)))


def is_clustered_column(column: pd.Series) -> bool:
    """Return whether a float column may have lost the digits in which its values differ."""
    if abs(column.iloc[0]) < MIN_LONG_VALUE:  # decides most columns without a pass over the data
        return False
    return is_clustered(column.min(), column.max())


def _restore_digits(cells: pd.Series, floats: pd.Series, decimal: str) -> pd.Series:
    """Return `floats`, or exact int or Decimal values if rounding distorts their differences."""
    if not is_clustered_column(floats):
        return floats
    present = floats.notna()
    values: list[Any] = [_parse_exactly(str(cell).strip(), decimal) for cell in cells[present]]
    rounding_error = max(abs(value - Decimal(float(value))) for value in values)
    value_range = max(values) - min(values)
    are_integers = all(value == int(value) for value in values)
    tolerance = 0 if are_integers else value_range / 10**6
    if not value_range or rounding_error <= tolerance:
        return floats
    if are_integers:
        values = [int(value) for value in values]
    return pd.Series(values, floats.index[present], dtype=object).reindex(floats.index)


def _parse_exactly(cell: str, decimal: str) -> Decimal:
    candidates = parse_candidates(cell)
    separator = decimal if decimal in candidates else next(iter(candidates))
    return Decimal(normalize_number(cell, separator))
