"""The line with the least sum of absolute errors, equation (3.21), as in lesson 7.

Some best line passes through two data points. The best line through one given point has a weighted
median as its slope, and meets a second point. So rotate the line about one point after another,
until no rotation lowers the error. The idea is Edgeworth's.
"""

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.numerics.basis import PolynomialBasis
from lsq_helpers.numerics.solution import Solution
from lsq_helpers.numerics.validation import EPSILON, Array, require_no_overflow

from .fit import Fit
from .line import fit_line


@np.errstate(all="ignore")  # overflow is detected in the results
def fit_line_absolute(x: ArrayLike, y: ArrayLike) -> Fit:
    """Return a line through the points (x, y) that minimizes (3.21) exactly. Others may tie.

    Examples
    --------
    >>> lsq.fit_line_absolute([0, 1, 2, 3, 4], [1, 3, 5, 7, 40]).equation
    'y = 2x + 1'
    """
    initial_fit = fit_line(x, y)
    x, y = initial_fit.x, initial_fit.y
    pivot = int(np.abs(initial_fit.residuals).argmin())
    is_untried = np.ones(len(x), dtype=bool)
    while True:
        is_untried[pivot] = False
        dx, dy = x - x[pivot], y - y[pivot]
        slope = _find_median_slope(dx, dy)
        residuals = dy - slope * dx
        residuals[np.abs(residuals) <= 8 * EPSILON * np.abs(dy)] = 0.0

        candidates = np.flatnonzero(residuals == 0)  # the points on the line
        candidates = candidates[dx[candidates].argsort()]
        rates = _compute_descent_rates(dx, np.sign(residuals), dx[candidates])
        rates *= is_untried[candidates]
        if not (rates > 0).any():
            break
        pivot = int(candidates[rates.argmax()])

    coefficients = np.array([slope, require_no_overflow(y[pivot] - slope * x[pivot])])
    basis = PolynomialBasis(2, center=float(x[pivot]))
    solution = Solution(basis, (y[pivot], slope), coefficients, x, y, residuals)
    return Fit(solution, error=require_no_overflow(np.abs(residuals).sum()))


def _find_median_slope(dx: Array, dy: Array) -> float:
    """Minimize Σ |dy − a·dx| = Σ |dx| · |dy/dx − a|: a median of the slopes, weighted by |dx|."""
    slopes = dy / dx  # undefined where dx is 0, but there the weight is 0 too
    order = np.where(dx == 0, np.inf, slopes).argsort()
    cumulative_weights = np.abs(dx)[order].cumsum()
    median_index = order[cumulative_weights.searchsorted(cumulative_weights[-1] / 2)]
    return float(slopes[median_index]) + 0.0  # turns -0.0 into 0.0


def _compute_descent_rates(x: Array, residual_signs: Array, pivots: Array) -> Array:
    """Return how fast the error falls as the line rotates about each of the sorted `pivots`.

    The points off the line lower it, in the better direction. The other points on the line each
    raise it, by their distance from the pivot.
    """
    decrease = np.abs(residual_signs @ x - residual_signs.sum() * pivots)
    cumulative_sums = pivots.cumsum()
    left_minus_right_count = 2 * np.arange(1, len(pivots) + 1) - len(pivots)
    increase = left_minus_right_count * pivots - 2 * cumulative_sums + cumulative_sums[-1]
    return np.asarray(decrease - increase)
