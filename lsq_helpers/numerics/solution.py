"""The result of a solver, in the working basis, from which a fit derives what it reports."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .basis import Basis, PolynomialBasis
from .moments import compute_norm
from .validation import Array


@dataclass(eq=False, slots=True)
class Solution:
    """A curve and the points that it was fitted to."""

    basis: Basis
    working_coefficients: ArrayLike
    coefficients: Array
    x: Array
    y: Array
    residuals: Array

    @property
    def is_line(self) -> bool:
        return isinstance(self.basis, PolynomialBasis) and self.basis.size == 2

    def evaluate_curve(self, x: Array) -> Array:
        return self.basis.evaluate_curve(x, self.working_coefficients)[0]


@dataclass(eq=False, slots=True)
class LeastSquaresSolution(Solution):
    """A solution with its uncertainty, for the given `sigma` or else for noise of size 1."""

    sigma: Array | None
    residual_norm: float  # √E, or √χ² with sigma
    covariance_factor: ArrayLike  # F, where F @ F.T is the working coefficients' covariance
    unit_errors: list[float]  # the standard errors of `coefficients`

    def compute_sensitivity(self) -> Array:
        """Column k is the coefficients' change when y moves by 1 along orthonormal row k."""
        return np.asarray(self.basis.make_conversion_matrix() @ np.asarray(self.covariance_factor))

    def compute_curve_sensitivity(self, x: Array) -> Array:
        """Row k is the curve's change at x when y moves by 1 along orthonormal row k."""
        rows = self.basis.evaluate_curve(x, self.working_coefficients)[1]
        return np.asarray(np.transpose(self.covariance_factor) @ rows)

    def compute_curve_errors(self, x: Array) -> Array:
        """Return the standard error of the curve at each x."""
        return np.asarray(np.hypot.reduce(np.abs(self.compute_curve_sensitivity(x))))

    def compute_orthonormal_rows(self) -> Array:
        """Return orthonormal rows that span the weighted design matrix's columns."""
        rows = self.compute_curve_sensitivity(self.x)
        return rows if self.sigma is None else rows / self.sigma

    def spans_constant(self) -> bool:
        """Return whether some combination of the basis functions is constant at the points."""
        if self.basis.has_constant:
            return True
        constant = np.ones(len(self.y)) if self.sigma is None else 1 / self.sigma
        remainder, rows = constant, self.compute_orthonormal_rows()
        for _ in range(3):  # each projection removes the rounding error of the last
            remainder = remainder - (rows @ remainder) @ rows
        return compute_norm(remainder) < 1e-12 * compute_norm(constant)

    def compute_y_norm(self, *, centered: bool) -> float:
        """Return the norm of y / sigma, with y measured from its weighted mean if `centered`."""
        sigma = np.ones(len(self.y)) if self.sigma is None else self.sigma
        y = self.y
        if centered:
            y = y - y[sigma.argmin()]
            y -= np.average(y, weights=(sigma.min() / sigma) ** 2)
        return compute_norm(y / sigma)
