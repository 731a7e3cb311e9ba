"""The course as students get it: a wheel for the browser, and a ZIP for a local install.

Both are made from lists of what to include, and neither list has the problem sets.
"""

import ast
import base64
import hashlib
import json
import sys
from importlib import metadata
from pathlib import Path

from .archives import read_directory, write_zip
from .sources import PACKAGE_DIRECTORY, PROJECT_DIRECTORY, find_notebooks

ZIP_NAME = "least-squares.zip"
PROJECT_FILE_NAMES = [
    "start.py",
    "pyproject.toml",
    "constraints.txt",
    "environment.yml",
    "README.md",
    "CHANGELOG.md",
    "LICENSE.md",
]
# A wheel installs the notebooks and the project's files inside the package.
EMBEDDED_PREFIXES = ("notebooks/", "publishing/project/")
NOT_IN_BROWSER_PREFIXES = (
    "publishing/",
    "jupyter/labextensions/",
    "classroom/authoring/",
    "classroom/grading/",
    "classroom/reports/",
    "classroom/platforms/",
)


def read_package_files() -> dict[str, bytes]:
    """Return the files of lsq_helpers as they are in a clone, by their path in the package."""
    files = read_directory(PACKAGE_DIRECTORY)
    return {
        name: content
        for name, content in files.items()
        if not name.startswith(EMBEDDED_PREFIXES) and not name.endswith(".ipynb")
    }


def read_browser_files() -> dict[str, bytes]:
    return {
        f"lsq_helpers/{name}": content
        for name, content in read_package_files().items()
        if not name.startswith(NOT_IN_BROWSER_PREFIXES)
    }


def find_standard_imports() -> list[str]:
    """Return the standard library's modules that the browser's wheel imports anywhere."""
    names = set()
    for path, content in read_browser_files().items():
        if path.endswith(".py"):
            for node in ast.walk(ast.parse(content)):
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
                    names.add(node.module)
    return sorted(name for name in names if name.split(".")[0] in sys.stdlib_module_names)


def read_without_outputs(notebook_path: Path) -> bytes:
    """The kernel reads a lesson only to learn its cells."""
    notebook = json.loads(notebook_path.read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return json.dumps(notebook).encode()


def build_browser_wheel(output_directory: Path) -> Path:
    """Write the wheel that the site's kernel installs, and return its path."""
    version = metadata.version("lsq-helpers")
    info = f"lsq_helpers-{version}.dist-info"
    files = read_browser_files()
    for path in find_notebooks():
        files[f"lsq_helpers/notebooks/{path.name}"] = read_without_outputs(path)
    files[f"{info}/licenses/LICENSE.md"] = (PROJECT_DIRECTORY / "LICENSE.md").read_bytes()
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.4\nName: lsq-helpers\nVersion: {version}\n".encode()
    )
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record_lines = []
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        record_lines.append(f"{name},sha256={digest},{len(content)}")
    files[f"{info}/RECORD"] = "\n".join([*record_lines, f"{info}/RECORD,,\n"]).encode()
    return write_zip(files, output_directory / f"lsq_helpers-{version}-py3-none-any.whl")


def build_course_zip(output_directory: Path) -> Path:
    """Write the ZIP in which `python start.py` installs the course, and return its path."""
    files = {name: (PROJECT_DIRECTORY / name).read_bytes() for name in PROJECT_FILE_NAMES}
    files |= {f"lsq_helpers/{name}": content for name, content in read_package_files().items()}
    files |= {f"notebooks/{path.name}": path.read_bytes() for path in find_notebooks()}
    manual = read_directory(PROJECT_DIRECTORY / "docs")
    files |= {f"docs/{name}": content for name, content in manual.items()}
    files = {f"least-squares/{name}": content for name, content in files.items()}
    return write_zip(files, output_directory / ZIP_NAME)
