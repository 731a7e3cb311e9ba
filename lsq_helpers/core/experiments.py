"""Repeat an experiment many times, and fit a line to every repetition at once, as in lesson 6."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.numerics.centering import solve_rows
from lsq_helpers.numerics.intervals import compute_critical_value, make_intervals
from lsq_helpers.numerics.validation import Array, validate_array, validate_count, validate_vector

from .line import fit_line


def simulate(
    x: ArrayLike, a: float, b: float, noise: ArrayLike, repeats: int, seed: int = 0
) -> Array:
    """Return y = ax + b plus normal noise, with one row for each of `repeats` experiments.

    Parameters
    ----------
    noise : float or array_like
        The standard deviation: one number, or one for each x.
    seed : int
        The same seed gives the same numbers, in every release of NumPy.

    Examples
    --------
    >>> lsq.simulate([1, 2, 3], a=5, b=0, noise=1, repeats=2).round(1).tolist()
    [[6.8, 10.4, 16.0], [7.2, 11.9, 14.0]]
    """
    x, noise = validate_vector(x, "x"), validate_array(noise, "noise")
    if noise.min() < 0 or noise.shape not in ((), x.shape):
        raise ValueError(f"noise must be 0 or more, once or for each x, but it is {noise}.")
    shape = (validate_count(repeats, "repeats", minimum=1), len(x))
    ys = np.random.RandomState(seed).normal(0, noise, shape)
    ys += validate_array(a, "a") * x + validate_array(b, "b")
    return ys


@dataclass(frozen=True, eq=False, repr=False)
class LineFits:
    """Many least-squares lines. Each array has one element, or row, for each experiment."""

    a: Array
    b: Array
    error: Array
    noise: Array
    standard_errors: Array
    degrees_of_freedom: int

    def intervals(self, level: float = 0.95) -> Array:
        """Return confidence intervals indexed by experiment, coefficient and (low, high)."""
        half_widths = compute_critical_value(level, self.degrees_of_freedom) * self.standard_errors
        return make_intervals(np.column_stack([self.a, self.b]), half_widths)

    def __repr__(self) -> str:
        return f"{len(self.a)} least-squares lines"


def fit_lines(x: ArrayLike, ys: ArrayLike) -> LineFits:
    """Fit y = ax + b to each row of `ys`, all measured at the same `x`.

    Examples
    --------
    >>> lsq.fit_lines([0, 1, 2], [[1, 3, 5], [0, 1, 8]]).a.round(6).tolist()
    [2.0, 4.0]
    """
    template = fit_line(x, x, sigma=1)  # the matrix M depends only on x, so all rows share it
    a, b, error = solve_rows(template.solution, ys)
    noise = np.sqrt(error / (template.degrees_of_freedom or math.nan))
    standard_errors = np.outer(template.standard_errors, noise).T
    return LineFits(a, b, error, noise, standard_errors, template.degrees_of_freedom)
