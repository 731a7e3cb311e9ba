"""Detect a file's column separator, decimal separator and comments, and split it into rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from statistics import mode
from typing import NamedTuple

from .cells import NOT_AVAILABLE_VALUES, count_nonempty, count_numbers, is_number, parse_candidates
from .diagnostics import emit_warning

HEAD_ROWS = 100  # the rows from which the layout is detected
TAIL_ROWS = 20
UNKNOWN_DECIMAL = "?"

# After a hash, these start a cell and not a comment.
_NOT_AVAILABLE = "(" + "|".join(value[1:] for value in NOT_AVAILABLE_VALUES) + r")\b"
_ERROR_VALUE = r"[^\sa-z,;]+[!?]|#*[,;\t]"  # such as #DIV/0! or ####
_ROW_LABEL = r"\d+[a-zA-Z]*[,;\t]"  # such as #1a
COMMENT = re.compile(rf"(?m)^ *#(?!{_NOT_AVAILABLE}|{_ERROR_VALUE}|{_ROW_LABEL}| of )")
SPACED_ROW_LABEL = re.compile(rf" *# {_ROW_LABEL}")  # such as "# 1"
COMMENT_EXCEPT_SPACED_ROW_LABEL = re.compile(rf"{COMMENT.pattern}(?! {_ROW_LABEL})")
ROW_IN_QUOTES = re.compile(r"[\r\n](-?\d|.*[,;\t] *-?\d)|[,;\t]-?[\d.]+[\r\n]")

type Rows = dict[int, list[str]]  # cells by line number, which starts at 1


class Dialect(NamedTuple):
    """How lines are split into cells. A `separator` of " " stands for any run of whitespace."""

    separator: str
    comment_pattern: re.Pattern[str] = COMMENT


class DecimalFormat(NamedTuple):
    """How numbers are written."""

    separator: str  # ".", "," or UNKNOWN_DECIMAL
    has_grouping: bool  # whether the other separator is known to group thousands


def split_lines(text: str) -> list[str]:
    """Split `text` at the line endings that the csv module recognizes, and keep them."""
    return io.StringIO(text, newline="").readlines()


def split_rows(
    lines: Iterable[str], dialect: Dialect, first_line_number: int = 1
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row that is neither blank nor a comment."""
    separator, comment_pattern = dialect
    lines = islice(lines, first_line_number - 1, None)
    lines = ("" if comment_pattern.match(line) else line for line in lines)
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    lines = chain(lines, "\n")  # so that an unclosed quote on the last line spans two lines too
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    consumed_line_count = 0
    for cells in reader:
        line_number = first_line_number + consumed_line_count
        is_multiline = reader.line_num > consumed_line_count + 1
        if is_multiline and any(ROW_IN_QUOTES.search(c.replace(separator, ",")) for c in cells):
            raise ValueError(f"an unclosed quote on line {line_number} hides data. Remove it.")
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield line_number, cells
        consumed_line_count = reader.line_num


