"""The `lsq build-site` command."""

import argparse
import sys
import warnings
from pathlib import Path


def add_site_command(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "build-site", help="write a static site on which the course runs in the browser"
    )
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIRECTORY",
        help="a new or empty directory, or an earlier site to replace",
    )
    parser.add_argument(
        "--handout",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="publish this handout.ipynb of `lsq assign` as a homework",
    )
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="DIRECTORY",
        help="bundle this unpacked Pyodide distribution (default: use the official one online)",
    )
    parser.set_defaults(run=run_site_command)


def run_site_command(arguments: argparse.Namespace) -> None:
    from .site import build_site

    print("Building the site. This takes about a minute.", flush=True)
    with warnings.catch_warnings(record=True) as caught_warnings:
        handout_urls = build_site(arguments.out, arguments.handout, arguments.pyodide)
    for warning in caught_warnings:
        print(f"lsq: warning: {warning.message}", file=sys.stderr)
    for title, url in handout_urls.items():
        print(f"{title}: {url}")
    print(f"The site is in {arguments.out}. Copy it to any web host, or try it here with:")
    print(f'    python -m http.server --bind localhost --directory "{arguments.out}"')
