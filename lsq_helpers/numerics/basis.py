"""Centered, scaled basis functions that reduce the design matrix's condition number.

The powers of a timestamp are huge and nearly parallel, and computing with them loses digits. So a
fit is computed in a working basis that spans the same curves, and its coefficients are converted
to the user's basis at the end.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .double_double import Pair, add_pairs, multiply_pairs, subtract_pairs
from .validation import EPSILON, Array, require_distinct_x

_COEFFICIENT_LETTERS = "abcdefghijklmnopqrstuvw"


class Basis(ABC):
    """What a fit needs in order to evaluate its curve and the curve's uncertainty."""

    size: int
    has_constant = False  # whether one of the functions is known to be constant

    @property
    def coefficient_names(self) -> tuple[str, ...]:
        """a, b, c and so on, or a1, a2, ... if the letters before x are too few."""
        if self.size <= len(_COEFFICIENT_LETTERS):
            return tuple(_COEFFICIENT_LETTERS[: self.size])
        return tuple(f"a{index + 1}" for index in range(self.size))

    @abstractmethod
    def evaluate_curve(self, x: Array, working_coefficients: ArrayLike) -> tuple[Array, Array]:
        """Return the curve at x, and its derivative by each working coefficient as a row."""

    @abstractmethod
    def make_conversion_matrix(self, number_type: type = float) -> NDArray[Any]:
        """Return the matrix that maps working coefficients to the user's coefficients."""


class LinearBasis(Basis):
    """A basis whose curve is a linear combination of its functions."""

    def evaluate_curve(self, x: Array, working_coefficients: ArrayLike) -> tuple[Array, Array]:
        rows = self.compute_rows(self.compute_samples(x))
        return np.asarray(working_coefficients) @ rows, rows

    def compute_samples(self, x: Array) -> Array:
        """Return the input of `compute_rows`, with the points along its last axis."""
        return x

    @abstractmethod
    def compute_rows(self, samples: Array) -> Array:
        """Return one row for each working function, with one column for each point."""

    @abstractmethod
    def compute_precise_rows(self, samples: Array) -> list[Pair]:
        """Return the rows of `compute_rows` in double-double precision."""

    def evaluate_precisely(self, samples: Array, coefficients: list[Pair]) -> Pair:
        """Return the curve in double-double precision."""
        rows = self.compute_precise_rows(samples)
        return reduce(add_pairs, map(multiply_pairs, rows, coefficients, strict=True))


@dataclass
class PolynomialBasis(LinearBasis):
    """The Chebyshev polynomials 1, t, 2t² − 1, ... in t = (x − center) · scale."""

    size: int
    center: float
    scale: float = 1.0
    has_constant = True

    def compute_rows(self, samples: Array) -> Array:
        rows = np.empty((self.size, len(samples)))
        rows[0] = 1.0
        rows[1:2] = (samples - self.center) * self.scale
        for k in range(2, self.size):
            np.subtract(2 * rows[1] * rows[k - 1], rows[k - 2], out=rows[k])
        return rows

    def compute_precise_rows(self, samples: Array) -> list[Pair]:
        t = self._scale_precisely(samples)
        twice_t = (2 * t[0], 2 * t[1])
        rows: list[Pair] = [(1.0, 0.0), t]
        for _ in range(2, self.size):
            rows.append(subtract_pairs(multiply_pairs(twice_t, rows[-1]), rows[-2]))
        return rows[: self.size]

    def evaluate_precisely(self, samples: Array, coefficients: list[Pair]) -> Pair:
        """Use Clenshaw's recurrence, which needs half the products that the rows do."""
        t = self._scale_precisely(samples)
        twice_t = (2 * t[0], 2 * t[1])
        total: Pair = coefficients[-1]
        previous: Pair = (0.0, 0.0)
        for k in reversed(range(self.size - 1)):
            product = multiply_pairs(twice_t if k else t, total)
            total, previous = add_pairs(product, subtract_pairs(coefficients[k], previous)), total
        return total

    def _scale_precisely(self, x: Array) -> Pair:
        return multiply_pairs(add_pairs((x, 0.0), (-self.center, 0.0)), (self.scale, 0.0))

    def make_conversion_matrix(self, number_type: type = float) -> NDArray[Any]:
        """Column k is working function k in powers of x, highest first."""
        scale = number_type(self.scale)
        shift = -scale * number_type(self.center)
        matrix: NDArray[Any] = np.zeros((self.size, self.size), dtype=number_type)
        matrix[-1, 0] = number_type(1)
        if self.size > 1:
            matrix[-2, 1], matrix[-1, 1] = scale, shift
        for k in range(2, self.size):
            matrix[:, k] = 2 * shift * matrix[:, k - 1] - matrix[:, k - 2]
            matrix[:-1, k] += 2 * scale * matrix[1:, k - 1]
        return matrix


def make_polynomial_basis(x: Array, degree: int) -> PolynomialBasis:
    """Return the basis that maps the range of x to [−1, 1], if x can determine the polynomial."""
    min_x, max_x = float(x.min()), float(x.max())
    if min_x == max_x or len(x) <= degree:
        require_distinct_x(x, degree)
    if degree and max_x - min_x <= 8 * EPSILON * abs(max_x):
        raise ValueError(
            f"Apart from rounding, all x are equal (to {max_x:g}), so they determine no slope. "
            "Measure at more x. If the differences are real, subtract a typical value from x."
        )
    half_range = max_x / 2 - min_x / 2
    return PolynomialBasis(degree + 1, min_x / 2 + max_x / 2, 1 / (half_range or 1))
