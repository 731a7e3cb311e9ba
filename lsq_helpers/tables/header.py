"""Find the first line of data, and the column names and units above it."""

import re
from itertools import compress, groupby, zip_longest
from statistics import mode
from unicodedata import normalize

from lsq_helpers.formatting.units import UNIT_PATTERN

from .cells import MISSING_VALUES, count_nonempty, count_numbers, is_number, resembles_number
from .diagnostics import emit_warning
from .dialect import COMMENT, Dialect, Rows, split_rows

YEAR = re.compile(r"(18|19|20)\d\d")
# A character that no number contains, or no digit at all.
WORDS = re.compile(r"[^\d\s.,;e+-]|^\D+$")
# Names that contain spaces: "top speed  t" has wider gaps, and "t (s) x (m)" has brackets.
NAME_SEPARATORS = (r"\s\s+|\t", r"\s+(?![(\[])")


def find_first_data_line(rows: Rows) -> int:
    """Return the line number at which the data start. Incomplete rows may come first."""
    header_line = _find_header_of_longest_block(rows) or _find_text_header(rows)
    if count_nonempty(rows.get(header_line, [])) < 2:  # no header so far, or only a title
        remaining = {number: cells for number, cells in rows.items() if number > header_line}
        if _starts_with_numbered_header(list(remaining.values())):
            header_line = min(remaining)
    header_line = header_line or _find_numeric_header(rows)
    return min(
        number
        for number, cells in rows.items()
        if number > header_line and any(map(resembles_number, cells))
    )


def _find_header_of_longest_block(rows: Rows) -> int:
    """Return the number of the line that names the longest run of rows of one pattern, or 0.

    This skips an instrument's settings, however many numbers they contain. It does not apply if
    an earlier row could be data.
    """
    patterns = {
        line_number: tuple(index for index, cell in enumerate(cells) if is_number(cell))
        for line_number, cells in rows.items()
    }
    pattern = mode([each for each in reversed(patterns.values()) if len(each) > 1] or [()])
    if not pattern:
        return 0

    def matches_pattern(line_number: int) -> bool:
        gaps = {index for index, cell in enumerate(rows[line_number]) if cell in MISSING_VALUES}
        return bool(patterns[line_number]) and patterns[line_number] == tuple(
            index for index in pattern if index not in gaps
        )

    def has_column_names(cells: list[str]) -> bool:
        return all(i < len(cells) and cells[i] and not resembles_number(cells[i]) for i in pattern)

    blocks = [list(block) for is_match, block in groupby(rows, matches_pattern) if is_match]
    first_line = max(blocks, key=len)[0]
    earlier_lines = [number for number in rows if number < first_line]
    # A row of units, which may have gaps, can stand between the names and the data.
    has_units = bool(earlier_lines) and not any(map(resembles_number, rows[earlier_lines[-1]]))
    if not any(
        has_column_names(rows[number]) for number in earlier_lines[-2 if has_units else -1 :]
    ):
        return 0
    # The settings may have the pattern of the data if a marker ends them, as in LabVIEW's files.
    has_marker = any("End_of_Header" in rows[number][0] for number in earlier_lines)
    for number in earlier_lines:
        is_all_numbers = len(patterns[number]) == count_nonempty(rows[number])
        if is_all_numbers or (patterns[number] == pattern and not has_marker):
            return 0
    return earlier_lines[-1]


