"""The least-squares line, as lessons 4 and 6 derive it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.numerics.centering import CenteredPoints
from lsq_helpers.numerics.validation import validate_error_bars

from .errors_in_x import fit_york_line
from .least_squares_fit import LeastSquaresFit
from .models import fit_polynomial


@np.errstate(all="ignore")  # is_well_scaled detects overflow and division by zero
def fit_line(
    x: ArrayLike, y: ArrayLike, sigma: ArrayLike | None = None, sigma_x: ArrayLike | None = None
) -> LeastSquaresFit:
    """Fit the line y = ax + b by least squares.

    Parameters
    ----------
    x, y : array_like
        The points.
    sigma : float or array_like, optional
        The known standard deviation of y: one number, or one for each point. It is not rescaled
        by the scatter. Without it, the noise is estimated from the residuals.
    sigma_x : float or array_like, optional
        The known standard deviation of x. The result is then York's line, as in lesson 16.
        If `sigma` is 0 or omitted, y is taken as exact.

    Returns
    -------
    LeastSquaresFit
        Its coefficients are (a, b).

    Examples
    --------
    >>> lsq.fit_line([0, 1, 2, 3], [1, 3, 4, 7])
    y = 1.9x + 0.9
    4 points; E = 0.7; R² = 0.96267; standard errors 0.26, 0.49
    """
    if sigma_x is not None:
        sigma, sigma_x = validate_error_bars(sigma, sigma_x, x, y)
        return fit_york_line(fit_line, fit_line(x, y, sigma), sigma_x)

    # Lesson 4: measure x and y from their means.
    points = CenteredPoints(x, y, sigma)
    variance = points.average_product(points.dx, points.dx)
    covariance = points.average_product(points.dx, points.dy)

    slope = covariance / variance
    intercept = points.y_mean - slope * points.x_mean
    residuals = points.compute_residuals(slope)  # dy - slope * dx
    mean_square = points.average_product(residuals, residuals)  # E / N

    if not points.is_well_scaled(variance, slope, mean_square):
        return fit_polynomial(x, y, 1, sigma)  # which rescales the data, or reports their fault

    # Lesson 6: mean_error is σ/√N. If σ is unknown, the fit puts its estimate s in its place.
    slope_error = points.mean_error / math.sqrt(variance)
    intercept_error = points.mean_error * math.sqrt(1 + points.x_mean**2 / variance)

    solution = points.make_solution([slope, intercept], [slope_error, intercept_error], mean_square)
    return LeastSquaresFit(solution)
