"""Select the rows that belong to the table, and warn of every row that is dropped."""

import re
from itertools import islice, pairwise

import numpy as np

from .cells import count_nonempty, count_numbers, is_number, parse_number, resembles_number
from .diagnostics import emit_warning
from .dialect import Rows, split_rows
from .layout import Layout
from .loading import check_cell_count
from .summaries import are_statistics, find_summary_lines


def select_data_rows(lines: list[str], layout: Layout) -> Rows:
    """Return the rows of data. Raise ValueError if the cells of one may have shifted."""
    rows = dict(split_rows(lines, layout.dialect, len(layout.preamble) + 1))
    check_cell_count(len(layout.labels) * len(rows))
    _warn_of_commented_rows(lines, next(iter(rows.values())), layout)
    rows = _drop_later_blocks(lines, rows, layout)
    for line_number in find_summary_lines(rows):
        emit_warning(
            f"Line {line_number} looks like a summary or note, and was left out. "
            "If it is data, reword it."
        )
        del rows[line_number]
    rows = _drop_messages(rows, layout.min_cell_count)
    _check_row_lengths(rows, layout)
    return rows


def _drop_messages(rows: Rows, min_cell_count: int) -> Rows:
    """Drop the short lines of words that a serial log has among its rows."""
    message_lines = [
        number
        for number, cells in rows.items()
        if len(cells) < min_cell_count and not any(map(resembles_number, cells))
    ]
    if message_lines:
        emit_warning(
            f"Line {message_lines[0]} ({' '.join(rows[message_lines[0]])[:60]!r}) holds no number "
            f"and was left out (lines left out: {len(message_lines)})."
        )
    return {number: rows[number] for number in sorted(rows.keys() - message_lines)}


def _warn_of_commented_rows(lines: list[str], first_row: list[str], layout: Layout) -> None:
    """Warn of comments in or directly above the table that have the form of `first_row`."""
    separator, comment_pattern = layout.dialect

    def is_commented_row(line: str) -> bool:
        if "#" not in line or not comment_pattern.match(line):
            return False
        text = line.strip().lstrip("#").replace('"', "")
        cells = [cell.strip() for cell in text.split(None if separator == " " else separator)]
        if len(cells) != len(first_row) or not count_numbers(cells[1:] or cells):
            return False
        starts_with_word = text.startswith(" ") and not re.search(r"\d", cells[0])
        return not (starts_with_word and is_number(first_row[0]))

    start = len(layout.preamble)
    while start and (not lines[start - 1].strip() or is_commented_row(lines[start - 1])):
        start -= 1
    numbered_lines = enumerate(lines[start:], start + 1)
    line_numbers = [number for number, line in numbered_lines if is_commented_row(line)]
    if line_numbers:
        emit_warning(
            f"Line {line_numbers[0]} starts with # and was left out as a comment (rows left out: "
            f"{len(line_numbers)}). If it is data, remove the #."
        )


def has_blocks(row_count: int, gap_count: int) -> bool:
    """Return whether gaps divide the rows into blocks. Double spacing does not."""
    return 0 < gap_count <= row_count / 2


def _find_block_starts(lines: list[str], rows: Rows, separator: str) -> list[int]:
    """Return the indices, among `rows`, of the rows that follow a blank line."""
    blank_characters = f' \t\r\n"{separator}'
    return [
        index
        for index, (previous, current) in enumerate(pairwise(rows), 1)
        if current > previous + 1
        and any(not line.strip(blank_characters) for line in lines[previous : current - 1])
    ]


