"""Select from a LabVIEW file in which each segment of data has a header of its own."""

import re

from .diagnostics import emit_warning
from .dialect import split_lines

HEADER_END = "***End_of_Header***"
COLUMN_NAMES = re.compile(r"(?<![^\r\n])X_Value[\t,;]")
SETTING_OR_BLANK = re.compile(r"[A-Za-z*]|[\s,;]*$")


def count_segments(text: str) -> int:
    return len(COLUMN_NAMES.findall(text)) if HEADER_END in text else 0


def select_segments(text: str, segment: int | str | None, header: int | None) -> str:
    """Return `text` with only the column names and data of `segment`, at their line numbers."""
    lines = split_lines(text)
    segments = _find_segments(lines)
    if segment is None and header:
        segment = max(1, sum(indices.start < header for indices in segments))
    elif segment is None:
        emit_warning(
            f"The file has {len(segments)} segments, and the first was read. Pass segment= with "
            'the number of one, or "all" to join them.'
        )
        segment = 1
    if segment == "all":
        _check_compatibility(lines, segments)
    elif isinstance(segment, int) and 1 <= segment <= len(segments):
        segments = [segments[segment - 1]]
    else:
        raise ValueError(f'it has no segment {segment!r}. Pass 1 to {len(segments)}, or "all".')
    # The later headers become comments, because a blank line would start another table.
    start = segments[0].start
    selected = ["\n"] * start + [lines[start]] + ["#\n"] * (segments[-1].stop - start - 1)
    for indices in segments:
        selected[indices.start + 1 : indices.stop] = lines[indices.start + 1 : indices.stop]
    return "".join(selected)


def _find_segments(lines: list[str]) -> list[range]:
    """Return the indices of each segment's lines, from its column names to its last row."""
    starts = [index for index, line in enumerate(lines) if COLUMN_NAMES.match(line)]
    segments = []
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        while stop > start + 1 and SETTING_OR_BLANK.match(lines[stop - 1]):
            stop -= 1
        segments.append(range(start, stop))
    return segments


def _check_compatibility(lines: list[str], segments: list[range]) -> None:
    """Raise ValueError if the segments have different columns, and warn if X_Value restarts."""
    for indices in segments:
        if lines[indices.start].strip() != lines[segments[0].start].strip():
            raise ValueError(
                f"the segment on line {indices.start + 1} has other columns than the first, so "
                "they cannot be joined. Pass segment= with the number of one."
            )
    separator = lines[segments[0].start][len("X_Value")]
    first_x = [lines[each.start + 1].split(separator)[0] for each in segments if len(each) > 1]
    if any(first_x) and len(set(first_x)) < len(first_x):
        emit_warning(
            "X_Value starts again in a later segment, so it is not the time since the first row. "
            "Unless the segments repeat one measurement, pass segment= with the number of one."
        )
