"""Models that are not linear in their coefficients, as in lesson 15.

Near any guess, the model is almost linear, with its derivatives as the functions of (1.1). Solving
those normal equations gives a better guess, and at the minimum they also give the standard errors.
"""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from lsq_helpers.numerics.nonlinear.arguments import make_model
from lsq_helpers.numerics.nonlinear.fitting import solve_nonlinear
from lsq_helpers.numerics.validation import (
    Array,
    validate_error_bars,
    validate_points,
    validate_sigma,
)

from .errors_in_x import fit_adjusted_points
from .least_squares_fit import LeastSquaresFit


def fit_curve(
    x: ArrayLike,
    y: ArrayLike,
    model: Any,
    start: Mapping[str, float] | None = None,
    sigma: ArrayLike | None = None,
    sigma_x: ArrayLike | None = None,
) -> LeastSquaresFit:
    """Fit any curve by least squares.

    Parameters
    ----------
    x, y, sigma, sigma_x
        As in `fit_line`.
    model : str, SymPy expression or callable
        A formula in x such as "A*exp(-x/tau) + c", which is parsed and never run as code, or a
        function such as `lambda x, A, tau: A * np.exp(-x / tau)`.
    start : dict, optional
        Initial values by name, in the order that the coefficients should have. Any others are
        searched for, and follow in order of appearance.

    Raises
    ------
    ValueError
        If the fit does not converge, or the data cannot separate the coefficients.

    Examples
    --------
    >>> fit = lsq.fit_curve([0, 1, 2, 3], [9, 5, 3, 2], "A * 2**(-x/T) + c")
    >>> fit.names, fit.equation
    (('A', 'T', 'c'), 'y = 8*2**(-x/1) + 1')
    """
    x_values, y_values = validate_points(x, y)
    curve, coefficients = make_model(model, start)

    def refit(x: Array, y: Array, sigma: Array | None) -> LeastSquaresFit:
        nonlocal coefficients  # each fit starts from the last
        solution = solve_nonlinear(curve, x, y, sigma, coefficients)
        coefficients = solution.coefficients
        return LeastSquaresFit(solution)

    if sigma_x is None:
        return refit(x_values, y_values, validate_sigma(sigma, x, y))
    sigma, sigma_x = validate_error_bars(sigma, sigma_x, x, y)
    return fit_adjusted_points(refit, refit(x_values, y_values, sigma), sigma_x)
