"""Confidence intervals from standard errors. Live figures use these, so SciPy is not imported."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from .validation import Array

MAX_SERIES_DEGREES_OF_FREEDOM = 2000  # beyond this, the asymptotic expansion has 12 digits


def compute_critical_value(confidence_level: float, degrees_of_freedom: float) -> float:
    """Return an interval's half-width in standard errors: Student's t, or normal if infinite."""
    if not isinstance(confidence_level, int | float | np.floating) or not 0 < confidence_level < 1:
        raise ValueError(
            f"level must be between 0 and 1, such as 0.99, but it is {confidence_level!r}."
        )
    if degrees_of_freedom == 0:
        return math.nan
    if degrees_of_freedom <= MAX_SERIES_DEGREES_OF_FREEDOM:
        return _invert_t_probability(float(confidence_level), int(degrees_of_freedom))
    # Fisher's expansion of t in powers of 1 / degrees_of_freedom, about the normal value z.
    z = -NormalDist().inv_cdf((1 - float(confidence_level)) / 2)
    terms = [
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (z**3 + z) / 4,
        z,
    ]
    return float(np.polyval(terms, 1 / degrees_of_freedom))


def make_intervals(centers: Array, half_widths: Array) -> Array:
    """Return the intervals, with (low, high) along a new last axis."""
    return np.stack([centers - half_widths, centers + half_widths], axis=-1)


@lru_cache(maxsize=1024)
def _invert_t_probability(probability: float, degrees_of_freedom: int) -> float:
    """Solve P(|T| < t) = probability, by bisection on the angle atan(t / √degrees_of_freedom).

    For integer degrees of freedom, P is a finite series in the powers of the angle's cosine.
    """
    is_odd = degrees_of_freedom % 2 == 1
    powers = np.arange(degrees_of_freedom % 2, degrees_of_freedom - 1, 2)
    coefficients = np.cumprod(np.where(powers < 2, 1, (powers - 1) / np.maximum(powers, 1)))
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        angle = (low + high) / 2
        series = math.sin(angle) * (coefficients @ math.cos(angle) ** powers)
        actual = (angle + series) * 2 / math.pi if is_odd else series
        low, high = (angle, high) if actual < probability else (low, angle)
    return math.sqrt(degrees_of_freedom) * math.tan(angle)
