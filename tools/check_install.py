"""Install the course as a user would, away from the checkout, and check that it is complete."""

import argparse
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from lsq_helpers.jupyter.working_copies import list_lessons

ROOT = Path(__file__).resolve().parents[1]
EXTENSION_FILES = [
    "etc/jupyter/jupyter_server_config.d/lsq_helpers.json",
    "share/jupyter/labextensions/lsq-helpers/modules/remoteEntry.js",
]


def check_install(requirement: str, directory: Path) -> None:
    """Install `requirement` in `directory`, then grade a class, run lessons and build the site."""

    def run_command(*command: str | Path) -> None:
        subprocess.run(command, cwd=directory, check=True)

    scripts = directory / "env" / ("Scripts" if os.name == "nt" else "bin")
    python, lsq = scripts / "python", scripts / "lsq"
    run_command(sys.executable, "-m", "venv", "--without-pip", "env")
    (directory / "constraints.txt").write_bytes((ROOT / "constraints.txt").read_bytes())
    uv_options = ["--quiet", "--python=env", "--constraints=constraints.txt"]
    run_command(sys.executable, "-m", "uv", "pip", "install", *uv_options, requirement, "nbval")
    for name in EXTENSION_FILES:
        if not (directory / "env" / name).is_file():
            sys.exit(f"The install lacks {name}.")
    run_command(lsq, "example-class", "class")
    run_command(lsq, "grade", "class/assignment", "class/submissions", "--out", "marks")
    run_command(lsq, "copy-lessons", "lessons")
    for lesson in list_lessons():
        if not (directory / "lessons" / lesson.name).is_file():
            sys.exit(f"The install lacks {lesson.name}.")
    # Between them these two use the figures, the checks and the bundled files.
    lessons = ["lessons/00_start_here.ipynb", "lessons/13_your_own_data.ipynb"]
    run_command(python, "-m", "pytest", "--quiet", "--nbval", "--nbval-current-env", *lessons)

    book_requirement = f"lsq-helpers[book] @ {requirement}"
    run_command(sys.executable, "-m", "uv", "pip", "install", *uv_options, book_requirement)
    run_command(lsq, "build-site", "--out", "site", "--handout", "class/assignment/handout.ipynb")
    with zipfile.ZipFile(directory / "site" / "least-squares.zip") as archive:
        names = archive.namelist()
    if "least-squares/start.py" not in names or any("problem_sets" in name for name in names):
        sys.exit("The site's ZIP must have start.py and no problem set.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requirement", help="a wheel's full path, or a git+ URL")
    with tempfile.TemporaryDirectory(prefix="lsq install ") as temporary_directory:
        check_install(parser.parse_args().requirement, Path(temporary_directory))
