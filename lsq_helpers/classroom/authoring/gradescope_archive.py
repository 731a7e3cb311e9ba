"""Builds the ZIP that Gradescope turns into an autograder: scripts, key and this package."""

import io
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import lsq_helpers
from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.schema import ASSIGNMENT_FILE_NAME, serialize_assignment

ARCHIVE_NAME = "gradescope-autograder.zip"
# What the grader imports, and what a set's solutions are likely to import.
REQUIRED_DISTRIBUTIONS = ("ipython", "numpy", "pandas", "scipy", "sympy")
PACKAGED_SUFFIXES = {".py", ".csv", ".toml"}

SETUP_SCRIPT = """\
#!/usr/bin/env bash
# Gradescope's images have an older Python, so uv provides one.
set -euo pipefail
cd "${{AUTOGRADER_ROOT:-/autograder}}/source"
if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --target installer uv
installer/bin/uv venv --no-project --python {python_version} environment
installer/bin/uv pip install --python environment --requirements requirements.txt
"""

RUN_SCRIPT = """\
#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
cd "$root/source"
exec environment/bin/python -m lsq_helpers.classroom.platforms.gradescope "$root"
"""


def build_autograder_archive(assignment: Assignment) -> bytes:
    python_version = f"{sys.version_info.major}.{sys.version_info.minor}"
    requirements = "".join(f"{name}=={version(name)}\n" for name in REQUIRED_DISTRIBUTIONS)
    contents = {
        "setup.sh": SETUP_SCRIPT.format(python_version=python_version).encode(),
        "run_autograder": RUN_SCRIPT.encode(),
        "requirements.txt": requirements.encode(),
        ASSIGNMENT_FILE_NAME: serialize_assignment(assignment, indent=1).encode(),
    }
    package_directory = Path(lsq_helpers.__file__).parent
    for path in sorted(package_directory.rglob("*")):
        if path.suffix in PACKAGED_SUFFIXES:
            contents[path.relative_to(package_directory.parent).as_posix()] = path.read_bytes()

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)  # its fixed date makes the archive reproducible
            member.create_system = 3  # Unix, so that the permissions apply
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
