"""Improve many candidate starts at once. Each row of `candidates` holds all the coefficients."""

import math

import numpy as np

from lsq_helpers.numerics.validation import Array

from .model import Model
from .solver import Points

MIN_RIDGE = 1e-9  # keeps the normal equations solvable when the rows are dependent


def solve_linear_part(
    model: Model, points: Points, candidates: Array, linear: list[int]
) -> tuple[Array, Array]:
    """Return the candidates with their best linear coefficients, and the error of each."""
    x, y, weights = points
    candidates[:, linear] = 0
    offsets = model.compute_batch(x, candidates)
    rows = np.empty((len(candidates), len(linear), len(x)))
    for row_index, index in enumerate(linear):
        candidates[:, index] = 1
        rows[:, row_index] = (model.compute_batch(x, candidates) - offsets) * weights
        candidates[:, index] = 0
    candidates[:, linear], errors = _solve_systems(rows, (y - offsets) * weights)
    return candidates, errors


def improve_candidates(
    model: Model,
    points: Points,
    candidates: Array,
    linear: list[int],
    nonlinear: list[int],
    step_count: int,
) -> tuple[Array, Array]:
    """Return the candidates after some Levenberg–Marquardt steps, and the error of each."""
    x, y, weights = points
    free = nonlinear + linear
    candidates, errors = solve_linear_part(model, points, candidates, linear)
    damping = np.full(len(candidates), 1e-2)
    for _ in range(step_count):
        values = model.compute_batch(x, candidates)
        rows = np.empty((len(candidates), len(free), len(x)))
        for row_index, index in enumerate(free):
            shifted = candidates.copy()
            steps = np.abs(candidates[:, index]) * (1.0 if index in linear else 1e-9) + 1e-100
            shifted[:, index] += steps
            rows[:, row_index] = (model.compute_batch(x, shifted) - values) / steps[:, None]
        changes, _ = _solve_systems(rows * weights, (y - values) * weights, damping)
        trials = candidates.copy()
        trials[:, free] += changes
        trials, trial_errors = solve_linear_part(model, points, trials, linear)
        is_better = trial_errors < errors
        candidates[is_better], errors[is_better] = trials[is_better], trial_errors[is_better]
        damping *= np.where(is_better, 0.1, 30)
    return candidates, errors


def _solve_systems(rows: Array, targets: Array, damping: Array | float = 0) -> tuple[Array, Array]:
    """Return the combination of each set of rows that is nearest its target, and its error."""
    scales = np.abs(rows).max(axis=2, keepdims=True)
    scales[scales == 0] = 1.0
    is_in_range = (scales > 1e-200) & (scales < 1e200)
    is_valid = np.isfinite(targets).all(axis=1) & is_in_range.all(axis=(1, 2))
    rows /= scales
    rows[~is_valid] = targets[~is_valid] = 0
    gram, identity = rows @ rows.mT, np.eye(rows.shape[1])
    gram += (MIN_RIDGE + gram * np.reshape(damping, (-1, 1, 1))) * identity
    solution = np.linalg.solve(gram, rows @ targets[:, :, None])
    residuals = targets - (solution.mT @ rows)[:, 0]
    errors = np.vecdot(residuals, residuals)
    return (solution / scales)[:, :, 0], np.where(is_valid & np.isfinite(errors), errors, math.inf)
