"""Read a user's data file as a DataFrame."""

import csv
from pathlib import Path

import pandas as pd

from lsq_helpers.formatting.units import extract_unit, remove_unit

from .cell_units import Units, convert_units, find_mixed_units, strip_units
from .columns import convert_column
from .dates import DATE_FORMATS, DateColumns
from .diagnostics import emit_warning
from .dialect import detect_dialect, split_lines
from .header import format_default_name
from .layout import ROW_NAME, Layout, detect_layout
from .loading import read_file
from .parsing import parse_regular_file, parse_text
from .reshaping import choose_reshaping
from .segments import HEADER_END, count_segments, select_segments
from .sheets import format_sheet
from .summaries import ends_with_totals
from .times import TIME_FORMATS, convert_times, holds_times

MAX_BYTES = 100_000_000
HEAD_BYTES = 100_000  # the part of the file from which the layout is detected


class Table(pd.DataFrame):
    """A DataFrame in which Jupyter does not typeset the text between dollar signs."""

    _constructor = property(lambda _: Table)

    def _repr_html_(self) -> str:
        return f'<div class="mathjax_ignore">{super()._repr_html_()}</div>'  # type: ignore[misc]


def read_table(
    path: str | Path,
    *,
    decimal: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
    orientation: str | None = None,
    time_format: str | None = None,
    date_format: str | None = None,
    cell_units: bool = False,
    segment: int | str | None = None,
) -> pd.DataFrame:
    """Read the table in a CSV, text or .xlsx file.

    The layout is detected, so no option is needed unless a message asks for it.

    Parameters
    ----------
    path : str or Path
        The file, of at most 100 MB.
    decimal : {".", ","}, optional
        The decimal separator.
    separator : str, optional
        The character between columns. A space stands for any run of whitespace.
    header : int, optional
        The number of the line that names the columns, counting from 1, or 0 if none does.
    sheet : str, optional
        The name of a workbook's sheet. The default is the first sheet with data.
    encoding : str
        The encoding to try before Western Windows.
    orientation : {"columns", "rows"}, optional
        Whether each quantity is a column or a row of the file. With "rows", `header` and the
        line numbers in messages count the file's columns.
    time_format : {"m:s", "h:m", "h:m:s"}, optional
        The meaning of times such as 1:30, which are then converted to seconds.
    date_format : {"y/m/d", "d/m/y", "m/d/y"}, optional
        The order of the fields in dates, which are then converted to the time since the earliest:
        in seconds if any has a time of day, and otherwise in days.
    cell_units : bool
        Whether cells such as "2.5 cm" are numbers. The unit moves to the column's axis label.
    segment : int or "all", optional
        The segment of a LabVIEW file, counting from 1. The default is the first.

    Returns
    -------
    DataFrame
        Numbers are floats, and empty cells are NaN. ``attrs["units"]`` maps each column to its
        axis label. An invalid cell stays text: it gives a warning now, and an error in any fit
        to its column.

    Examples
    --------
    >>> from lsq_helpers import lab_report
    >>> table = read_table(lab_report.EXAMPLE)
    >>> table.attrs["units"]["force"]
    'force (N)'
    """
    path = Path(path).expanduser()
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is {decimal!r}. Pass "." or ",".')
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator is {separator!r}. Pass one character.")
    if orientation not in (None, "columns", "rows"):
        raise ValueError(f'orientation is {orientation!r}. Pass "columns" or "rows".')
    if time_format not in (None, *TIME_FORMATS):
        raise ValueError(f"time_format is {time_format!r}. Pass one of {list(TIME_FORMATS)}.")
    if date_format not in (None, *DATE_FORMATS):
        raise ValueError(f"date_format is {date_format!r}. Pass one of {list(DATE_FORMATS)}.")
    if not path.is_file():
        raise ValueError(f"There is no file at {path.absolute()}. Check its name and directory.")
    try:
        text, detected_encoding, sheets = read_file(path, MAX_BYTES, encoding, HEAD_BYTES)
        if sheets:
            text = format_sheet(sheets, sheet)
            separator = "\t" if "\t" in text else separator
        is_truncated = not sheets and path.stat().st_size > HEAD_BYTES
        if is_truncated and (cell_units or HEADER_END in text):
            text, is_truncated = read_file(path, MAX_BYTES, encoding).text, not cell_units
        if count_segments(text) > 1:
            text, is_truncated = select_segments(text, segment, header), False
        elif segment not in (None, 1, "all"):
            raise ValueError(f"it has one segment, but segment is {segment!r}. Omit segment.")
        reshape = choose_reshaping(_get_head(text), separator, header, orientation)
        if reshape:
            text = reshape(read_file(path, MAX_BYTES, encoding).text if is_truncated else text)
            separator, is_truncated = "\t", False
        units = None
        if cell_units:
            dialect = detect_dialect(split_lines(_get_head(text))[header:], separator)
            (text, units), separator = strip_units(text, dialect, header), dialect.separator
        layout = detect_layout(_get_head(text), separator, header, decimal)
        frame = None
        if is_truncated:
            frame = parse_regular_file(path, detected_encoding or encoding, layout)
            if frame is None:
                text = read_file(path, MAX_BYTES, encoding).text
        if frame is None:
            frame = parse_text(text, layout)
    except (ValueError, OSError, csv.Error) as error:
        raise ValueError(f"Cannot read {path.name}: {str(error).strip()}") from None
    return _build_table(frame, layout, path.name, time_format, date_format, units)


