"""The buffers, weights and range checks behind `fit_line` and `fit_lines`."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .basis import PolynomialBasis
from .conversion import convert_to_floats, require_resolved_integers
from .solution import LeastSquaresSolution
from .validation import OVERFLOW_MESSAGE, Array, convert_points, require_finite, validate_sigma

MIN_MOMENT, MAX_MOMENT = 1e-140, 1e140  # products of numbers in this range cannot overflow
BLOCK_SIZE = 30_000  # this many measurements stay in the processor's cache


class CenteredPoints:
    """Points measured from their means. With `sigma`, every mean is weighted by 1/sigma².

    Missing values and overflow are not reported here: they make `is_well_scaled` false.

    Attributes
    ----------
    dx, dy : ndarray
        The deviations from `x_mean` and `y_mean`.
    mean_error : float
        The standard error of `y_mean`, σ/√N. Without `sigma`, σ is 1.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, sigma: ArrayLike | None) -> None:
        self._x, self._y = x_values, y_values = convert_points(x, y)
        self._sigma = validate_sigma(sigma, x, y)
        origin_index, min_sigma = 0, 1.0
        self._weights, self._total_weight = None, float(len(x_values))
        if self._sigma is not None:
            origin_index = int(self._sigma.argmin())
            min_sigma = self._sigma.item(origin_index)
            self._weights = (min_sigma / self._sigma) ** 2
            self._total_weight = float(self._weights.sum())
        self.mean_error = min_sigma / math.sqrt(self._total_weight)

        # For many points, allocation costs more than the sums, so one buffer serves throughout.
        self._buffer = np.empty((3, len(x_values)))
        self.dx, self.dy = self._buffer[0], self._buffer[1]
        # Subtracting one of the points first keeps the means accurate for timestamps.
        self._x_origin, self._y_origin = x_values.item(origin_index), y_values.item(origin_index)
        self._x_offset = self._center_values(np.subtract(x_values, self._x_origin, self.dx))
        self._y_offset = self._center_values(np.subtract(y_values, self._y_origin, self.dy))
        self.x_mean = self._x_origin + self._x_offset
        self.y_mean = self._y_origin + self._y_offset

    def average_product(self, first: Array, second: Array) -> float:
        """Return the mean of `first * second`, as a NumPy float, which may be divided by 0."""
        weighted = first if self._weights is None else self._weights * first
        return weighted.dot(second) / self._total_weight  # type: ignore[no-any-return]

    def compute_residuals(self, slope: float) -> Array:
        """Return `dy - slope * dx`. This overwrites both arrays."""
        self.dy -= np.multiply(self.dx, slope, self.dx)
        return self.dy

    def is_well_scaled(self, variance: float, slope: float, mean_square: float) -> bool:
        """Return whether these moments are finite, in range, and more than rounding error."""
        min_variance = MIN_MOMENT + 2e-31 * self._x_origin * self._x_origin
        y_variance = slope * slope * variance + mean_square
        return min_variance < variance < MAX_MOMENT and MIN_MOMENT < y_variance < MAX_MOMENT

    def make_solution(
        self, coefficients: list[float], unit_errors: list[float], mean_square: float
    ) -> LeastSquaresSolution:
        """Store the line (slope, intercept) in a form that is accurate far from zero."""
        slope, slope_error = coefficients[0], unit_errors[0]
        origin_height = self._y_origin + (self._y_offset - slope * self._x_offset)
        x_copy, y_copy = self.dx, self._buffer[2]
        x_copy[...], y_copy[...] = self._x, self._y
        return LeastSquaresSolution(
            PolynomialBasis(2, self._x_origin),
            (origin_height, slope),
            np.array(coefficients),
            x_copy,
            y_copy,
            self.dy,
            self._sigma,
            math.sqrt(mean_square) / self.mean_error,
            # The errors of the slope and of the height at the mean of x are independent.
            ((self.mean_error, -self._x_offset * slope_error), (0.0, slope_error)),
            unit_errors,
        )

    def _center_values(self, values: Array) -> float:
        """Subtract the mean from `values` in place, and return it."""
        weighted = values if self._weights is None else self._weights * values
        mean = float(np.add.reduce(weighted)) / self._total_weight
        values -= mean
        return mean


@np.errstate(all="ignore")  # NaN and overflow are detected in the results
def solve_rows(template: LeastSquaresSolution, ys: ArrayLike) -> tuple[Array, Array, Array]:
    """Return the slope, intercept and error E for each row of `ys`, at the x of a fitted line."""
    rows, point_count = convert_to_floats(ys, "ys"), len(template.x)
    if rows.ndim != 2 or rows.shape[1] != point_count:
        raise ValueError(
            f"ys must have one row of {point_count} values for each experiment, "
            f"but its shape is {rows.shape}."
        )
    require_resolved_integers(ys, rows[0], "ys")
    directions = template.compute_orthonormal_rows()
    projections, errors = np.empty((len(rows), 2)), np.empty(len(rows))
    rows_per_block = BLOCK_SIZE // point_count + 1
    for start in range(0, len(rows), rows_per_block):
        block = slice(start, start + rows_per_block)
        residuals = rows[block] - rows[block, :1]
        residuals -= np.matmul(residuals, directions.T, out=projections[block]) @ directions
        np.vecdot(residuals, residuals, out=errors[block])
    if not errors.max() < math.inf or 0 < np.abs(projections).max() < 1e-130:
        require_finite(rows, "ys")
        raise ValueError(OVERFLOW_MESSAGE)
    slopes, intercepts = template.compute_sensitivity() @ projections.T
    return slopes, intercepts + rows[:, 0], errors
