"""Pass the rows of data to pandas. Each result has line numbers as its index."""

import io
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .cells import MISSING_VALUES
from .columns import is_clustered_column
from .dialect import COMMENT, TAIL_ROWS, Dialect, join_rows, split_lines, split_rows
from .layout import Layout
from .loading import check_cell_count
from .rows import has_blocks, select_data_rows
from .summaries import find_summary_lines

CHUNK_BYTES = 2**18
TAIL_BYTES = 100_000


def parse_text(text: str, layout: Layout) -> pd.DataFrame:
    """Parse any table, after checking it row by row."""
    rows = select_data_rows(split_lines(text), layout)
    column_count = len(layout.labels)
    padding = [""] * (column_count - layout.min_cell_count)
    regular_text = join_rows(
        ([*row, *padding][:column_count] for row in rows.values()), layout.dialect.separator
    )
    frame = _read_csv(io.StringIO(regular_text), layout, names=range(column_count))
    return frame.set_axis(list(rows)).dropna(how="all")


def parse_regular_file(path: Path, encoding: str, layout: Layout) -> pd.DataFrame | None:
    """Parse a long file at the speed of pandas, or return None if it needs `parse_text`."""
    separator, column_count = layout.dialect.separator, len(layout.labels)
    preamble = "".join(layout.preamble)
    counts = _count_characters(path, f"\r\n\0# {separator}")
    counts.subtract(preamble)
    tail = _read_tail(path, encoding)
    line_count = (counts["\n"] or counts["\r"]) + (tail[-1] not in "\r\n")
    check_cell_count(column_count * line_count)
    # One more column exposes surplus cells, which pandas would otherwise discard.
    has_extra_column = counts[separator] != (column_count - 1) * line_count
    try:
        tail_lines = tail.rstrip().splitlines()[-TAIL_ROWS - 1 :]
        if find_summary_lines(dict(split_rows(tail_lines, Dialect(separator)))):
            return None
        if counts["#"] or counts["\0"]:
            text = path.read_bytes().decode(encoding)
            if "\0" in text or (counts["#"] and COMMENT.search(text, len(preamble))):
                return None
        frame = _read_csv(
            path,
            layout,
            names=range(column_count + has_extra_column),
            encoding=encoding,
            skiprows=len(layout.preamble),
            skipinitialspace=counts[" "] > 0,
        )
    except ValueError:
        return None
    if len(frame) != line_count or (has_extra_column and frame[column_count].count()):
        return None
    frame.index += len(layout.preamble) + 1
    if frame[0].hasnans:
        frame = frame.dropna(how="all")
        if has_blocks(len(frame), int(np.count_nonzero(np.diff(frame.index) > 1))):
            return None
    min_cell_count = layout.min_cell_count
    may_be_uneven = separator == " " or counts[separator] != (min_cell_count - 1) * len(frame)
    return None if may_be_uneven and frame[min_cell_count - 1].hasnans else frame


def _count_characters(path: Path, characters: str) -> Counter[str]:
    """Count ASCII `characters` as bytes, which is far faster than decoding the file."""
    counts = Counter[str]()
    with path.open("rb") as stream:
        while chunk := stream.read(CHUNK_BYTES):
            for character in set(characters):
                if character.encode() in chunk:
                    matches = np.frombuffer(chunk, np.uint8) == ord(character)
                    counts[character] += int(np.count_nonzero(matches))
    return counts


def _read_tail(path: Path, encoding: str) -> str:
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - TAIL_BYTES))
        return stream.read().decode(encoding, "ignore")


def _read_csv(source: Path | io.StringIO, layout: Layout, **options: Any) -> pd.DataFrame:
    # The default of the browser's pandas 3.0 stops after 17 digits, leading zeros included.
    if pd.__version__.startswith("3.0."):
        options["float_precision"] = "legacy" if isinstance(source, Path) else "round_trip"
    with warnings.catch_warnings(action="ignore"):  # convert_column handles mixed columns
        frame: pd.DataFrame = pd.read_csv(
            source,
            sep=layout.dialect.separator.replace(" ", r"\s+"),
            decimal=layout.decimal.separator,
            index_col=False,
            skip_blank_lines=False,
            na_values=MISSING_VALUES,
            keep_default_na=False,
            **options,
        )
    clustered_columns = [
        index
        for index, column in frame.items()
        if column.dtype == float and is_clustered_column(column)
    ]
    if not clustered_columns:
        return frame
    if isinstance(source, io.StringIO):
        source.seek(0)
    return _read_csv(source, layout, **options, dtype=dict.fromkeys(clustered_columns, object))