def _find_text_header(rows: Rows) -> int:
    """Return the number of the last line of words above the first complete row, or 0."""
    numeric_rows = [cells for cells in rows.values() if count_numbers(cells)]
    late_columns = zip_longest(*numeric_rows[len(numeric_rows) // 2 :], fillvalue="")
    is_numeric_column = [count_numbers(column) > 0 for column in late_columns]

    number_counts, word_counts = {}, {}  # within the numeric columns, by line number
    for line_number, row in rows.items():
        cells = [cell for cell in compress(row, is_numeric_column) if cell not in MISSING_VALUES]
        number_counts[line_number] = count_numbers(cells)
        word_count = sum(not resembles_number(cell) for cell in cells)
        word_counts[line_number] = 0 if count_numbers(cells[:1]) else word_count
    min_number_count = min(2, max(number_counts.values()))
    first_complete_line = min(
        rows, key=lambda number: (number_counts[number] < min_number_count, word_counts[number])
    )
    text_lines = [
        number
        for number, cells in rows.items()
        if number < first_complete_line
        and (word_counts[number] or not number_counts[number])
        and WORDS.search("".join(cells))
    ]
    first_data_line = min(rows.keys() - text_lines)

    def can_be_header(line_number: int) -> bool:
        cells = rows[line_number]
        # A single word below a row of data is a marker, and one word among numbers is a setting.
        is_marker = line_number > first_data_line and count_nonempty(cells) < 2
        min_word_count = 2 if count_numbers(cells) else 1
        return not is_marker and word_counts[line_number] >= min_word_count

    # The fallback covers a header such as "depth, 1, 2".
    return max(list(filter(can_be_header, text_lines)) or text_lines, default=0)


def _starts_with_numbered_header(rows: list[list[str]]) -> bool:
    """Return whether the first row is a name followed by integers, as in country,2020,2021."""
    if len(rows) < 2 or is_number(rows[0][0]):
        return False
    names = [cell for cell in rows[0][1:] if cell]
    values = [cell for cells in rows[1:] for cell in cells[1:] if is_number(cell)]
    if not (names and values and all(map(str.isdecimal, names))) or len(set(names)) < len(names):
        return False
    if all(map(YEAR.fullmatch, names)) and not any(map(YEAR.fullmatch, values)):
        return True
    return len(names) > 1 and 2 * sum(map(str.isdecimal, values)) < len(values)


def _find_numeric_header(rows: Rows) -> int:
    """Return the first line's number if only its first cell is empty, or else 0."""
    line_number = min(rows)
    first_row, *other_rows = rows.values()
    if other_rows and not first_row[0] and all(cells[0] for cells in other_rows):
        return line_number
    are_distinct_integers = len(set(first_row)) > 2 and all(map(str.isdigit, first_row))
    has_integers_below = any(cell.isdigit() for cells in other_rows for cell in cells[1:])
    if are_distinct_integers and len(other_rows) > 1 and not has_integers_below:
        emit_warning(f"Is line {line_number} the header? Pass header={line_number}, or else 0.")
    return 0


def find_names_and_units(
    preamble: list[str], separator: str, column_count: int, header: int | None
) -> tuple[list[str], list[str]]:
    """Return the cells of the header and of the row of units. Either may be empty.

    `preamble` holds the lines above the data, and `header` is the option of `read_table`.
    """
    rows = _split_preamble(preamble if header != 0 else [], separator, column_count, header)
    if header:
        names, units = [*rows.values(), [], []][:2]
        return names, units
    return _choose_names_and_units(rows, column_count)


def make_labels(names: list[str], units: list[str]) -> dict[str, str]:
    """Map each column's unique name to its axis label, which is the name and any unit."""
    labels: dict[str, str] = {}
    for index, cell in enumerate(names):
        name = normalize("NFC", " ".join(cell.split())) or format_default_name(index)
        if name in labels:
            name += f", {format_default_name(index)}"
        unit = re.sub(r"^[(\[](.*)[)\]]$", r"\1", units[index]) if index < len(units) else ""
        labels[name] = name if unit in MISSING_VALUES else f"{name} ({unit})"
    return labels


def format_default_name(column_index: int) -> str:
    return f"column {column_index + 1}"


def _split_preamble(
    preamble: list[str], separator: str, column_count: int, header: int | None
) -> Rows:
    """Return the rows that may hold names or units. Comments count only if nothing else does."""
    comment_lines = {number for number, line in enumerate(preamble, 1) if COMMENT.match(line)}
    lines = [
        line.lstrip("# ").replace('"', "") if number in comment_lines else line
        for number, line in enumerate(preamble, 1)
    ]
    rows: Rows = {}
    for line_number, cells in split_rows(lines, Dialect(separator), header or 1):
        if len(cells) != column_count and (separator == " " or len(cells) == 1):
            splits = (re.split(gap, lines[line_number - 1].strip()) for gap in NAME_SEPARATORS)
            cells = next((s for s in splits if len(s) == column_count), [" ".join(cells)])
        starts_with_hash = preamble[line_number - 1].lstrip().startswith("#")
        is_remark = starts_with_hash and len(cells) != column_count
        is_horizontal_rule = not "".join(cells).strip("#=_*:- ")
        if not is_remark and not is_horizontal_rule:
            rows[line_number] = cells
    if header in rows and header in comment_lines:
        return rows
    return {number: cells for number, cells in rows.items() if number not in comment_lines} or rows


def _choose_names_and_units(rows: Rows, column_count: int) -> tuple[list[str], list[str]]:
    """Return the names and the units. The last row is one or the other, or else a title."""
    no_row: tuple[int, list[str]] = (-1, [])
    (upper_line, upper), (lower_line, lower) = [no_row, no_row, *rows.items()][-2:]
    unit_count = sum(bool(UNIT_PATTERN.fullmatch(cell)) for cell in lower)
    cell_count = count_nonempty(lower)
    are_all_units = unit_count == cell_count
    are_adjacent = lower_line == upper_line + 1

    upper_is_setting = count_numbers(upper[:2]) and not (are_all_units and cell_count > 2)
    upper_is_full = count_nonempty(upper) >= max(cell_count, min(2, column_count))
    upper_can_name = upper_is_full and not upper_is_setting  # unlike "Rate, 100"
    are_symbols = not are_all_units and max(map(len, lower)) == 1  # L and T, not litres and teslas
    has_units = upper_can_name and 2 * unit_count >= cell_count and not are_symbols

    may_be_title_and_names = has_units and not are_adjacent and all(map(str.isalpha, lower))
    has_second_candidate = any(map(_resembles_data, lower)) or (upper_can_name and are_adjacent)
    if may_be_title_and_names or (not are_all_units and has_second_candidate):
        emit_warning(
            f"Is line {upper_line if has_units else lower_line} the header? If not, pass header= "
            "with the number of the line of names, or 0 for none."
        )
    if has_units:
        return upper, lower
    is_title = column_count > 1 and not any(lower[1:])
    if are_adjacent and not is_title and len(upper) == len(lower) and count_nonempty(upper) > 1:
        # A name that spans two merged rows is saved in the upper one.
        lower = [name or upper_name for upper_name, name in zip(upper, lower, strict=True)]
    return [] if is_title else lower, []


def _resembles_data(cell: str) -> bool:
    """Return whether `cell` is mostly digits. OD600 and f (10^14 Hz) are names."""
    name = re.split(r"[(\[]", cell)[0].strip()
    return not name.isidentifier() and sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))
