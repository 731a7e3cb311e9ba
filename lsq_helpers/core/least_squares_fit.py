"""The uncertainty of a least-squares fit, as lesson 6 derives it."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.formatting.equations import format_standard_errors
from lsq_helpers.formatting.numbers import format_number
from lsq_helpers.numerics.curves import differentiate_formula, invert_curve
from lsq_helpers.numerics.intervals import compute_critical_value, make_intervals
from lsq_helpers.numerics.solution import LeastSquaresSolution
from lsq_helpers.numerics.validation import (
    Array,
    restore_shape,
    validate_array,
    validate_new_x,
    validate_reading_sigma,
)

from .fit import Fit


class LeastSquaresFit(Fit):
    """A `Fit` with error estimates, which assume independent noise about a curve of this form.

    Attributes
    ----------
    degrees_of_freedom : int
        N − K, for N points and K coefficients.
    noise : float
        The estimate s = √(error / (N − K)). With `sigma` it should be near 1.
    effective_sigma : ndarray or None
        The standard deviation of each residual: `sigma`, combined with any `sigma_x`.
    """

    solution: LeastSquaresSolution

    def __init__(self, solution: LeastSquaresSolution) -> None:
        super().__init__(solution, error=solution.residual_norm * solution.residual_norm)
        self.sigma = self.effective_sigma = solution.sigma
        self.degrees_of_freedom = len(self.y) - len(self.coefficients)
        self.noise = solution.residual_norm / math.sqrt(self.degrees_of_freedom or math.nan)
        # The solution's errors are for noise of size 1, or for sigma, which is never rescaled.
        self._error_scale = self.noise if self.sigma is None else 1.0

    @property
    def standard_errors(self) -> Array:
        """The standard deviation of each coefficient over repeated experiments."""
        return np.array([self._error_scale * error for error in self.solution.unit_errors])

    @property
    def covariance(self) -> Array:
        """The coefficients' covariance matrix: s²M⁻¹, or M⁻¹ weighted by `sigma`."""
        factor = self._error_scale * self.solution.compute_sensitivity()
        return np.asarray(factor @ factor.T)

    @cached_property
    def r_squared_is_centred(self) -> bool:
        """Whether the model includes a constant. If not, R² measures y from 0, not its mean."""
        return self.solution.spans_constant()

    @property
    def r_squared(self) -> float:
        """The fraction of the variation in y that the curve explains; NaN if y is constant."""
        y_norm = self.solution.compute_y_norm(centered=self.r_squared_is_centred)
        return max(0.0, 1 - (self.solution.residual_norm / y_norm) ** 2) if y_norm else math.nan

    @property
    def is_exact(self) -> bool:
        """Whether the residuals are only rounding error."""
        return bool(np.abs(self.residuals).max() <= 1e-14 * (np.ptp(self.y) or abs(self.y[0])))

    @property
    def quoted_errors(self) -> Array:
        """The standard errors as printed: zeros if they measure only rounding error."""
        return self.standard_errors * (0 if self.sigma is None and self.is_exact else 1)

    def intervals(self, level: float = 0.95) -> Array:
        """Return a row (low, high) for each coefficient: its confidence interval at `level`.

        Examples
        --------
        >>> lsq.fit_line(*lsq.spring()).intervals(0.99).round(2).tolist()
        [[4.82, 5.17], [-2.38, 3.33]]
        """
        half_widths = self._compute_critical_value(level) * self.standard_errors
        return make_intervals(self.coefficients, half_widths)

    def band(self, new_x: ArrayLike, level: float = 0.95, prediction: bool = False) -> Any:
        """Return (low, high) at each of `new_x`: the confidence band for the true curve.

        With `prediction`, the band is for a new measurement. That needs one common sigma, or none.

        Examples
        --------
        >>> np.round(lsq.fit_line(*lsq.spring()).band(10), 1).tolist()
        [49.4, 51.4]
        """
        points, shape = validate_new_x(new_x, self.x)
        errors = self._error_scale * self.solution.compute_curve_errors(points)
        if prediction:
            errors = np.hypot(errors, self._get_reading_sigma("Use prediction=False."))
        curve = self.solution.evaluate_curve(points)
        half_widths = self._compute_critical_value(level) * errors
        return restore_shape(curve - half_widths, shape), restore_shape(curve + half_widths, shape)

    def propagate_error(self, formula: Any) -> tuple[float, float]:
        """Return the value and standard error of a `formula` in the coefficients' `names`.

        The variance is gᵀCg, for the formula's gradient g and the covariance C, as in lesson 15.

        Examples
        --------
        >>> np.round(lsq.fit_line(*lsq.spring()).propagate_error("-b/a"), 2).tolist()
        [-0.1, 0.22]
        """
        value, gradient = differentiate_formula(formula, self.names, self.coefficients)
        return value, self._error_scale * math.hypot(
            *gradient @ self.solution.compute_sensitivity()
        )

    def predict_x(self, y: ArrayLike, sigma: ArrayLike | None = None) -> tuple[Any, Any]:
        """Read a calibration backwards: return the x of each new reading `y`, and its error.

        The standard error includes the curve's uncertainty and the reading's standard deviation
        `sigma`, which by default is that of the fitted points. Pass 0 for an exact y.

        Examples
        --------
        >>> np.round(lsq.fit_line(*lsq.spring()).predict_x(50), 2).tolist()
        [9.92, 0.78]
        """
        if sigma is None:
            sigma = self._get_reading_sigma("Pass it to predict_x as sigma.")
        else:
            sigma = validate_reading_sigma(sigma, y)
        readings = validate_array(y, "y")
        x, slopes = invert_curve(self.solution, readings.ravel(), self._error_scale)
        curve_errors = self.solution.compute_curve_errors(validate_new_x(x, self.x)[0])
        errors = np.hypot(self._error_scale * curve_errors, sigma) / np.abs(slopes)
        return restore_shape(x, readings.shape), restore_shape(errors, readings.shape)

    def _compute_critical_value(self, level: float) -> float:
        """Use Student's t if the noise was estimated, and the normal distribution if known."""
        degrees_of_freedom = self.degrees_of_freedom if self.sigma is None else math.inf
        return compute_critical_value(level, degrees_of_freedom)

    def _get_reading_sigma(self, remedy: str) -> float:
        if self.sigma is not None and np.ptp(self.sigma):
            raise ValueError(
                f"The sigma of the new measurement is unknown, as each point has its own. {remedy}"
            )
        return self.noise if self.sigma is None else float(self.sigma[0])

    def _format_summary(self) -> str:
        # The error of an exact fit is rounding, and would print differently on each machine.
        error = format_number(0 if self.is_exact else self.error)
        error_name = "E" if self.sigma is None else "χ²"
        r_squared = format_number(round(self.r_squared, 12))
        r_squared_name = "R²" if self.r_squared_is_centred else "uncentred R²"
        errors = format_standard_errors(self.solution, self.quoted_errors)
        quality = f"{error_name} = {error}; {r_squared_name} = {r_squared}"
        return f"{len(self.y)} points; {quality}; {errors}"