def _drop_later_blocks(lines: list[str], rows: Rows, layout: Layout) -> Rows:
    """Drop a second table, notes or statistics below a blank line, and warn of other blocks."""
    block_starts = _find_block_starts(lines, rows, layout.dialect.separator)
    if not has_blocks(len(rows), len(block_starts)):
        return rows
    line_numbers, cells = list(rows), list(rows.values())
    for start in block_starts:
        header_index = _find_block_header(cells, start, len(layout.labels))
        if header_index is not None:
            emit_warning(
                f"Line {line_numbers[start]} starts a second table, which was left out. "
                f"Pass header={line_numbers[header_index]} to read it."
            )
            return _drop_later_blocks(lines, dict(islice(rows.items(), start)), layout)
    start = block_starts[-1]
    if _are_notes(cells[start:], cells[start - 1]):
        emit_warning(
            f"Line {line_numbers[start]} starts notes below the table, which were left out up to "
            f"line {line_numbers[-1]}. If they are data, remove the blank line above them."
        )
        return _drop_later_blocks(lines, dict(islice(rows.items(), start)), layout)
    if are_statistics(cells[start:], cells[:start], layout.decimal.separator):
        emit_warning(
            f"Line {line_numbers[start]} starts a summary of the rows above (mean, deviation or "
            "sum), which was left out. If it is data, remove the blank line above it."
        )
        return _drop_later_blocks(lines, dict(islice(rows.items(), start)), layout)
    summary_lines = find_summary_lines(rows)  # these get a warning of their own
    for start in block_starts:
        window_start = max(0, start - 3)
        nearby_rows = cells[window_start : window_start + 4]
        first_cells = [next(filter(is_number, row), "") for row in nearby_rows]
        first_values = [parse_number(cell, layout.decimal.separator) for cell in first_cells]
        if not _is_evenly_spaced(first_values) and line_numbers[start] not in summary_lines:
            emit_warning(
                f"Line {line_numbers[start]} follows a blank line, and was read as part of the "
                "table. If it starts a summary or a second table, remove those rows from the file."
            )
            break
    return rows


def _find_block_header(rows: list[list[str]], start: int, column_count: int) -> int | None:
    """Return the index of a header among the first three rows from `start`, or None."""
    for index in range(start, min(start + 3, len(rows) - 1)):
        if count_numbers(rows[index]):
            return None
        if count_nonempty(rows[index]) >= min(2, column_count) and count_numbers(rows[index + 1]):
            return index
    return None


def _are_notes(block: list[list[str]], data_row: list[str]) -> bool:
    """Return whether `block` starts with text, and none of its rows has a pair of numbers."""
    first_cell = next(filter(None, block[0]))
    has_no_pair = all(count_numbers(cells) < 2 for cells in block)
    return has_no_pair and not resembles_number(first_cell) and count_numbers(data_row) > 1


def _is_evenly_spaced(values: list[float]) -> bool:
    steps = np.diff(values)
    return len(steps) > 1 and steps[0] != 0 and np.allclose(steps, steps[0], rtol=0.01, atol=0)


def _check_row_lengths(rows: Rows, layout: Layout) -> None:
    """Raise ValueError if a row's cells may have shifted, and warn of the first uneven row."""
    column_count, separator = len(layout.labels), layout.dialect.separator
    padded_rows = [[], *rows.values(), []]
    has_warned = False
    for index, (line_number, cells) in enumerate(rows.items()):
        if layout.min_cell_count <= len(cells) <= column_count or not count_numbers(cells):
            continue
        previous_row, next_row = padded_rows[index], padded_rows[index + 2]
        neighbor_lengths = {len(previous_row), len(next_row)}
        problem = (
            f"{line_number} does not have the table's {column_count} cells. "
            f"Look for a stray or missing {separator!r}"
        )
        is_isolated = neighbor_lengths == {column_count}
        has_lost_number = is_isolated and count_numbers(cells) != count_numbers(next_row)
        if has_lost_number or any(cells[column_count:]) or separator == " ":
            raise ValueError(f"line {problem}, write NaN in gaps, or pass separator= or header=.")
        if not has_warned and (len(cells) < column_count or column_count in neighbor_lengths):
            emit_warning(f"Line {problem}, unless a column ends early.")
            has_warned = True
