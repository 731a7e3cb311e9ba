"""Recognize rows that summarize the data above them: totals, means, deviations and footers."""

import math
import re
from itertools import chain, zip_longest

import pandas as pd

from .cells import MISSING_VALUES, count_numbers, is_number, parse_number, resembles_number
from .dialect import HEAD_ROWS, TAIL_ROWS, Rows

SUMMARY_LABEL = re.compile(
    r"(?i)(total|sum(me|a)?|somme|mean|average|avg|median?|mittelwert|moyenne|promedio|uncertainty"
    r"|m(ax|in)(imum)?|error|slope|gradient|intercept|sd|std$|st\w*\.? ?(dev|err)\w*)s?\b\D*"
)
MAX_STATISTIC_ROWS = 4


def find_summary_lines(rows: Rows) -> list[int]:
    """Return the numbers of the late lines that have a label such as Total, or only words."""
    tail = {
        number: [cell for cell in rows[number] if cell not in MISSING_VALUES]
        for number in list(rows)[1:][-TAIL_ROWS:]
    }
    all_cells = list(chain(*tail.values()))
    # A repeated "min" is a unit.
    labels = {c for c in all_cells if SUMMARY_LABEL.fullmatch(c) and all_cells.count(c) == 1}
    numeric_lines = [number for number, cells in tail.items() if any(map(resembles_number, cells))]
    last_numeric_line = max(numeric_lines, default=0)
    # A label after the numbers, such as "max" at a peak, is a remark if all-numeric rows follow it.
    data_lines = [
        number for number, cells in tail.items() if 1 < count_numbers(cells) == len(cells)
    ]
    last_data_line = max(data_lines, default=0)
    return [
        number
        for number, cells in tail.items()
        if cells
        and (
            number > last_numeric_line
            or cells[0] in labels
            or (cells[-1] in labels and number > last_data_line)
        )
    ]


def are_statistics(candidates: list[list[str]], data: list[list[str]], decimal: str) -> bool:
    """Return whether each candidate row is a rounded mean, deviation or sum of `data`."""
    if len(data) < 3 or len(candidates) > MAX_STATISTIC_ROWS:
        return False
    columns = zip_longest(*data, fillvalue="")
    table = pd.DataFrame([[parse_number(cell, decimal) for cell in cells] for cells in columns]).T
    statistics = [table.mean(), table.std(), table.std(ddof=0), table.sem(), table.sum()]

    def matches_value(cell: str, expected: float) -> bool:
        fraction = re.search(r"[.,](\d+)$", cell)
        tolerance = 0.51 * 10.0 ** -len(fraction[1]) if fraction else 0.005 * abs(expected)
        return bool(abs(parse_number(cell, decimal) - expected) <= tolerance)

    def is_statistic(row: list[str]) -> bool:
        numbers = [(index, cell) for index, cell in enumerate(row) if is_number(cell)]
        return any(
            all(matches_value(cell, statistic.get(index, math.nan)) for index, cell in numbers)
            for statistic in statistics
        )

    return any(map(count_numbers, candidates)) and all(map(is_statistic, candidates))


def ends_with_totals(table: pd.DataFrame) -> bool:
    """Return whether the last row holds the sums or means of the others."""
    columns = [
        column for _, column in table.items() if column.dtype == float and column.iloc[-1:].count()
    ]
    is_last_row_complete = table.iloc[-1:].notna().all(axis=None)
    min_row_count = 5 if is_last_row_complete else 3  # fewer rows may add up by chance
    return bool(columns) and len(table) >= min_row_count and all(map(_ends_with_total, columns))


def _ends_with_total(column: pd.Series) -> bool:
    last_value, deviation = column.iloc[-1], column.head(HEAD_ROWS).std()
    is_mean = abs(last_value - column.mean()) < deviation / 100  # it may have been rounded
    is_mean &= last_value != column.iloc[-2]  # a signal that has settled is near its mean too
    return bool(is_mean or (deviation and math.isclose(2 * last_value, column.sum())))
