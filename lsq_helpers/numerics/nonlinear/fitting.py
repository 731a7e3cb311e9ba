"""Fit a nonlinear model: choose a start, minimize, and verify that the result is a minimum."""

import math
from contextlib import suppress

import numpy as np

from lsq_helpers.numerics.solution import LeastSquaresSolution
from lsq_helpers.numerics.validation import Array

from .model import Model
from .search import StartSearch, choose_conventional_signs
from .solver import (
    Linearization,
    Points,
    compute_error,
    is_converged,
    linearize_model,
    make_solution,
    minimize_error,
    refine_coefficients,
)

SUBSAMPLE_SIZE = 2000  # with many more points, the first iterations use only this many
MAX_COARSE_EVALUATIONS = 300
SEARCH_EVALUATIONS = 100  # for each candidate start
MAX_RESTART_ROUNDS = 6


@np.errstate(all="ignore")  # undefined values are detected in the results
def solve_nonlinear(
    model: Model, x: Array, y: Array, sigma: Array | None, start: Array
) -> LeastSquaresSolution:
    """Return the local minimum of E from `start`, in which NaN marks a value to search for."""
    if len(x) < model.size:
        raise ValueError(
            f"model has {model.size} coefficients ({', '.join(model.names)}), but there are only "
            f"{len(x)} points. Measure more points, or use fewer coefficients."
        )
    weights = np.ones(len(x)) if sigma is None else sigma.min() / sigma
    points = Points(x, y, weights / (np.abs(y * weights).max() or 1.0))
    subsample = points
    if len(x) > 2 * SUBSAMPLE_SIZE:
        # Multiples of the golden ratio are evenly spread, but have no period that could alias.
        fractions = np.arange(SUBSAMPLE_SIZE) * 0.6180339887 % 1
        subsample = points.select_subset((fractions * len(x)).astype(int))

    is_start_given = not np.isnan(start).any()
    if not is_start_given:
        start = _search_start(model, points, subsample, start)
    state = _find_minimum(model, points, subsample, start)
    if is_start_given and not _is_solution(points, state, tolerance=1e-3):
        # A poor start can run off to infinity, which is not the fault of the data.
        with suppress(ValueError):
            other_start = _search_start(model, points, subsample, np.full(model.size, np.nan))
            other_state = _find_minimum(model, points, subsample, other_start)
            min_norm = math.inf if state is None else state.residual_norm
            if other_state is not None and other_state.residual_norm < min_norm * (1 - 1e-6):
                state = other_state
    if state is None or not _is_solution(points, state, tolerance=1e-3):
        raise ValueError(_describe_failure(model, start, state))
    return make_solution(model, points, sigma, state)


def _find_minimum(
    model: Model, points: Points, subsample: Points, start: Array
) -> Linearization | None:
    """Try a quick minimization on the subsample, and then if necessary a careful one."""
    coarse_coefficients = minimize_error(
        model, subsample, start, MAX_COARSE_EVALUATIONS, is_coarse=True
    )
    # The minimum of a subsample is one more step away from that of all the points.
    coarse_step_count = model.has_coarse_jacobian * (1 if subsample is points else 2)
    state = refine_coefficients(model, points, coarse_coefficients, coarse_step_count)
    if _is_solution(points, state, tolerance=1e-5):
        return state
    is_undefined = ~np.isfinite(model.compute_values(points.x, start))
    if is_undefined.any():
        raise ValueError(
            f"With {_format_values(model, start)}, model is undefined at x = "
            f"{points.x[is_undefined][0]:g}. Pass another start."
        )
    if state is not None and _is_solution(points, state, tolerance=1.0):
        start = state.coefficients
    return refine_coefficients(model, points, minimize_error(model, points, start))


def _is_solution(points: Points, state: Linearization | None, tolerance: float) -> bool:
    if state is None:
        return False
    return not state.dependent_indices and is_converged(points, state, tolerance)


def _search_start(model: Model, points: Points, subsample: Points, partial_start: Array) -> Array:
    search = StartSearch(model, points, partial_start)
    best, min_error = _minimize_from_starts(model, points, subsample, search.find_starts())
    if min_error == math.inf:
        raise ValueError(
            f"model is undefined at some x from {points.x.min():g} to {points.x.max():g}, for "
            "every start that was tried. Check the model, or pass start."
        )
    for _ in range(MAX_RESTART_ROUNDS):
        other, error = _minimize_from_starts(model, points, subsample, search.find_restarts(best))
        if not _is_lower(error, min_error, points):
            break
        best, min_error = other, error
    if np.isnan(partial_start).all():
        return choose_conventional_signs(model, points.x, best)
    return best


def _minimize_from_starts(
    model: Model, points: Points, subsample: Points, starts: list[Array]
) -> tuple[Array, float]:
    """Return the lowest minimum and its error, which is infinite if no start is valid."""
    best, min_error = np.full(model.size, np.nan), math.inf
    for start in starts:
        coefficients = minimize_error(model, subsample, start, SEARCH_EVALUATIONS)
        error = compute_error(model, points, coefficients)
        if _is_lower(error, min_error, points):
            # With a phase of 10^15, say, the curve is rounding error, and fits only by chance.
            state = linearize_model(model, subsample, coefficients, is_coarse=False)
            error += np.square(state.rounding_norm) if state else 0
        if _is_lower(error, min_error, points):
            best, min_error = coefficients, error
    return best, min_error


def _is_lower(error: float, min_error: float, points: Points) -> bool:
    """Keep the more plausible start, not its alias, unless χ² is lower by about 0.1 or more."""
    return error < min_error * (1 - 0.1 / len(points.x)) - 1e-26


def _describe_failure(model: Model, start: Array, state: Linearization | None) -> str:
    remedy = "If x is far from zero, subtract a typical value from it."
    if state is not None and state.dependent_indices:
        names = [model.names[index] for index in state.dependent_indices]
        problem = f"determine {names[0]}"
        if len(names) > 1:
            problem = f"separate the coefficients {', '.join(names)}"
        return (
            f"The data cannot {problem}: near {_format_values(model, state.coefficients)}, other "
            f"values give the same curve. Remove a coefficient, or pass another start. {remedy}"
        )
    last = start if state is None else state.coefficients
    return (
        f"The fit did not converge: it stopped at {_format_values(model, last)}, which is not a "
        f"minimum of E. Check that the model suits the data, or pass another start. {remedy}"
    )


def _format_values(model: Model, coefficients: Array) -> str:
    pairs = zip(model.names, coefficients, strict=True)
    return ", ".join(f"{name} = {value:.4g}" for name, value in pairs)
