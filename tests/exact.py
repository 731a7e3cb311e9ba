"""Least squares in exact rational arithmetic: the reference for floating-point results."""

from fractions import Fraction

import numpy as np


def solve_exactly(columns, y, sigma=None):
    """Solve the normal equations for these columns of the design matrix, with no rounding."""
    weights = [1] * len(y) if sigma is None else [1 / Fraction(s) ** 2 for s in sigma]
    vectors = [[Fraction(value) for value in vector] for vector in [*columns, y]]
    rows = [
        [sum(w * p * q for w, p, q in zip(weights, u, v, strict=True)) for v in vectors]
        for u in vectors[:-1]
    ]
    for k in range(len(rows)):
        pivot = [entry / rows[k][k] for entry in rows[k]]
        rows = [[e - row[k] * p for e, p in zip(row, pivot, strict=True)] for row in rows]
        rows[k] = pivot
    return np.array([float(row[-1]) for row in rows])


def solve_polynomial_exactly(x, y, degree, sigma=None):
    return solve_exactly([[Fraction(v) ** k for v in x] for k in range(degree, -1, -1)], y, sigma)
