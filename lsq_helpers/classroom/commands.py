"""The instructor's commands. Each imports its modules on first use, so `lsq start` stays fast."""

import argparse
import atexit
import codecs
import gc
import signal
import sys
import time
from contextlib import suppress
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import Any

INTERRUPTED_EXIT_STATUS = 130
SET_HELP = "1 to 4 for a bundled set, or the path of your own"


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser("assign", help="make a handout and a key from a problem set")
    parser.add_argument("set", metavar="SET", help=SET_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="ASSIGNMENT")
    parser.add_argument("--title", default="", help="another title, and with it other numbers")
    parser.add_argument("--nbgrader", action="store_true", help="also write an nbgrader source")
    parser.add_argument("--gradescope", action="store_true", help="also write an autograder's ZIP")
    parser.set_defaults(run=run_assign)

    parser = subparsers.add_parser("grade", help="grade a directory or ZIP of submissions")
    _add_grade_arguments(parser)
    parser.set_defaults(run=run_grade)

    parser = subparsers.add_parser("copy-set", help="copy a problem set, to edit as your own")
    parser.add_argument("set", metavar="SET", help=SET_HELP)
    parser.add_argument("file", type=Path, metavar="FILE", help="such as my-set.ipynb")
    parser.set_defaults(run=run_copy_set)

    parser = subparsers.add_parser("example-class", help="make a small class to try grading on")
    parser.add_argument("directory", type=Path, metavar="DIRECTORY")
    parser.set_defaults(run=run_example_class)


def _add_grade_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", type=Path, metavar="ASSIGNMENT", help="from lsq assign")
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help="a directory or ZIP")
    parser.add_argument("--out", type=Path, required=True, metavar="MARKS")
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="the platform's export, or any class list"
    )
    parser.add_argument(
        "--drop-absent",
        action="store_true",
        help="delete the results of students whose files are no longer in SUBMISSIONS",
    )
    settings = parser.add_argument_group(
        "options that later runs remember", argument_default=argparse.SUPPRESS
    )
    settings.add_argument(
        "--column",
        dest="column_name",
        metavar="TITLE",
        help="the export's column for these grades (default: the assignment's title)",
    )
    settings.add_argument(
        "--late-penalty",
        dest="late_penalty_percent",
        type=_parse_percentage,
        metavar="PERCENT",
        help="of the assignment's points, deducted from late work (default: 0)",
    )
    settings.add_argument(
        "--due",
        dest="due_time",
        type=_parse_due_time,
        metavar="TIME",
        help='the deadline, such as "2027-01-31 17:00" or none; for Blackboard and Brightspace',
    )
    settings.add_argument(
        "--encoding",
        type=_parse_encoding,
        metavar="NAME",
        help="of the roster and by-hand files, such as cp1251 (default: UTF-8 or cp1252)",
    )


def _parse_percentage(text: str) -> float:
    with suppress(ValueError):
        percent = float(text.removesuffix("%"))
        if 0 <= percent <= 100:
            return percent
    raise argparse.ArgumentTypeError(f"{text!r} is not a percentage. Pass 0 to 100.")


def _parse_due_time(text: str) -> datetime | None:
    """The deadline includes all of its last minute, or of its day if it has no time."""
    if text == "none":
        return None
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d").replace(hour=23, minute=59, second=59)
    with suppress(ValueError):
        return datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M").replace(second=59)
    raise argparse.ArgumentTypeError(f'{text!r} is not a time. Write it as "2027-01-31 17:00".')


def _parse_encoding(text: str) -> str:
    try:
        "".encode(text)  # raises LookupError for a codec that is not for text, such as hex
        return codecs.lookup(text).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an encoding. Try cp1252.") from None


def run_assign(args: argparse.Namespace) -> None:
    from .authoring.assign import NBGRADER_SOURCE_PATH, create_assignment
    from .authoring.gradescope_archive import ARCHIVE_NAME

    assignment, warnings = create_assignment(
        args.set, args.out, args.title, args.nbgrader, args.gradescope
    )
    for warning in warnings:
        print_line(f"Warning. {warning}")
    print_line(f"{assignment.title}: {len(assignment.parts)} parts, {assignment.points:g} points.")
    if args.gradescope:
        print_line(f"Upload {args.out / ARCHIVE_NAME} to Gradescope as the autograder.")
    if args.nbgrader:
        print_line(f"The nbgrader source is {args.out / NBGRADER_SOURCE_PATH}")
    else:
        print_line(f"Give students {args.out / 'handout.ipynb'} and nothing else.")
    print_line(f"Keep {args.out} private: it holds the answers, and grading needs it.")


def run_grade(args: argparse.Namespace) -> int:
    # Collecting SymPy's objects at exit takes a tenth of the time for a small class.
    atexit.register(gc.freeze)
    progress = ProgressLine()
    # SIGTERM then raises KeyboardInterrupt too, so that the staged files are removed.
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        from .grade import grade_class
        from .grading.pipeline import GradingOptions
        from .manifest import Settings
        from .reports.console import describe_results

        setting_names = [field.name for field in fields(Settings) if field.name in args]
        options = GradingOptions(
            roster_path=args.roster,
            drop_absent=args.drop_absent,
            setting_changes={name: getattr(args, name) for name in setting_names},
            report_progress=progress.update,
        )
        results = grade_class(args.assignment, args.submissions, args.out, options)
    except KeyboardInterrupt:
        progress.close()
        print("lsq: interrupted. No result is partly written. Grade again.", file=sys.stderr)
        return INTERRUPTED_EXIT_STATUS
    finally:
        signal.signal(signal.SIGTERM, previous_handler)
        progress.close()
    for line in describe_results(results, args.out):
        print_line(line)
    return 0


def run_copy_set(args: argparse.Namespace) -> None:
    from .authoring.sets import copy_set

    copy_set(args.set, args.file)
    command = f'lsq assign "{args.file}" --out ASSIGNMENT'
    print_line(f"Edit {args.file} in JupyterLab, then run: {command}")


def run_example_class(args: argparse.Namespace) -> None:
    from .example import create_example_class

    create_example_class(args.directory)
    names = ("assignment", "submissions", "roster.csv", "marks")
    paths = (f'"{args.directory / name}"' for name in names)
    print_line("Made an example class. To grade it:")
    print_line("lsq grade {} {} --roster {} --out {}".format(*paths))


class ProgressLine:
    """Rate-limited progress on stderr: one line on a terminal, and one per update in a log."""

    def __init__(self) -> None:
        is_terminal = sys.stderr.isatty()
        self._interval_seconds = 0.1 if is_terminal else 2.0
        self._separator = "\r" if is_terminal else "\n"
        self._update_time: float | None = None

    def update(self, message: str) -> None:
        now = time.monotonic()
        if self._update_time is not None:
            if now - self._update_time < self._interval_seconds:
                return
            sys.stderr.write(self._separator)
        print(f"{message:30}", end="", file=sys.stderr, flush=True)
        self._update_time = now

    def close(self) -> None:
        if self._update_time is not None:
            print(file=sys.stderr)
        self._update_time = None


def print_line(line: str) -> None:
    """Print `line`, even if the console's encoding lacks a character of a student's name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, errors="replace").decode(encoding))
