"""The form's controls for choosing a file and the options with which it is read."""

import csv
import html
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets
import pandas as pd

from lsq_helpers.tables.dialect import split_lines
from lsq_helpers.tables.loading import read_file
from lsq_helpers.tables.reader import HEAD_BYTES, MAX_BYTES, read_table
from lsq_helpers.tables.segments import HEADER_END, count_segments
from lsq_helpers.tables.sheets import format_sheet

from .layout import make_control, make_row, make_section, set_visible

EXAMPLE = Path(__file__).with_name("simulated_spring.csv")
PREVIEW_LINE_COUNT = 200
MAX_SEGMENT_CHOICES = 1000
AUTOMATIC = {"automatic": None}
# For each option of read_table: its caption, and its values by caption.
READ_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "sheet": ("Sheet", {}),
    "segment": ("Segment", {"all, joined": "all"}),
    "header": ("Header", {"no header": 0}),
    "separator": (
        "Separator",
        {"comma": ",", "semicolon": ";", "tab": "\t", "spaces": " ", "bar": "|", "colon": ":"},
    ),
    "decimal": ("Decimal separator", {"point: 1,234.5": ".", "comma: 1.234,5": ","}),
    "orientation": (
        "Orientation",
        {"quantities in columns": "columns", "quantities in rows": "rows"},
    ),
    "time_format": (
        "Time format",
        {"minutes:seconds": "m:s", "hours:minutes": "h:m", "hours:minutes:seconds": "h:m:s"},
    ),
    "date_format": (
        "Date format",
        {"year/month/day": "y/m/d", "day/month/year": "d/m/y", "month/day/year": "m/d/y"},
    ),
    "cell_units": ("Cell units", {"read them, as in 2.5 cm": True}),
    "encoding": (
        "Encoding",
        {
            "Western": "cp1252",
            "Central European": "cp1250",
            "Cyrillic": "cp1251",
            "Greek": "cp1253",
            "Turkish": "cp1254",
            "Hebrew": "cp1255",
            "Arabic": "cp1256",
            "Simplified Chinese": "gb18030",
            "Traditional Chinese": "cp950",
            "Japanese": "cp932",
            "Korean": "cp949",
            "Classic Mac": "mac_roman",
            "UTF-16": "utf-16-le",
        },
    ),
}


