"""Means, deviations and norms that stay accurate far from zero and in extreme units."""

from fractions import Fraction

import numpy as np

from .double_double import sum_pairs
from .validation import Array, require_no_overflow


def sum_precisely(values: Array) -> Fraction:
    """Return the sum of `values` to about 32 digits."""
    high, low = map(require_no_overflow, sum_pairs((values, 0.0)))
    return Fraction(high) + Fraction(low)


def subtract_mean(values: Array) -> Array:
    """Return the deviations of `values` from their mean."""
    deviations = values - values.mean()
    deviations -= deviations.mean()  # far from zero the first mean has a rounding error
    return deviations


def compute_norm(vector: Array) -> float:
    """Return the Euclidean norm, even where the squares would overflow or underflow."""
    max_value = float(np.abs(vector).max())
    return max_value * float(np.linalg.norm(vector / max_value)) if max_value else 0.0
