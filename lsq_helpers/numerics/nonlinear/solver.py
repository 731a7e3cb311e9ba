"""Minimize E with SciPy's Levenberg–Marquardt method, then refine by Gauss–Newton steps."""

import math
from typing import Any, NamedTuple

import numpy as np

from lsq_helpers.numerics.solution import LeastSquaresSolution
from lsq_helpers.numerics.validation import EPSILON, Array

from .model import Model

TOLERANCE = 1e-11  # the relative error allowed in each coefficient
MAX_EVALUATIONS = 2000
MAX_REFINEMENTS = 60
MAX_CONDITION_NUMBER = 1e10  # of the Jacobian with unit rows; beyond it, the errors are rounding
MAX_GRAM_CONDITION_NUMBER = 1e6  # up to this, the normal equations keep 10 digits
MAX_RESIDUAL = 1e100  # stands for an undefined value, so that the step is rejected


class Points(NamedTuple):
    """The data. `weights` multiply the residuals: they are 1/σ, scaled so that y is at most 1."""

    x: Array
    y: Array
    weights: Array

    def select_subset(self, indices: Any) -> Points:
        return Points(self.x[indices], self.y[indices], self.weights[indices])


class Linearization(NamedTuple):
    """The linear least-squares problem at some coefficients, and its solution."""

    coefficients: Array
    residual_norm: float
    step: Array
    step_norm: float  # of the change in the weighted curve
    rounding_norm: float  # a bound on the rounding error in both norms
    covariance_factor: Array
    dependent_indices: list[int]  # the coefficients that the data cannot separate


def compute_error(model: Model, points: Points, coefficients: Array) -> float:
    """Return the weighted sum of squares, or infinity if the model is undefined."""
    residuals = (model.compute_values(points.x, coefficients) - points.y) * points.weights
    error = float(residuals @ residuals)
    return error if math.isfinite(error) else math.inf


def minimize_error(
    model: Model,
    points: Points,
    start: Array,
    max_evaluations: int = MAX_EVALUATIONS,
    *,
    is_coarse: bool = False,
) -> Array:
    """Return the coefficients at which Levenberg–Marquardt stops, converged or not.

    A coarse run stops early, and uses SciPy's forward differences, which are quicker.
    """
    from scipy.optimize import leastsq

    x, y, weights = points

    def compute_residuals(coefficients: Array) -> Array:
        residuals = (model.compute_values(x, coefficients) - y) * weights
        if math.isfinite(residuals @ residuals):
            return residuals
        return np.full(len(x), MAX_RESIDUAL)

    def compute_jacobian(coefficients: Array) -> Array:
        return model.compute_jacobian(x, coefficients)[1] * weights

    coefficients, *_ = leastsq(
        compute_residuals,
        start,
        Dfun=None if is_coarse else compute_jacobian,
        col_deriv=not is_coarse,
        full_output=True,  # which also suppresses the warning on failure
        ftol=1e-9 if is_coarse else 1e-13,
        xtol=1e-10,
        maxfev=max_evaluations,
        factor=1.0,  # a cautious first step stays out of regions where the model is flat
    )
    return np.asarray(coefficients)


def refine_coefficients(
    model: Model, points: Points, start: Array, coarse_step_count: int = 0
) -> Linearization | None:
    """Take Gauss–Newton steps while they shrink. Return None if the derivatives are undefined.

    A comparison of values of E locates the minimum to only 8 digits. These steps solve the
    normal equations, and so reach the precision of the derivatives. The result never rests on
    the coarse derivatives that the first `coarse_step_count` steps use.
    """
    current = linearize_model(model, points, start, is_coarse=coarse_step_count > 0)
    shrink_ratio = 1.0
    for step_count in range(MAX_REFINEMENTS):
        if current is None or current.dependent_indices:
            break
        coefficients = current.coefficients + current.step
        # If the step after this one would be negligible, take this one without computing that.
        next_relative_step = np.abs(current.step / coefficients).max() * shrink_ratio
        is_accurate = step_count >= coarse_step_count
        if is_accurate and next_relative_step <= TOLERANCE and is_converged(points, current):
            step_norm = current.step_norm * shrink_ratio
            return current._replace(coefficients=coefficients, step_norm=step_norm)
        is_coarse = step_count + 1 < coarse_step_count
        following = linearize_model(model, points, coefficients, is_coarse=is_coarse)
        if following is None or not following.step_norm < current.step_norm:
            break
        if following.residual_norm > current.residual_norm + current.rounding_norm:
            break
        shrink_ratio = max(following.step_norm / current.step_norm, 1e-4)
        current = following
    if step_count < coarse_step_count:
        return refine_coefficients(model, points, current.coefficients if current else start)
    return current


