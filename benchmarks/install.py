"""A first install: `python start.py` beside venv and pip, with empty caches."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.comparison import Comparison, print_comparisons

ROOT = Path(__file__).parents[1]
# uv compiles no bytecode, so the first import is part of the cost.
FIRST_IMPORT = (
    "import jupyterlab.labapp, ipykernel.kernelapp, anywidget, matplotlib.figure, pandas, "
    "scipy.special, sympy, lsq_helpers"
)


def measure_install(clone: Path, commands: Sequence[Sequence[str | Path]]) -> float:
    """Return the seconds that `commands` take in a new copy of the repository at `clone`."""
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))
    caches = {f"{tool}_CACHE_DIR": str(clone / f".{tool}_cache") for tool in ("PIP", "UV")}
    environment = os.environ | caches
    start_time = time.perf_counter()
    for command in commands:
        subprocess.run(command, cwd=clone, env=environment, check=True, capture_output=True)
    seconds = time.perf_counter() - start_time
    shutil.rmtree(clone)
    return seconds


def run_benchmark() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as directory:
        clone = Path(directory, "course")
        python = str(clone / ".lsq-env" / ("Scripts" if os.name == "nt" else "bin") / "python")
        first_import = [python, "-c", FIRST_IMPORT]
        run_start = [sys.executable, "start.py", "--help"]
        create_venv = [sys.executable, "-m", "venv", ".lsq-env"]
        run_pip = [python, "-m", "pip", "install", "--constraint=constraints.txt", "--editable=."]
        yield Comparison(
            "first install and first import",
            "venv and pip",
            measure_install(clone, [run_start, first_import]),
            measure_install(clone, [create_venv, run_pip, first_import]),
        )


if __name__ == "__main__":
    print_comparisons(run_benchmark())
