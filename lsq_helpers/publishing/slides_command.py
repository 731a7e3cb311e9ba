"""The `lsq export-slides` command."""

import argparse
from pathlib import Path


def add_slides_command(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "export-slides", help="write a lesson's slides as one HTML file, to post or to print"
    )
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson's number or name, or the path of your own copy"
    )
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIRECTORY",
        help="where to write the file; only an earlier export is replaced",
    )
    parser.add_argument(
        "--solutions", action="store_true", help="follow each exercise with its worked solution"
    )
    parser.set_defaults(run=run_slides_command)


def run_slides_command(arguments: argparse.Namespace) -> None:
    from .slides import export_slides

    path = export_slides(arguments.lesson, arguments.out.expanduser(), arguments.solutions)
    print(f"The slides are in {path}. Print them from a browser for one slide on each page.")
