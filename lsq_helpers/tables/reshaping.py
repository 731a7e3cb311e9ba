"""Rewrite a table in rows, or one aligned with spaces, as tab-separated columns."""

import re
from collections.abc import Callable
from itertools import zip_longest

from .cells import MISSING_VALUES, count_nonempty, count_numbers, is_number, resembles_number
from .diagnostics import emit_warning
from .dialect import COMMENT, HEAD_ROWS, Dialect, detect_dialect, join_rows, split_lines, split_rows
from .header import YEAR
from .loading import check_cell_count

WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


def choose_reshaping(
    head: str, separator: str | None, header: int | None, orientation: str | None
) -> Callable[[str], str] | None:
    """Return the function that rewrites the text that starts with `head`, if one is needed."""
    lines = split_lines(head)
    dialect = detect_dialect(lines[None if orientation == "rows" else header :], separator)
    if orientation is None and header is None and _is_laid_out_in_rows(lines, dialect):
        emit_warning(
            "Each row starts with a name, so it was read as one quantity. Pass "
            'orientation="rows" to confirm, or orientation="columns" if the quantities are columns.'
        )
        orientation = "rows"
    if orientation == "rows":
        return lambda text: _transpose_rows(split_lines(text), dialect)
    if dialect.separator == " " and _has_aligned_labels(lines[header:]):
        return _replace_wide_gaps
    return None


def _has_aligned_labels(lines: list[str]) -> bool:
    """Return whether only wide gaps split the rows evenly, because labels contain spaces."""
    data_lines = [
        line.strip()
        for line in lines[:HEAD_ROWS]
        if not COMMENT.match(line) and any(map(is_number, WIDE_GAP.split(line.strip())))
    ]
    rows = [WIDE_GAP.split(line) for line in data_lines]
    spaced_cells = [cell for cells in rows for cell in cells if " " in cell]
    return (
        len({len(cells) for cells in rows}) == 1
        and len({len(line.split()) for line in data_lines}) > 1
        and all(cell[0].isalpha() for cell in spaced_cells)
    )


def _replace_wide_gaps(text: str) -> str:
    return "".join(WIDE_GAP.sub("\t", line.strip()) + "\n" for line in split_lines(text))


def _is_laid_out_in_rows(lines: list[str], dialect: Dialect) -> bool:
    """Return whether each row is a name and then more numbers than there are rows."""
    try:
        rows = _select_series(lines[:HEAD_ROWS], dialect)
    except ValueError:  # the lines may end inside a quoted cell
        return False
    if len(rows) < 2 or all(map(YEAR.fullmatch, rows[0][1:])):
        return False
    return all(
        cells[0]
        and not resembles_number(cells[0])
        and count_numbers(cells[1:]) > len(rows)
        and count_numbers(cells[1:]) + 1 >= sum(c not in MISSING_VALUES for c in cells[1:])
        for cells in rows
    )


def _transpose_rows(lines: list[str], dialect: Dialect) -> str:
    """Return text in which line n holds column n of `lines`."""
    rows = _select_series(lines, dialect)
    check_cell_count(len(rows) * max(map(len, rows), default=0))
    return join_rows(map(list, zip_longest(*rows, fillvalue="")), "\t")


def _select_series(lines: list[str], dialect: Dialect) -> list[list[str]]:
    """Return the rows without titles, and without a margin of empty columns."""
    rows = [cells for _, cells in split_rows(lines, dialect) if count_nonempty(cells) > 1]
    margin = min((next(i for i, cell in enumerate(cells) if cell) for cells in rows), default=0)
    return [cells[margin:] for cells in rows]
