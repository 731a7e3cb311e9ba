"""Timing two programs side by side, and printing the results as a Markdown table."""

import math
import random
import time
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple


class Comparison(NamedTuple):
    """The cost of `task` with the course and with `alternative`, in seconds or in bytes."""

    task: str
    alternative: str
    course_value: float
    alternative_value: float
    unit: Literal["s", "B"] = "s"


def measure_best_times(
    *functions: Callable[[], object], min_seconds: float = 1.5, min_round_count: int = 5
) -> list[float]:
    """Return each function's minimum time in seconds, from interleaved calls.

    Each round is shuffled, because a call is slower after one that allocated much memory.
    """
    indices = list(range(len(functions)))
    random_generator = random.Random(0)
    best_times = [math.inf] * len(functions)
    deadline = time.perf_counter() + min_seconds
    round_count = 0
    while round_count < min_round_count or time.perf_counter() < deadline:
        round_count += 1
        random_generator.shuffle(indices)
        for index in indices:
            start_time = time.perf_counter()
            functions[index]()
            best_times[index] = min(best_times[index], time.perf_counter() - start_time)
    return best_times


def format_value(value: float, unit: str) -> str:
    if unit == "B":
        return f"{value:.0f} B" if value < 1e3 else f"{value / 1e6:.3g} MB"
    if value < 1e-3:
        return f"{value * 1e6:.0f} µs"
    if value < 1:
        return f"{value * 1e3:.3g} ms"
    return f"{value:.3g} s"


def print_comparisons(comparisons: Iterable[Comparison]) -> None:
    """Print one table row for each comparison, as soon as it is measured."""
    print("| task | alternative | course | alternative | ratio |")
    print("|---|---|--:|--:|--:|")
    for task, alternative, course_value, alternative_value, unit in comparisons:
        ratio = alternative_value / course_value if course_value else math.inf
        values = [format_value(value, unit) for value in (course_value, alternative_value)]
        print(f"| {task} | {alternative} | {' | '.join(values)} | {ratio:.2f} |", flush=True)