class FileControls:
    """A path or an upload, and choices for `read_table` beside a preview of the raw lines.

    `on_change` is called with a function that reads the file again.
    """

    def __init__(
        self,
        path: str | Path | None,
        read_options: dict[str, Any],
        on_change: Callable[[Callable[[], None]], None],
    ) -> None:
        self.file = Path(path or EXAMPLE).expanduser()
        self.table: pd.DataFrame | None = None
        self.warnings: list[str] = []
        self._upload_directory: TemporaryDirectory[str] | None = None
        self.path = make_control(
            widgets.Text, "File", value=str(path or ""), placeholder="type a path, press Enter"
        )
        self.upload = widgets.FileUpload(description="Upload", tooltip="A file of up to 100 MB")
        self.options = {
            name: make_control(widgets.Dropdown, caption, options=AUTOMATIC | choices)
            for name, (caption, choices) in READ_OPTIONS.items()
        }
        for name, value in read_options.items():
            if name not in READ_OPTIONS:
                raise TypeError(f"Form has no parameter {name!r}. Check its spelling.")
            self._set_dropdown_options(name, {}, value)
        self.raw_preview = widgets.HTML(layout={"flex": "1 1 260px", "min_width": "0"})
        self.table_preview = widgets.HTML().add_class("jp-RenderedHTMLCommon")
        self.section = make_section(
            "How the file was read",
            make_row(widgets.VBox(list(self.options.values())), self.raw_preview),
            self.table_preview,
        )
        self.path.observe(lambda _: on_change(self._open_path), "value")
        self.upload.observe(lambda _: on_change(self._open_upload), "value")
        for option in self.options.values():
            option.observe(lambda _: on_change(self.read_file), "value")

    @property
    def is_upload(self) -> bool:
        directory = self._upload_directory
        return directory is not None and self.file.parent == Path(directory.name)

    def get_read_options(self) -> dict[str, Any]:
        values = {name: option.value for name, option in self.options.items()}
        return {name: value for name, value in values.items() if value is not None}

    def read_file(self) -> None:
        """Set `table` and `warnings`. If they need attention, open the section of choices."""
        self.table, self.warnings, self.table_preview.value = None, [], ""
        self._update_raw_preview()
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                self.table = read_table(self.file, **self.get_read_options())
            self.warnings = [str(w.message) for w in caught or [] if w.category is UserWarning]
        finally:
            if self.table is None or self.warnings:
                self.section.selected_index = 0
        numbered_table = self.table.set_axis(range(1, len(self.table) + 1))
        self.table_preview.value = numbered_table.to_html(
            max_rows=8, max_cols=12, border=0, na_rep="", float_format="{:.12g}".format
        )

    def _open_path(self) -> None:
        path = self.path.value.strip(" \"'")  # Windows copies a path with quotes
        self._open_file(Path(path or EXAMPLE).expanduser())

    def _open_upload(self) -> None:
        for upload in self.upload.value:
            if self._upload_directory:
                self._upload_directory.cleanup()
            self._upload_directory = TemporaryDirectory()
            file = Path(self._upload_directory.name, Path(upload["name"]).name)
            file.write_bytes(upload["content"])
            self.path.value, self.upload.value = "", ()
            self._open_file(file)

    def _open_file(self, file: Path) -> None:
        self.file = file
        for option in self.options.values():
            option.index = 0
        self.read_file()

    def _set_dropdown_options(self, name: str, extra_choices: dict[str, Any], value: Any) -> None:
        """Set the choices of one option, and select `value` even if it is not among them."""
        choices = AUTOMATIC | READ_OPTIONS[name][1] | extra_choices
        if value not in choices.values():
            choices[str(value)] = value
        self.options[name].options = choices
        self.options[name].index = list(choices.values()).index(value)

    def _update_raw_preview(self) -> None:
        options = self.get_read_options()
        text, sheets, segment_count = "", None, 0
        try:
            encoding = options.get("encoding", "utf-8")
            text, _, sheets = read_file(self.file, MAX_BYTES, encoding, HEAD_BYTES)
            if HEADER_END in text:
                segment_count = count_segments(read_file(self.file, MAX_BYTES, encoding).text)
            with warnings.catch_warnings(action="ignore"):
                text = format_sheet(sheets, options.get("sheet")) if sheets else text
        except ValueError, OSError, csv.Error:
            pass  # read_table reports the cause
        lines = [line.rstrip("\r\n") for line in split_lines(text[:HEAD_BYTES])]
        lines = [line[:200].replace("\t", " → ") for line in lines[:PREVIEW_LINE_COUNT]]
        header_choices = {
            f"line {number}: {line[:30]}": number for number, line in enumerate(lines, 1) if line
        }
        self._set_dropdown_options("header", header_choices, options.get("header"))
        self._set_dropdown_options(
            "sheet", {f"“{name}”": name for name in sheets or ()}, options.get("sheet")
        )
        segments = range(1, min(segment_count, MAX_SEGMENT_CHOICES) + 1)
        self._set_dropdown_options(
            "segment", {f"segment {number}": number for number in segments}, options.get("segment")
        )
        set_visible(self.options["segment"], segment_count > 1)
        set_visible(self.options["sheet"], bool(sheets))
        set_visible(self.options["encoding"], not sheets)
        numbered_lines = "\n".join(f"{number:3} │ {line}" for number, line in enumerate(lines, 1))
        self.raw_preview.value = (
            '<pre tabindex="0" role="region" aria-label="The first lines of the file" style="'
            "max-height: 250px; overflow: auto; margin: 2px 8px; line-height: 1.3; "
            f'font-size: 12px; white-space: pre">{html.escape(numbered_lines)}</pre>'
        )
