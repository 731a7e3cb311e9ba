"""Minimize a function of a line's slope that may have several local minima."""

from collections.abc import Callable

import numpy as np

from .validation import Array

ANGLE_COUNT = 32  # for each scale
MAX_SEARCH_ITERATIONS = 200


def find_best_slope(
    compute_error: Callable[[float], tuple[float, float]], slope_scales: Array
) -> float:
    """Return the global minimum of `compute_error`, which returns an error and its derivative.

    The scan covers all directions evenly, once in each unit of slope in `slope_scales`.
    """
    angles = (np.arange(ANGLE_COUNT) + 0.5) * np.pi / ANGLE_COUNT - np.pi / 2
    steepest = 1e9 * slope_scales.max()
    slopes = np.unique([-steepest, steepest, *np.outer(slope_scales, np.tan(angles)).ravel()])
    errors, derivatives = np.array([compute_error(slope) for slope in slopes]).T
    indices = np.flatnonzero((derivatives[:-1] < 0) & (derivatives[1:] >= 0))
    minima = [
        _find_zero(lambda slope: compute_error(slope)[1], slopes[index], slopes[index + 1])
        for index in indices
    ]
    best = min(minima, key=lambda slope: compute_error(slope)[0], default=None)
    if best is None or compute_error(best)[0] >= (1 - 1e-9) * errors[-1]:
        raise ValueError(
            "No line fits better than a vertical one, so the slope is undetermined. Check sigma_x, "
            "or measure over a wider range of x."
        )
    return best


def _find_zero(function: Callable[[float], float], low: float, high: float) -> float:
    """Find where `function` rises through 0, by the Illinois method. Live figures lack SciPy."""
    low_value, high_value, last_side = function(low), function(high), 0
    middle = high
    for _ in range(MAX_SEARCH_ITERATIONS):
        middle = low + (high - low) * (low_value / (low_value - high_value))
        if not low < middle < high:
            break
        value = function(middle)
        if value < 0:
            low, low_value = middle, value
            high_value /= 2 if last_side < 0 else 1
        else:
            high, high_value = middle, value
            low_value /= 2 if last_side > 0 else 1
        last_side = -1 if value < 0 else 1
    return float(middle)


def make_slope_scales(x_variances: Array, y_variances: Array) -> Array:
    """Return the slopes near which χ² can change quickly, for data whose ranges are 1."""
    has_x_error = x_variances > 0
    ratios = np.sqrt(y_variances[has_x_error] / x_variances[has_x_error])
    exponents = np.log10([1.0, ratios.min(initial=1.0), ratios.max(initial=1.0)]).clip(-6, 6)
    return np.asarray(10.0 ** np.arange(round(exponents.min()), round(exponents.max()) + 1))