def linearize_model(
    model: Model, points: Points, coefficients: Array, *, is_coarse: bool
) -> Linearization | None:
    """Solve for one Gauss–Newton step, or return None if the model is undefined."""
    compute_jacobian = model.compute_coarse_jacobian if is_coarse else model.compute_jacobian
    values, rows = compute_jacobian(points.x, coefficients)
    residuals = points.y - values
    residuals *= points.weights
    rows *= points.weights
    gram, residual_norm = rows @ rows.T, math.sqrt(residuals @ residuals)
    row_norms = np.sqrt(gram.diagonal())
    if not math.isfinite(residual_norm + row_norms.sum()):
        return None

    scales = np.where(row_norms > 0, row_norms, math.inf)[:, None]
    factor, dependent_indices = _invert_rows(rows, gram, scales)
    projection = (rows @ residuals) @ factor
    return Linearization(
        coefficients=coefficients,
        residual_norm=residual_norm,
        step=factor @ projection,
        step_norm=math.hypot(*projection),
        # Each y is rounded, and so is each coefficient.
        rounding_norm=100 * EPSILON * (10 * math.sqrt(len(values)) + abs(coefficients) @ row_norms),
        covariance_factor=factor,
        dependent_indices=dependent_indices,
    )


def is_converged(points: Points, state: Linearization, tolerance: float = 1e-3) -> bool:
    """Return whether another step would be under `tolerance`, in standard errors."""
    rms_residual = state.residual_norm / math.sqrt(len(points.y))
    return state.step_norm <= tolerance * rms_residual + state.rounding_norm


def make_solution(
    model: Model, points: Points, sigma: Array | None, state: Linearization
) -> LeastSquaresSolution:
    """Return the solution, with the scale of the weights divided out."""
    weight_scale = float(points.weights[0] * (1 if sigma is None else sigma[0]))
    factor = state.covariance_factor * weight_scale
    coefficients = state.coefficients
    if state.residual_norm <= state.rounding_norm:  # an exact fit: report rounding error as 0
        rounding_errors = state.rounding_norm / 100 * np.abs(state.covariance_factor).max(axis=1)
        coefficients = np.where(np.abs(coefficients) <= rounding_errors, 0.0, coefficients)
    values = model.compute_values(points.x, coefficients)
    model.record_fit(points.x, values)
    residuals = points.y - values
    return LeastSquaresSolution(
        basis=model,
        working_coefficients=coefficients.copy(),
        coefficients=coefficients,
        x=points.x,
        y=points.y,
        residuals=residuals,
        sigma=sigma,
        residual_norm=float(np.linalg.norm(residuals * points.weights)) / weight_scale,
        covariance_factor=factor,
        unit_errors=[math.hypot(*row) for row in factor.tolist()],
    )


def _invert_rows(rows: Array, gram: Array, scales: Array) -> tuple[Array, list[int]]:
    """Return F, where F @ F.T is the inverse of `gram`, and the indices of dependent rows."""
    eigenvalues, vectors = np.linalg.eigh(gram / scales / scales.T)
    if eigenvalues[0] * MAX_GRAM_CONDITION_NUMBER > eigenvalues[-1]:
        return vectors / np.sqrt(eigenvalues) / scales, []
    # Forming the Gram matrix has squared the condition number, as in lesson 11, so use the rows.
    vectors, singular_values, _ = np.linalg.svd(rows / scales, full_matrices=False)
    is_null = singular_values * MAX_CONDITION_NUMBER <= singular_values[0]
    is_dependent = (np.abs(vectors[:, is_null]) > 1e-3).any(axis=1)
    factor = vectors / np.where(is_null, math.inf, singular_values) / scales
    return factor, np.flatnonzero(is_dependent).tolist()
