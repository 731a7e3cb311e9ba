"""Pyodide's lock file, and wheels from PyPI for its platform."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

type Lock = dict[str, Any]

REQUIRED_FILE_NAMES = ["pyodide-lock.json", "pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]


def normalize_name(package_name: str) -> str:
    return package_name.lower().replace("_", "-")


def read_lock(pyodide_directory: Path) -> Lock:
    """Return the lock file of a Pyodide distribution that the installed kernel can run."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    remedy = f"Give the directory unpacked from pyodide-{PYODIDE_VERSION}.tar.bz2."
    for name in REQUIRED_FILE_NAMES:
        if not (pyodide_directory / name).is_file():
            raise ValueError(f"--pyodide {pyodide_directory} has no {name}. {remedy}")
    lock: Lock = json.loads((pyodide_directory / "pyodide-lock.json").read_bytes())
    python_version = lock["info"]["python"]
    if not python_version.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise ValueError(
            f"--pyodide {pyodide_directory} is Python {python_version}, and the kernel needs "
            f"{PYODIDE_PYTHON_VERSION}. {remedy}"
        )
    return lock


def resolve_dependencies(lock: Lock, names: Iterable[str]) -> set[str]:
    """Return the packages `names` and all that they depend on."""
    resolved = set(map(normalize_name, names))
    for name in list(resolved):
        resolved |= resolve_dependencies(lock, lock["packages"][name]["depends"])
    return resolved


def download_wheels(requirements: list[str], lock: Lock, directory: Path) -> dict[str, Path]:
    """Download exactly `requirements` for Pyodide's platform. Returns each wheel by package."""
    command = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", f"--dest={directory}"),
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
        f"--python-version={lock['info']['python']}",
        *requirements,
    ]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise OSError(f"pip could not download the wheels:\n{result.stderr}Check the network.")
    paths = sorted(directory.glob("*.whl"))
    return {normalize_name(path.name.split("-")[0]): path for path in paths}
