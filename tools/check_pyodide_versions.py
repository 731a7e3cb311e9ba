"""Run every lesson on CPython, with the site's wheel and the versions in Pyodide's lock file.

The browser tests cannot run matplotlib, pandas or SciPy: PyPI has no WebAssembly build of them.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from lsq_helpers.jupyter.working_copies import list_lessons
from lsq_helpers.publishing import runtime
from lsq_helpers.publishing.distribution import build_browser_wheel
from lsq_helpers.publishing.npm import fetch_npm_package
from lsq_helpers.publishing.pyodide import read_lock, resolve_dependencies


def check_lessons(directory: Path) -> int:
    """Return the exit status of nbval, which compares each cell's output with the saved one."""
    lock = read_lock(fetch_npm_package(f"pyodide@{PYODIDE_VERSION}", directory))
    names = resolve_dependencies(
        lock, [*runtime.PYODIDE_LIBRARIES.values(), *runtime.COMPILED_PACKAGES]
    )
    names.remove("micropip")
    pins = [f"{name}=={lock['packages'][name]['version']}" for name in sorted(names)]
    # As overrides, because Pyodide pairs SymPy with a newer mpmath than SymPy allows.
    (directory / "pins.txt").write_text("\n".join(pins), encoding="utf-8")
    site_libraries = [name for name, _ in runtime.SITE_LIBRARIES.values()]
    wheel_name = build_browser_wheel(directory).name
    requirements = [*pins, *site_libraries, *runtime.WIDGET_PACKAGES, "nbval", wheel_name]

    def run_uv(*arguments: str) -> None:
        subprocess.run(
            [sys.executable, "-m", "uv", "--quiet", *arguments], cwd=directory, check=True
        )

    run_uv("venv", f"--python={PYODIDE_PYTHON_VERSION}", "env")
    run_uv("pip", "install", "--python=env", "--overrides=pins.txt", *requirements)
    lesson_paths = [shutil.copy(path, directory) for path in list_lessons()]
    python = directory / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    command = [python, "-m", "pytest", "--quiet", "--nbval", "--nbval-current-env", *lesson_paths]
    return subprocess.run(command, cwd=directory).returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_name:
        sys.exit(check_lessons(Path(temporary_name)))
