"""Say in words how well a model fits: the χ² test, and patterns in the residuals."""

import math

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from scipy.special import chdtrc, fdtrc, stdtr

from lsq_helpers.core.least_squares_fit import LeastSquaresFit
from lsq_helpers.formatting.numbers import format_number
from lsq_helpers.numerics.validation import Array

from .models import Model, differentiate_model
from .points import format_count

SIGNIFICANCE_LEVEL = 0.01
CURVE_MESSAGE = (
    "The residuals follow a curve: the model misses part of the data's shape, and the ± do not "
    "allow for that. Try another model, or a narrower range of x."
)
WAVES_MESSAGE = (
    "The residuals run in waves: neighbouring points miss on the same side. The model is "
    "incomplete or the noise drifts, so the ± are probably too small."
)
FAN_MESSAGE = (
    "The residuals fan out towards {} x: the points there are noisier than the fit assumes. "
    "Give them longer error bars."
)


def describe_goodness_of_fit(fit: LeastSquaresFit, y_unit: str) -> list[str]:
    """Return sentences on the source of the standard errors, and on χ² if there are error bars."""
    degrees_of_freedom = fit.degrees_of_freedom
    if not degrees_of_freedom:
        return ["There are as many coefficients as points, so nothing tests the model."]
    if fit.sigma is None and fit.is_exact:
        return ["The points lie exactly on the curve. Was y calculated from x?"]
    if fit.sigma is None:
        noise = f"{format_number(fit.noise, 2)} {y_unit}".strip()
        return [f"Each ± is one standard error, from the scatter about the fit: s = {noise}."]
    p_value = float(chdtrc(degrees_of_freedom, fit.error))
    verdict = "The scatter agrees with the error bars."
    if p_value < SIGNIFICANCE_LEVEL:
        verdict = "χ² is too large: the model or the error bars are wrong. Do not trust the ±."
    elif p_value > 1 - SIGNIFICANCE_LEVEL:
        verdict = "χ² is very small: the error bars are probably too long, and so is each ±."
    digit_count = 3 if p_value < 0.1 else 2
    p_text = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.{digit_count}f}"
    degrees = format_count(degrees_of_freedom, "degree")
    return [
        "Each ± is one standard error, from the error bars.",
        f"χ² = {fit.error:.1f} for {degrees} of freedom ({p_text}). {verdict}",
    ]


def describe_residual_pattern(model: Model, fit: LeastSquaresFit) -> list[str]:
    """Return a sentence on the most significant pattern in the residuals, if there is one."""
    is_rounding = np.abs(fit.residuals).max() <= 1e-9 * np.ptp(fit.y)
    if fit.degrees_of_freedom < 3 or is_rounding or not np.ptp(fit.x):
        return []
    *_, jacobian = differentiate_model(model, fit)
    sigma = np.ones(len(fit.x)) if fit.effective_sigma is None else fit.effective_sigma
    order = np.argsort(fit.x, kind="stable")
    x, sigma, residuals = fit.x[order], sigma[order], (fit.residuals / sigma)[order]
    correlation, spread_p_value = _compute_spread_correlation(x, residuals)
    curve_p_value = _compute_curvature_p_value(x, residuals, np.nan_to_num(jacobian[order]), sigma)
    # The three tests share SIGNIFICANCE_LEVEL. A curve is the commonest pattern, so it gets half.
    adjusted_p_values = {
        CURVE_MESSAGE: 2 * curve_p_value,
        WAVES_MESSAGE: 4 * _compute_serial_p_value(residuals),
        FAN_MESSAGE.format("large" if correlation > 0 else "small"): 4 * spread_p_value,
    }
    message = min(adjusted_p_values, key=adjusted_p_values.__getitem__)
    return [message] if adjusted_p_values[message] < SIGNIFICANCE_LEVEL else []


def _compute_curvature_p_value(x: Array, residuals: Array, jacobian: Array, sigma: Array) -> float:
    """Return the p-value of the F test for adding a low-degree polynomial to the model."""
    coefficient_count = jacobian.shape[1]
    scaled_x = (2 * x - x[0] - x[-1]) / (x[-1] - x[0])
    polynomials = chebvander(scaled_x, max(2, min(coefficient_count, 4)))
    design = np.column_stack([jacobian, polynomials]) / sigma[:, None]
    design /= np.abs(design).max(axis=0).clip(np.finfo(float).tiny)
    solution, _, rank, _ = np.linalg.lstsq(design, residuals, rcond=1e-9)
    added_count, remaining_count = rank - coefficient_count, len(x) - rank
    if added_count < 1 or remaining_count < 2:
        return 1.0
    explained = design @ solution
    unexplained_variance = np.sum((residuals - explained) ** 2) / remaining_count
    if not unexplained_variance:
        return 0.0
    statistic = np.sum(explained**2) / added_count / unexplained_variance
    return float(fdtrc(added_count, remaining_count, statistic))


def _compute_serial_p_value(residuals: Array) -> float:
    """Return the one-sided p-value of von Neumann's ratio, in its normal approximation."""
    count = len(residuals)
    ratio = np.sum(np.diff(residuals) ** 2) / np.sum(residuals**2)
    z_score = (2 - ratio) / math.sqrt(4 * (count - 2) / (count**2 - 1))
    return math.erfc(z_score / math.sqrt(2)) / 2


def _compute_spread_correlation(x: Array, residuals: Array) -> tuple[float, float]:
    """Return the correlation of x's rank with √|residual|, and its two-sided p-value."""
    ranks = np.searchsorted(x, x, "left") + np.searchsorted(x, x, "right")
    sizes = np.sqrt(np.abs(residuals))
    if len(x) < 12 or not np.ptp(sizes):
        return 0.0, 1.0
    correlation = float(np.corrcoef(ranks, sizes)[0, 1])
    t_score = abs(correlation) * math.sqrt((len(x) - 2) / max(1 - correlation**2, 1e-12))
    return correlation, float(2 * stdtr(len(x) - 2, -t_score))
