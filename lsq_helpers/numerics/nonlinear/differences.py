"""The derivatives of a curve by each of its coefficients, from finite differences."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.numerics.validation import Array

MAX_STEP_CHANGES = 12
MAX_PROBE_COUNT = 64
# A derivative's relative error moves the fit by that fraction of a standard error. With this many
# points the standard errors are small, so second-order differences are enough.
MIN_SECOND_ORDER_POINTS = 10_000
# These turn values at -2 to 2 steps into the central one, and the first three differences.
_STENCILS = (
    np.array([[0, 0, 12, 0, 0], [1, -8, 0, 8, -1], [0, 12, -24, 12, 0], [-6, 12, 0, -12, 6]]) / 12
)

type Curve = Callable[[Array], Array]  # the values at fixed x, as a function of the coefficients


def estimate_coarse_jacobian(curve: Curve, coefficients: Array, values: Array) -> Array:
    """Return unchecked forward differences, of at most 8 digits. `values` is the curve itself."""
    rows = np.empty((len(coefficients), len(values)))
    for index, row in enumerate(rows):
        step = _compute_step(coefficients[index], -26)
        np.subtract(curve(_shift_coefficient(coefficients, index, step)), values, out=row)
        row *= 1 / step
    return rows


def estimate_jacobian(curve: Curve, coefficients: Array, values: Array) -> Array:
    """Return central differences, with a step that is checked for each coefficient."""
    rows = np.empty((len(coefficients), len(values)))
    has_many_points = len(values) >= MIN_SECOND_ORDER_POINTS
    for index, row in enumerate(rows):
        if not (has_many_points and _try_second_order(curve, coefficients, index, values, row)):
            _fill_fourth_order(curve, coefficients, index, values, row)
    return rows


def _try_second_order(
    curve: Curve, coefficients: Array, index: int, values: Array, row: Array
) -> bool:
    """Write one derivative to `row`, and return whether its step suits the curve."""
    step = _compute_step(coefficients[index], -18)
    low, high = (curve(_shift_coefficient(coefficients, index, k * step)) for k in (-1, 1))
    np.subtract(high, low, out=row)
    row *= 0.5 / step
    probes = _choose_probes(row)
    low, middle, high = low[probes], values[probes], high[probes]
    magnitude, change, second = np.abs([middle, high - low, high - 2 * middle + low]).max(axis=1)
    return bool(second < 1e-4 * change and change > 1e-7 * magnitude)


def _fill_fourth_order(
    curve: Curve, coefficients: Array, index: int, values: Array, row: Array
) -> None:
    """Write one derivative to `row`, after adapting the step to the curve."""
    step, has_shrunk = _compute_step(coefficients[index], -12), False
    for _ in range(MAX_STEP_CHANGES):
        curves = [curve(_shift_coefficient(coefficients, index, k * step)) for k in (-2, -1, 1, 2)]
        far_low, low, high, far_high = curves
        row[:] = (8 * (high - low) - (far_high - far_low)) / (12 * step)
        # A step that jumps over a peak leaves `row` at 0, but differs from the central curve.
        probes = _choose_probes(high - values)
        samples = np.array([each[probes] for each in (far_low, low, values, high, far_high)])
        magnitude, change, second, third = np.abs(_STENCILS @ samples).max(axis=1).tolist()
        if not second / 300 + third <= 1e-4 * change + 1e-14 * magnitude:
            step, has_shrunk = step / 16, True
        elif change < 1e-6 * magnitude and not has_shrunk:  # rounding would dominate
            step *= 64
        else:
            break


def _choose_probes(changes: Array) -> slice | NDArray[np.intp]:
    """Return where to judge a step: at evenly spaced points, and the extremes of `changes`."""
    if len(changes) <= MAX_PROBE_COUNT:
        return slice(None)
    return np.array(
        [*range(0, len(changes), len(changes) // 16 + 1), changes.argmin(), changes.argmax()]
    )


def _compute_step(value: float, relative_exponent: int) -> float:
    """Return a power of 2, which is added to `value` without rounding."""
    return math.ldexp(1.0, max(math.frexp(value)[1] + relative_exponent, -1022))


def _shift_coefficient(coefficients: Array, index: int, step: float) -> Array:
    shifted = coefficients.copy()
    shifted[index] += step
    return shifted
