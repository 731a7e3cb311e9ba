"""Fits to points whose x is uncertain too, as lesson 16 derives them.

An error in x moves a point off a curve of slope a just as an error a times as large in y would.
So a residual has the effective variance σ² + a²σₓ², and the fit minimizes χ² = Σ r² / (σ² + a²σₓ²).
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lsq_helpers.numerics.curves import estimate_slopes
from lsq_helpers.numerics.slope_search import find_best_slope, make_slope_scales
from lsq_helpers.numerics.validation import Array

from .least_squares_fit import LeastSquaresFit

MAX_ITERATIONS = 500

Fitter = Callable[[Array, Array, Array], LeastSquaresFit]  # of x, y and sigma


def fit_york_line(refit: Fitter, fit: LeastSquaresFit, sigma_x: Array) -> LeastSquaresFit:
    """Return York's line: the slope with the least χ², where each slope has its best intercept."""
    x, y, sigma = fit.x, fit.y, _get_sigma(fit)
    # Units in which the data and the error bars are near 1 keep the squares in range.
    x_unit, y_unit = float(np.ptp(x)), float(np.ptp(y) + sigma.min())
    u, v = (x - x[0]) / x_unit, (y - y[0]) / y_unit
    u_variance, v_variance = (sigma_x / x_unit) ** 2, (sigma / y_unit) ** 2

    def adjust_points(slope: float) -> tuple[Array, Array, Array]:
        """Return the weights, the residuals, and the most likely error in each x."""
        weights = 1 / (v_variance + slope**2 * u_variance)
        heights = v - slope * u
        residuals = heights - weights @ heights / weights.sum()
        return weights, residuals, slope * u_variance * weights * residuals

    def compute_error(slope: float) -> tuple[float, float]:
        weights, residuals, shifts = adjust_points(slope)
        weighted = weights * residuals
        return weighted @ residuals, -2 * weighted @ (u + shifts)  # χ² and its derivative

    slope = find_best_slope(compute_error, make_slope_scales(u_variance, v_variance))
    shifts = adjust_points(slope)[2] * x_unit
    slope *= y_unit / x_unit
    adjusted_fit = refit(x + shifts, y + slope * shifts, np.hypot(sigma, slope * sigma_x))
    return _restore_points(adjusted_fit, x, y, sigma, sigma_x)


def fit_adjusted_points(refit: Fitter, fit: LeastSquaresFit, sigma_x: Array) -> LeastSquaresFit:
    """Move each point along the curve's tangent to its most likely x, refit, and repeat."""
    x, y, sigma, shifts = fit.x, fit.y, _get_sigma(fit), np.zeros(len(fit.x))
    for _ in range(MAX_ITERATIONS):
        slopes = estimate_slopes(fit, x + shifts, x)
        effective_sigma = np.hypot(sigma, slopes * sigma_x)
        if not effective_sigma.min() > 1e-12 * effective_sigma.max():  # flat, where y is exact
            break
        residuals = y + slopes * shifts - fit(x + shifts)
        change = slopes * residuals * (sigma_x / effective_sigma) ** 2 - shifts
        # Near a crest the tangent is nearly flat, and an unlimited move would overshoot.
        max_change = np.maximum(sigma_x, np.abs(shifts)) / 2
        shifts += np.clip(change, -max_change, max_change)
        try:
            previous, fit = fit, refit(x + shifts, y + slopes * shifts, effective_sigma)
        except ValueError:  # the measured points were fitted, so the shifts are the cause
            break
        coefficient_change = np.abs(fit.coefficients - previous.coefficients) / fit.standard_errors
        if coefficient_change.max() < 1e-5 and (np.abs(change) <= 1e-4 * sigma_x).all():
            return _restore_points(fit, x, y, sigma, sigma_x)
    cause = "the curve bends too much within sigma_x. Check sigma_x"
    if not sigma.any():
        cause = "without sigma, y is exact, and the curve must slope through each y. Pass sigma"
    raise ValueError(f"The fit did not converge: {cause}.")


def _get_sigma(fit: LeastSquaresFit) -> Array:
    """Return the standard deviations of y, which are 0 if only x has error bars."""
    return np.zeros(len(fit.y)) if fit.sigma is None else fit.sigma


def _restore_points(
    fit: LeastSquaresFit, x: Array, y: Array, sigma: Array, sigma_x: Array
) -> LeastSquaresFit:
    """Return the curve and errors of a fit to adjusted points, with the measured points."""
    result = LeastSquaresFit(replace(fit.solution, x=x, y=y, residuals=y - fit(x)))
    result.sigma, result.sigma_x = sigma, sigma_x
    result.r_squared_is_centred = fit.r_squared_is_centred
    return result
