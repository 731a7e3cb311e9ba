"""Quantities derived from a fit: a formula in its coefficients, its slope, and its inverse."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from .expression import parse_expression
from .solution import LeastSquaresSolution
from .validation import EPSILON, Array

GRID_SIZE = 1025
MIN_SLOPE_SIGNIFICANCE = 2  # in standard errors; a flatter calibration has no finite 95% interval


def differentiate_formula(formula: Any, names: Sequence[str], values: Array) -> tuple[float, Array]:
    """Return the value and gradient of a formula, which is text or a SymPy expression."""
    text = str(formula) if hasattr(formula, "free_symbols") else formula
    bindings = dict(zip(names, values.tolist(), strict=True))
    value, gradient = parse_expression(text, names, "formula").differentiate(bindings, names)
    if not np.isfinite([value, *gradient]).all():
        raise ValueError(
            f"formula {text!r} or its derivative is undefined at {bindings}. Check its signs."
        )
    return float(value), np.array(gradient)


def estimate_slopes(function: Callable[[Array], Array], x: Array, fitted_x: Array) -> Array:
    """Return the derivative at each x. At the ends of the data, the difference is one-sided."""
    distinct_x = np.unique(fitted_x)
    x_range = np.ptp(distinct_x) or abs(distinct_x[0]) or 1.0
    scales = np.clip(np.abs(x), np.diff(distinct_x).min(initial=x_range), x_range)
    steps = np.maximum(1e-6 * scales, 16 * EPSILON * np.abs(x))
    low = np.where((x - steps < distinct_x[0]) & (x >= distinct_x[0]), x, x - steps)
    high = np.where((x + steps > distinct_x[-1]) & (x <= distinct_x[-1]) & (low < x), x, x + steps)
    return np.asarray((function(high) - function(low)) / (high - low))


def invert_curve(
    solution: LeastSquaresSolution, y: Array, error_scale: float
) -> tuple[Array, Array]:
    """Return the x at which the curve has each value of y, and the curve's slope there."""
    if solution.x.size != len(solution.y):
        raise ValueError("predict_x needs a fit with one column of x.")
    fitted_x = solution.x.ravel()

    def evaluate_curve(x: Array) -> Array:
        return solution.evaluate_curve(x.reshape(-1, *solution.x.shape[1:]))

    def compute_sensitivity(x: Array) -> Array:
        return solution.compute_curve_sensitivity(x.reshape(-1, *solution.x.shape[1:]))

    slopes: Array
    slope_errors: Any
    if solution.is_line:
        slopes = np.full(len(y), solution.coefficients[0])
        slope_errors = np.full(len(y), solution.unit_errors[0])
        with np.errstate(all="ignore"):  # a zero slope is reported below
            x = fitted_x[0] + (y - evaluate_curve(fitted_x[:1])) / slopes
    else:
        x = np.array([_find_root(evaluate_curve, value, fitted_x) for value in y])
        slopes = estimate_slopes(evaluate_curve, x, fitted_x)
        slope_errors = np.hypot.reduce(np.abs(estimate_slopes(compute_sensitivity, x, fitted_x)))
    is_flat = (slopes == 0) | (np.abs(slopes) < MIN_SLOPE_SIGNIFICANCE * error_scale * slope_errors)
    if is_flat.any():
        raise ValueError(
            f"At y = {y[is_flat][0]:g} the curve's slope is within {MIN_SLOPE_SIGNIFICANCE} "
            "standard errors of zero, so y does not determine x. Calibrate over a wider range."
        )
    return x, slopes


def _find_root(function: Callable[[Array], Array], y: float, fitted_x: Array) -> float:
    """Solve function(x) = y within the data or, failing that, up to one range beyond them."""
    from scipy.optimize import brentq

    low, high = float(fitted_x.min()), float(fitted_x.max())
    grid = np.linspace(low, high, GRID_SIZE)
    differences = function(grid) - y
    brackets = _find_brackets(grid, differences)
    if not brackets:
        is_low_nearer = abs(differences[0]) < abs(differences[-1])
        end, direction = (low, -1) if is_low_nearer else (high, 1)
        with suppress(ValueError):  # the curve's domain may end first
            for distance in np.linspace(0, high - low, 257)[1:]:
                grid = np.array([end, end + direction * distance])
                brackets = _find_brackets(grid, function(grid) - y)
                if brackets:
                    break
    if not brackets:
        raise ValueError(
            f"The curve does not reach y = {y:g} near the data, where x is from {low:g} to "
            f"{high:g}. Calibrate over a range that includes this reading."
        )
    if len(brackets) > 1:
        raise ValueError(
            f"The curve has y = {y:g} near both x = {brackets[0][0]:.4g} and x = "
            f"{brackets[1][0]:.4g}. Fit a range of x in which it only rises or only falls."
        )
    tolerance = 1e-15 * abs(brackets[0][1] - brackets[0][0]) or 1e-300
    return float(brentq(lambda x: function(np.array([x]))[0] - y, *brackets[0], xtol=tolerance))


def _find_brackets(grid: Array, differences: Array) -> list[tuple[float, float]]:
    signs = np.sign(differences)
    crossings = np.flatnonzero(signs[:-1] * signs[1:] < 0)
    return [(x, x) for x in grid[signs == 0]] + [(grid[k], grid[k + 1]) for k in crossings]
