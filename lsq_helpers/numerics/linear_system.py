"""The passes over the data that a linear least-squares solver makes."""

from typing import Any

import numpy as np

from .basis import LinearBasis
from .double_double import (
    Pair,
    add_pairs,
    multiply_pairs,
    normalize_pair,
    subtract_pairs,
    sum_pairs,
)
from .function_basis import FunctionBasis
from .validation import EPSILON, Array

BLOCK_SIZE = 10_000  # this many points stay in the processor's cache


class RankDeficiencyError(Exception):
    """At the data, the function at `index` is a linear combination of those before it."""

    def __init__(self, index: int) -> None:
        self.index = index


class LinearSystem:
    """One equation for each point. `weights`, proportional to 1/σ, multiply the equations."""

    def __init__(self, basis: LinearBasis, x: Array, y: Array, weights: Array | None) -> None:
        self.basis, self.samples, self.y, self.weights = basis, basis.compute_samples(x), y, weights
        self.residuals = np.empty(len(y))
        slices = [slice(start, start + BLOCK_SIZE) for start in range(0, len(y), BLOCK_SIZE)]
        self.blocks = [(block, basis.compute_rows(self.samples[..., block])) for block in slices]

    def compute_r_factor(self) -> Array:
        """Return R of the QR factorization of the design matrix, with y as a last column."""
        factors = []
        for block, rows in self.blocks:
            augmented = np.concatenate([rows, self.y[None, block]])
            if self.weights is not None:
                augmented *= self.weights[block]
            factors.append(np.linalg.qr(augmented.T, mode="r"))
        r_factor: Any = factors[0]
        if len(factors) > 1:
            r_factor = np.linalg.qr(np.vstack(factors), mode="r")
        if len(r_factor) == self.basis.size:  # as many points as functions, so no residual
            r_factor = np.vstack([r_factor, np.zeros(self.basis.size + 1)])
        return np.asarray(r_factor)

    def invert_r_factor(self, r_factor: Array) -> tuple[Array, float]:
        """Return the inverse of R and its condition number, if the functions are independent."""
        basis = self.basis
        column_norms = np.sqrt(np.vecdot(r_factor.T, r_factor.T))
        rank_tolerance = column_norms * (EPSILON * min(max(len(self.y), 100), BLOCK_SIZE))
        if isinstance(basis, FunctionBasis) and basis.constant_index is not None:
            # The functions' values were rounded before they were centered.
            offsets = np.abs(basis.centers) * basis.scales
            rank_tolerance += 10 * EPSILON * column_norms[basis.constant_index] * offsets
        _require_independence(np.abs(r_factor.diagonal()) > rank_tolerance)

        inverse: Any = np.linalg.inv(r_factor)
        magnitudes = np.abs(inverse)
        relative_errors = rank_tolerance @ magnitudes
        if isinstance(basis, FunctionBasis):
            # Functions that are nearly dependent, or nearly constant, may differ only by rounding.
            is_ill_conditioned = relative_errors.max() > 1e-10 or basis.scales.max() > 1e5
            if is_ill_conditioned:  # require three correct digits
                sensitivity = basis.estimate_rounding_sensitivity(self.weights)
                relative_errors += 1000 * sensitivity @ magnitudes
        _require_independence(relative_errors < 1)
        return inverse, float((column_norms @ magnitudes).max())

    def compute_gradient(self, coefficients: Array) -> Array:
        """Update `residuals`, and return the left sides of the normal equations (3.13)."""
        gradient = np.zeros(len(coefficients))
        for block, rows in self.blocks:
            residuals = np.subtract(self.y[block], coefficients @ rows, out=self.residuals[block])
            if self.weights is not None:
                residuals = residuals * self.weights[block] ** 2
            gradient += rows @ residuals
        return gradient

    def compute_precise_gradient(self, coefficients: Pair, *, is_noise_free: bool) -> Array:
        """Do the work of `compute_gradient` in double-double precision.

        If the residuals are only rounding error, their products need no extra precision.
        """
        gradient: Pair = (0.0, 0.0)
        for block, float_rows in self.blocks:
            samples = self.samples[..., block]
            curve = self.basis.evaluate_precisely(samples, list(zip(*coefficients, strict=True)))
            residuals = normalize_pair(subtract_pairs((self.y[block], 0.0), curve))
            self.residuals[block] = residuals[0]
            if self.weights is not None:
                residuals = multiply_pairs(residuals, (self.weights[block] ** 2, 0.0))
            if is_noise_free:
                high, low = float_rows @ residuals[0], 0.0
            else:
                rows = self.basis.compute_precise_rows(samples)
                sums = [sum_pairs(multiply_pairs(row, residuals)) for row in rows]
                high, low = np.transpose(sums)
            gradient = add_pairs(gradient, (high, low))
        return np.asarray(gradient[0] + gradient[1])

    def update_residuals(self, correction: Array) -> None:
        """Account for a last correction to the coefficients."""
        for block, rows in self.blocks:
            self.residuals[block] -= correction @ rows


def _require_independence(is_independent: Any) -> None:
    if not is_independent.all():
        raise RankDeficiencyError(int(is_independent.argmin()))
