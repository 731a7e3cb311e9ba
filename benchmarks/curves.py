"""`fit_curve` against lmfit and `curve_fit`, from the same start, on seeded noisy data."""

from collections.abc import Callable, Iterator

import lmfit
import numpy as np
from scipy.optimize import curve_fit

import lsq_helpers as lsq
from benchmarks.comparison import Comparison, measure_best_times, print_comparisons
from lsq_helpers.numerics.validation import Array


def compute_decay(x: Array, A: float, tau: float, c: float) -> Array:
    return A * np.exp(-x / tau) + c


def compute_peak(x: Array, A: float, mu: float, s: float, c: float) -> Array:
    return A * np.exp(-((x - mu) ** 2) / (2 * s**2)) + c


def compare_curve_fits(
    name: str,
    text: str,
    function: Callable[..., Array],
    truth: dict[str, float],
    point_count: int,
) -> Iterator[Comparison]:
    x = np.linspace(0, 10, point_count)
    y = function(x, **truth) + np.random.RandomState(point_count).normal(0, 0.1, point_count)
    start = {coefficient: 1.25 * value for coefficient, value in truth.items()}
    lmfit_model = lmfit.Model(function)
    text_time, function_time, lmfit_time, scipy_time = measure_best_times(
        lambda: lsq.fit_curve(x, y, text, start).standard_errors,
        lambda: lsq.fit_curve(x, y, function, start).standard_errors,
        lambda: lmfit_model.fit(y, x=x, **start),
        lambda: curve_fit(function, x, y, list(start.values())),
    )
    task = f"`fit_curve`, {name}, {point_count:,} points"
    yield Comparison(task, "lmfit", text_time, lmfit_time)
    yield Comparison(task, "`curve_fit`", text_time, scipy_time)
    yield Comparison(f"{task}, as a Python function", "lmfit", function_time, lmfit_time)


def run_benchmark() -> Iterator[Comparison]:
    for point_count in (50, 100_000):
        decay = {"A": 5, "tau": 2.2, "c": 1}
        yield from compare_curve_fits(
            "decay", "A*exp(-x/tau) + c", compute_decay, decay, point_count
        )
        peak_text, peak = "A*exp(-(x - mu)^2/(2*s^2)) + c", {"A": 5, "mu": 4, "s": 1.2, "c": 1}
        yield from compare_curve_fits("peak", peak_text, compute_peak, peak, point_count)


if __name__ == "__main__":
    print_comparisons(run_benchmark())
