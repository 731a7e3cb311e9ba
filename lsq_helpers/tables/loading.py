"""Load a text file or an .xlsx workbook: a lab file, a roster or a list of manual grades."""

import fnmatch
import io
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bs4 import UnicodeDammit

MAX_CELLS = 25_000_000
ZIP_SIGNATURE = b"PK\3\4"
# openpyxl knows only the transitional namespaces, and finds no sheet in a Strict Open XML file.
TRANSITIONAL_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b"purl.oclc.org/ooxml/drawingml/": b"schemas.openxmlformats.org/drawingml/2006/",
}

type Sheets = dict[str, list[tuple[object, ...]]]


class Content(NamedTuple):
    """The text and encoding of a text file, or the sheets of a workbook."""

    text: str = ""
    encoding: str | None = None
    sheets: Sheets | None = None


def read_file(
    path: Path,
    max_bytes: int,
    encoding: str = "utf-8",
    head_bytes: int = -1,
    fallback_encoding: str = "cp1252",
) -> Content:
    """Return a workbook's sheets, or a text file's complete lines within `head_bytes`.

    The message of a ValueError is worded to follow "Cannot read NAME:".
    """
    byte_count = path.stat().st_size
    _check_byte_count(byte_count, max_bytes)
    with path.open("rb") as stream:
        content = stream.read(head_bytes)
        if content.startswith(ZIP_SIGNATURE):
            try:
                return Content(sheets=_read_sheets(stream, max_bytes))
            except zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, TypeError, OSError:
                raise ValueError(
                    "it is not a readable workbook. Save it as .xlsx or CSV."
                ) from None
    is_truncated = 0 < head_bytes < byte_count
    while is_truncated and not content[-2:].isascii():  # drop a partial multibyte character
        content = content[:-2]
    decoded = UnicodeDammit(content or b" ", user_encodings=[encoding, fallback_encoding])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise ValueError("it is neither text nor an .xlsx workbook. Save it as CSV or .xlsx.")
    if is_truncated:
        last_newline_index = max(text.rfind("\r"), text.rfind("\n"))
        text = text[: last_newline_index + 1] or text
    return Content(text, decoded.original_encoding)


def _read_sheets(stream: BinaryIO, max_bytes: int) -> Sheets:
    from openpyxl import load_workbook

    archive = zipfile.ZipFile(stream)
    _check_byte_count(sum(member.file_size for member in archive.filelist), max_bytes)
    # A script that writes a formula stores no value, or 0, and sets fullCalcOnLoad. Until Excel
    # has calculated it, the cell must be read as its formula, and not as empty or zero.
    workbook_parts = fnmatch.filter(archive.namelist(), "*workbook*.xml")  # or workbook2.xml
    workbook_xml = b"".join(map(archive.read, workbook_parts))
    needs_calculation = b'fullCalcOnLoad="1"' in workbook_xml
    if b"purl.oclc.org/ooxml/" in workbook_xml:
        stream = _convert_strict_workbook(archive)
    workbook = load_workbook(stream, data_only=not needs_calculation, rich_text=True)
    check_cell_count(sum(sheet.max_row * sheet.max_column for sheet in workbook))
    if needs_calculation:
        cells = (cell for sheet in workbook for row in sheet for cell in row)
        formula_cells = [cell for cell in cells if cell.data_type == "f"]
        if formula_cells:
            cached = load_workbook(stream, data_only=True, rich_text=True)
            if any(cached[cell.parent.title][cell.coordinate].value for cell in formula_cells):
                workbook = cached
    return {
        sheet.title: [tuple(map(_flatten_rich_text, row)) for row in sheet.values]
        for sheet in workbook
    }


def _convert_strict_workbook(archive: zipfile.ZipFile) -> BinaryIO:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as converted:
        for name in archive.namelist():
            content = archive.read(name)
            for strict, transitional in TRANSITIONAL_NAMESPACES.items():
                content = content.replace(strict, transitional)
            converted.writestr(name, content)
    return stream


def _flatten_rich_text(value: object) -> object:
    """Return rich text as a string. 10 with a superscript 3 becomes "10^3", and not "103"."""
    if not isinstance(value, list):
        return value
    runs = [str(run) for run in value]
    last_font = getattr(value[-1], "font", None)
    is_power = getattr(last_font, "vertAlign", "") == "superscript" and "".join(runs).isdigit()
    return "^".join(runs) if is_power else "".join(runs)


def check_cell_count(cell_count: int) -> None:
    """Raise ValueError if `cell_count` exceeds MAX_CELLS."""
    if cell_count > MAX_CELLS:
        raise ValueError(f"it is over the limit of {MAX_CELLS:,} cells. Save just a part of it.")


def _check_byte_count(byte_count: int, max_bytes: int) -> None:
    if byte_count > max_bytes:
        raise ValueError(
            f"it is over the limit of {max_bytes / 1e6:g} MB (unpacked). Save just a part of it."
        )
