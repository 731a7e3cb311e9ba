"""The paper's summaries of data, and its two measures of how badly a line fits."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.numerics.moments import compute_norm, subtract_mean, sum_precisely
from lsq_helpers.numerics.validation import (
    Array,
    require_no_overflow,
    validate_array,
    validate_points,
    validate_vector,
)


def mean(x: ArrayLike) -> float:
    """Return the mean of the numbers `x`, equation (2.2).

    Examples
    --------
    >>> lsq.mean([10, 20, 30, 40, 50])
    30.0
    """
    values = validate_vector(x, "x")
    return float(sum_precisely(values) / len(values))


def variance(x: ArrayLike) -> float:
    """Return the variance of the numbers `x`, equation (2.3). It divides by N, as the paper does.

    Examples
    --------
    >>> lsq.variance([10, 20, 30, 40, 50])
    200.0
    """
    deviations = subtract_mean(validate_vector(x, "x"))
    return require_no_overflow(np.mean(deviations**2))


def standard_deviation(x: ArrayLike) -> float:
    """Return the square root of the variance of the numbers `x`, equation (2.4).

    Examples
    --------
    >>> lsq.standard_deviation([1, 1, 7, 7])
    3.0
    """
    deviations = subtract_mean(validate_vector(x, "x"))
    return require_no_overflow(compute_norm(deviations) / np.sqrt(len(deviations)))


def mean_absolute_deviation(x: ArrayLike) -> float:
    """Return the mean distance of the numbers `x` from their mean, equation (2.6).

    Examples
    --------
    >>> lsq.mean_absolute_deviation([10, 20, 30, 40, 50])
    12.0
    """
    deviations = subtract_mean(validate_vector(x, "x"))
    return require_no_overflow(np.mean(np.abs(deviations)))


def squared_error(a: ArrayLike, b: ArrayLike, x: ArrayLike, y: ArrayLike) -> Any:
    """Return E(a, b), the sum of the squared residuals from y = ax + b, equation (3.10).

    Parameters
    ----------
    a, b : float or array_like
        The slope and intercept. Arrays give an array, with one error for each line.
    x, y : array_like
        The points.

    Examples
    --------
    >>> lsq.squared_error(1, 1, x=[0, 1, 2], y=[1, 0, 5])
    8.0
    """
    return _sum_over_points(_compute_residuals(a, b, x, y) ** 2)


def absolute_error(a: ArrayLike, b: ArrayLike, x: ArrayLike, y: ArrayLike) -> Any:
    """Return the sum of the absolute residuals, (3.21). The parameters are as in `squared_error`.

    Examples
    --------
    >>> lsq.absolute_error(1, 1, x=[0, 1, 2], y=[1, 0, 5])
    4.0
    """
    return _sum_over_points(np.abs(_compute_residuals(a, b, x, y)))


def _compute_residuals(a: ArrayLike, b: ArrayLike, x: ArrayLike, y: ArrayLike) -> Array:
    x, y = validate_points(x, y)
    slopes, intercepts = validate_array(a, "a")[..., None], validate_array(b, "b")[..., None]
    return y - (slopes * x + intercepts)


def _sum_over_points(terms: Array) -> Any:
    return float(terms.sum()) if terms.ndim == 1 else terms.sum(axis=-1)