def _get_head(text: str) -> str:
    """Return the part of `text` that shows its layout. A skipped segment leaves blank lines."""
    return text[: len(text) - len(text.lstrip("\n")) + HEAD_BYTES]


def _build_table(
    frame: pd.DataFrame,
    layout: Layout,
    file_name: str,
    time_format: str | None,
    date_format: str | None,
    cell_units: dict[int, Units] | None,
) -> Table:
    """Name and convert the columns of `frame`, and drop those with no name and no value."""
    columns, labels, invalid_cells = {}, {}, {}
    dates = DateColumns(frame, date_format)
    for index, (name, label) in enumerate(layout.labels.items()):
        column, message, needs_format = frame[index], "", False
        if index < layout.settings_width or name == ROW_NAME:
            column = column.astype("str")
        elif index in dates.cells:
            column, label, message = dates.convert_column(index, remove_unit(label))
            needs_format = not date_format
        elif holds_times(column):
            (column, message), needs_format = convert_times(column, time_format), not time_format
            label = f"{remove_unit(label)} (s)" if time_format else label
        else:
            column, message = convert_column(column, layout.decimal)
            mixed_units = find_mixed_units(frame.get(index + 1)) if column.dtype == float else {}
            if cell_units is not None:
                units = cell_units.get(index, mixed_units)
                column, label, unit_message = convert_units(column, units, label)
                message = message or unit_message
                if units is mixed_units and units:  # that column no longer describes this one
                    frame[index + 1] = extract_unit(label)
            elif mixed_units:
                emit_warning(
                    f"The column after {name!r} has the units {sorted(set(mixed_units.values()))}. "
                    f"Pass cell_units=True to convert {name!r} to one of them."
                )
        if message:
            invalid_cells[name] = f"Column {name!r} of {file_name}: {message}."
            if not needs_format:  # a logger's clock column is often not needed
                emit_warning(invalid_cells[name])
        if name != format_default_name(index) or column.count():
            columns[name], labels[name] = column.reset_index(drop=True), label
    table = Table(columns, copy=False)
    table.attrs.update(source=file_name, invalid_cells=invalid_cells, units=labels)
    if ends_with_totals(table):
        emit_warning(
            f"Line {frame.index[-1]} holds the sums or means of the lines above. "
            "Remove it, unless it is data."
        )
    return table
