"""What a student waits for: the import, and Run All on each lesson, each in a new process."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.comparison import Comparison, measure_best_times, print_comparisons

LESSON_PATHS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
BASELINE_SOURCE = "import numpy, matplotlib.pyplot, sympy"


def import_in_new_process(module_name: str) -> None:
    subprocess.run([sys.executable, "-c", f"import {module_name}"], check=True)


def execute_notebook(notebook: nbformat.NotebookNode) -> None:
    with tempfile.TemporaryDirectory() as directory:
        NotebookClient(notebook, resources={"metadata": {"path": directory}}).execute()


def compare_imports() -> Comparison:
    course_time, numpy_time = measure_best_times(
        partial(import_in_new_process, "lsq_helpers"), partial(import_in_new_process, "numpy")
    )
    return Comparison("`import lsq_helpers`", "`import numpy`", course_time, numpy_time)


def compare_lessons() -> Iterator[Comparison]:
    """Time every lesson, and yield the median and the slowest."""
    baseline = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BASELINE_SOURCE)])
    notebooks = [baseline, *(nbformat.read(path, as_version=4) for path in LESSON_PATHS)]
    functions = [partial(execute_notebook, notebook) for notebook in notebooks]
    baseline_time, *lesson_times = measure_best_times(*functions, min_round_count=2)
    ranking = sorted(zip(lesson_times, LESSON_PATHS, strict=True))
    for label, index in [("median", len(ranking) // 2), ("slowest", -1)]:
        lesson_time, path = ranking[index]
        task = f"Run All, the {label} lesson ({path.stem[:2]})"
        yield Comparison(task, "imports only", lesson_time, baseline_time)


def run_benchmark() -> Iterator[Comparison]:
    yield compare_imports()
    yield from compare_lessons()


if __name__ == "__main__":
    print_comparisons(run_benchmark())