def join_rows(rows: Iterable[list[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def detect_dialect(lines: list[str], separator: str | None) -> Dialect:
    """Return the dialect of `lines`, with `separator` if it is given."""
    comment_pattern = _choose_comment_pattern(lines)
    return Dialect(separator or _detect_separator(lines, comment_pattern), comment_pattern)


def _choose_comment_pattern(lines: list[str]) -> re.Pattern[str]:
    """Treat "# 1" as a row label, unless the other rows start with a number."""
    uncommented = [line for line in lines if line.strip() and not COMMENT.match(line)]
    first_index = lines.index(uncommented[0]) if uncommented else 0
    if not any(map(SPACED_ROW_LABEL.match, lines[first_index:])):
        return COMMENT
    first_cells = (re.split(r"[,;\t]", line)[0].strip(' "') for line in uncommented)
    return COMMENT if any(map(is_number, first_cells)) else COMMENT_EXCEPT_SPACED_ROW_LABEL


def _detect_separator(lines: list[str], comment_pattern: re.Pattern[str]) -> str:
    """Return the most common separator of the late lines with a digit. Titles come early."""
    if _is_aligned_with_tabs(lines[:HEAD_ROWS]):
        return " "
    numeric_lines = (
        line for line in lines if re.search(r"\d", line) and not comment_pattern.match(line)
    )
    late_lines = list(islice(numeric_lines, HEAD_ROWS))[-TAIL_ROWS:]
    separators = [_detect_line_separator(line) for line in reversed(late_lines)]
    return mode([*filter(None, separators), ","])


def _detect_line_separator(line: str) -> str | None:
    line = re.sub(r'"[^"]*"', "0", line)
    line = re.sub(r" *,\s*", ",", line)
    for separator in "\t;|":
        if separator in line:
            return separator
    words = line.split()
    if len(words) > 1 and ("," not in line or count_numbers(words[-2:]) == 2):
        return " "
    return "," if "," in line else None


def _is_aligned_with_tabs(lines: list[str]) -> bool:
    """Return whether rows with equally many values have different numbers of tabs."""
    rows = [re.split(" *\t", line.strip("\r\n")) for line in lines if "\t" in line]
    if len({len(cells) for cells in rows}) < 2:
        return False
    last_values = " ".join(rows[-1]).split()
    value_counts = {count_nonempty(cells) for cells in rows}
    return value_counts == {len(last_values)} and all(map(is_number, last_values))


def check_separator_ambiguity(lines: list[str], rows: Rows, separator: str) -> None:
    """Raise ValueError or warn if a line such as 9,8 may be one number or two."""
    nonempty_rows = {number: list(filter(None, cells)) for number, cells in rows.items()}
    preamble = lines[: min(rows) - 1]
    for alternative in ";, ":
        alternative_rows = {
            number: lines[number - 1].strip(" \t\r\n;").split(alternative) for number in rows
        }
        differing = [number for number in rows if alternative_rows[number] != nonempty_rows[number]]
        if not differing or not all(map(is_number, chain(*alternative_rows.values()))):
            continue
        line_number = differing[0]
        cells = alternative_rows[line_number]
        options = (
            f'separator="{separator}" for {" and ".join(nonempty_rows[line_number])}, '
            f'or separator="{alternative}" for {" and ".join(cells)}'
        )
        matches_header = preamble and preamble[-1].count(alternative) == len(cells) - 1
        is_one_column = all(len(row) == 1 for row in alternative_rows.values())
        has_one_cell_row = any(len(row) == 1 for row in rows.values())
        if matches_header or (is_one_column and (preamble or has_one_cell_row)):
            raise ValueError(f"line {line_number} is ambiguous. Pass {options}.")
        emit_warning(f"Line {line_number} was split by a guess. Pass {options}.")
        return


def detect_decimal_format(lines: list[str], rows: Rows, separator: str) -> DecimalFormat:
    """Return the decimal separator that most of the unambiguous cells of `rows` use."""
    sample = list(rows.values())
    if not _contains_point(sample):
        later_lines = (line.replace('"', "") for line in lines[max(rows) :] if "." in line)
        later_rows = islice(split_rows(later_lines, Dialect(separator)), HEAD_ROWS)
        sample += [cells for _, cells in later_rows]
    evidence = []
    for cell in chain(*sample):
        candidates = list(parse_candidates(cell))
        if len(candidates) == 1:
            evidence.append((candidates[0], cell))
    if separator == "," and any(len(cells) > 1 for cells in rows.values()):
        default = "."
    else:
        default = UNKNOWN_DECIMAL if separator == ";" or _may_group_with_points(sample) else "."
    decimal = mode([*(candidate for candidate, _ in evidence), default])
    has_grouping = any(
        candidate == decimal and re.search("[.,].*[.,]", cell) for candidate, cell in evidence
    )
    return DecimalFormat(decimal, has_grouping)


def _contains_point(rows: list[list[str]]) -> bool:
    return any("." in cell for cell in chain(*rows))


def _may_group_with_points(rows: list[list[str]]) -> bool:
    """Return whether a point may be a thousands separator, as in the column 950, 1.200, 2.450."""
    if not _contains_point(rows):
        return True
    for column in zip_longest(*rows, fillvalue=""):
        integers = [abs(int(cell)) for cell in column if re.fullmatch(r"-?\d{1,3}", cell)]
        dotted_cells = [cell for cell in column if re.fullmatch(r"-?\d{1,3}\.\d{3}", cell)]
        if any(integers) and dotted_cells:
            # A format that writes 2 for 2.000 does not write 1.200 for 1.2.
            has_trailing_zero = any(cell.endswith("0") for cell in dotted_cells)
            min_decimal = min(abs(float(cell)) for cell in dotted_cells)
            if has_trailing_zero or max(integers) > 10 * min_decimal:
                return True
    return False
