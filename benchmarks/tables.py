"""read_table against pandas.read_csv, and its growth with the size of the file."""

import tempfile
import tracemalloc
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import lsq_helpers as lsq
from benchmarks.comparison import Comparison, measure_best_times, print_comparisons


def write_logger_file(
    path: Path, row_count: int, *, has_labels: bool = False, has_invalid_cell: bool = False
) -> Path:
    """Write a data logger's CSV file, with a time and two readings in each row."""
    temperatures, voltages = np.random.RandomState(0).normal(20, 5, (2, row_count)).round(4)
    table = pd.DataFrame({"t": np.arange(row_count) / 100, "T (°C)": temperatures, "U": voltages})
    if has_labels:
        table["run"] = np.resize(["warm", "cold"], row_count)
    last_row = "1,2.O,3\n" if has_invalid_cell else ""
    path.write_text(table.to_csv(index=False) + last_row, encoding="utf-8", newline="")
    return path


def measure_peak_bytes(path: Path) -> int:
    tracemalloc.start()
    lsq.read_table(path)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak_bytes


def compare_with_pandas(directory: Path, has_labels: bool) -> Comparison:
    path = write_logger_file(directory / "large.csv", 10**6, has_labels=has_labels)
    course_time, pandas_time = measure_best_times(
        partial(lsq.read_table, path), partial(pd.read_csv, path)
    )
    description = "numbers and labels" if has_labels else "numbers"
    task = f"`read_table`, 1,000,000 rows of {description}"
    return Comparison(task, "`pandas.read_csv`", course_time, pandas_time)


def compare_with_linear_growth(
    directory: Path, row_count: int, has_invalid_cell: bool
) -> Comparison:
    """Compare one read of `row_count` rows with ten reads of a tenth of them."""
    write_file = partial(write_logger_file, has_invalid_cell=has_invalid_cell)
    small_path = write_file(directory / "small.csv", row_count // 10)
    large_path = write_file(directory / "large.csv", row_count)
    small_time, large_time = measure_best_times(
        partial(lsq.read_table, small_path), partial(lsq.read_table, large_path)
    )
    memory_ratio = measure_peak_bytes(large_path) / measure_peak_bytes(small_path)
    description = "rows and an invalid cell" if has_invalid_cell else "clean rows"
    return Comparison(
        f"`read_table`, {row_count:,} {description}",
        f"ten reads of a tenth (peak memory grows {memory_ratio:.1f} times)",
        large_time,
        10 * small_time,
    )


def run_benchmark() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as temporary_name, warnings.catch_warnings(action="ignore"):
        directory = Path(temporary_name)
        yield compare_with_pandas(directory, has_labels=False)
        yield compare_with_pandas(directory, has_labels=True)
        yield compare_with_linear_growth(directory, 10**6, has_invalid_cell=False)
        yield compare_with_linear_growth(directory, 10**5, has_invalid_cell=True)


if __name__ == "__main__":
    print_comparisons(run_benchmark())
