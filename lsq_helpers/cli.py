"""The `lsq` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .classroom.commands import add_commands
from .jupyter import updates, working_copies
from .publishing.quiz import add_quiz_command
from .publishing.site_command import add_site_command
from .publishing.slides_command import add_slides_command


def prepare_lessons(directory: Path) -> Path:
    """Bring the working copies in `directory` up to date, and return its absolute path."""
    directory = directory.expanduser().resolve()
    copied_count = working_copies.copy_lessons(directory)
    print(f"Your lessons are in {directory} ({copied_count} newly copied).")
    for message in updates.update_lessons(directory):
        print(message)
    return directory


def run_copy_lessons(args: argparse.Namespace) -> None:
    prepare_lessons(args.directory)


def run_start(args: argparse.Namespace) -> None:
    if not 0 <= (args.port or 0) <= 65535:
        raise ValueError(f"--port is {args.port}, which is out of range. Choose 1024 to 65535.")
    directory = prepare_lessons(args.directory)
    print("Starting JupyterLab. Keep this window open; press Ctrl+C twice to stop.", flush=True)

    from .jupyter import server

    server.start_server(directory, args.port, open_browser=not args.no_browser)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lsq", description="A course on least squares.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    start_parser = commands.add_parser("start", help="open your copy of the lessons in JupyterLab")
    copy_parser = commands.add_parser("copy-lessons", help="only make or update that copy")
    for subparser in (start_parser, copy_parser):
        subparser.add_argument(
            "directory",
            nargs="?",
            type=Path,
            default=working_copies.DEFAULT_DIRECTORY,
            metavar="DIRECTORY",
            help="where your copy is kept; your work is never overwritten (default: %(default)s)",
        )
    copy_parser.set_defaults(run=run_copy_lessons)
    start_parser.add_argument("--no-browser", action="store_true", help="only print the address")
    start_parser.add_argument("--port", type=int, help="default: the first free one from 8888")
    start_parser.set_defaults(run=run_start)
    add_commands(commands)
    add_slides_command(commands)
    add_quiz_command(commands)
    add_site_command(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(arguments)
    try:
        return args.run(args) or 0
    except (ValueError, OSError) as error:
        print(f"lsq: {error}", file=sys.stderr)
        return 1
