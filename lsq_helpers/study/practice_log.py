"""The log of practice results: one JSON object on each line of a file beside the notebooks.

The file is only appended to, so two open notebooks cannot overwrite each other's results.
"""

import json
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

LOG_FILE_NAME = "practice-log.jsonl"


class Outcome(StrEnum):
    SOLVED = "solved"  # right at the first attempt
    MISSED = "missed"  # a wrong first attempt, or the solution was opened first
    CORRECTED = "corrected"  # right after a wrong attempt, without the solution


class LogEntry(NamedTuple):
    lesson: int
    template: str
    outcome: Outcome


def read_log(directory: Path) -> list[LogEntry]:
    """Return the entries in order. A missing file has none, and a damaged line is skipped."""
    try:
        lines = (directory / LOG_FILE_NAME).read_bytes().splitlines()
    except OSError:
        return []
    entries = []
    for line in lines:
        try:
            fields = json.loads(line)
            outcome = Outcome(fields["outcome"])
            entries.append(LogEntry(int(fields["lesson"]), str(fields["template"]), outcome))
        except ValueError, KeyError, TypeError:
            continue
    return entries


def append_entry(directory: Path, entry: LogEntry) -> None:
    # The newline comes first, so that an interrupted write cannot damage the next entry.
    with (directory / LOG_FILE_NAME).open("a", encoding="utf-8", newline="\n") as stream:
        stream.write("\n" + json.dumps(entry._asdict()))


def count_solved_templates(directory: Path) -> dict[int, int]:
    """Return the number of distinct templates answered correctly, for each lesson."""
    solved = {
        (entry.lesson, entry.template)
        for entry in read_log(directory)
        if entry.outcome != Outcome.MISSED
    }
    return dict(Counter(lesson for lesson, _ in solved))
