"""The values that a rate, width, position, frequency or exponent could have, given the data."""

import numpy as np

from lsq_helpers.numerics.validation import Array

from .solver import Points

FREQUENCY_COUNT = 4
MAX_SPECTRUM_SIZE = 2**18


def make_pool(points: Points, residuals: Array) -> tuple[Array, Array]:
    """Return the values to try for a nonlinear coefficient, and the probability of each.

    Peaks and frequencies are taken from `residuals`: the part of y that is not yet explained.
    """
    order = points.x.argsort()
    x, y, residuals = points.x[order], points.y[order], residuals[order]
    x_range, y_scale = np.ptp(x) or 1.0, np.abs(y).max() or 1.0
    distinct_x = np.unique(x)
    min_length = np.diff(distinct_x).min(initial=x_range)
    lengths = np.geomspace(max(min_length / 2, x_range / 3000), 10 * x_range, 14)
    frequencies = _find_frequencies(x, residuals)
    groups = [
        np.array([0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 30]),  # exponents and phases
        np.concatenate([lengths, lengths[2:12] ** 2]),
        np.concatenate([1 / lengths, lengths[2:12] ** -2.0]),
        np.quantile(x, np.linspace(0, 1, 13)),
        # Exactly at a point, a peak such as sin(x - m)/(x - m) would be undefined.
        x[[residuals.argmax(), residuals.argmin()]] + min_length / 100,
        np.concatenate([*np.outer([1, np.pi, 2 * np.pi], frequencies), 1 / frequencies]),
        np.array([y_scale, 1 / y_scale, np.ptp(y), np.abs(x).max() * 3, x[-1] + x_range / 10]),
    ]
    pool = np.concatenate(groups)
    probabilities = np.concatenate([np.full(len(group), 1 / len(group)) for group in groups])
    probabilities = np.concatenate([probabilities, probabilities / 4])
    return np.concatenate([pool, -pool]), probabilities / probabilities.sum()


def make_wide_pool(points: Points) -> Array:
    """Return values for a coefficient beside a physical constant, or for the base b in b^x."""
    magnitudes = np.logspace(-40, 0, 81)  # a huge value would pass for any phase
    rates = np.array([-10, -3, -1, 1, 3, 10]) / (np.ptp(points.x) or 1.0)
    return np.concatenate([magnitudes, -magnitudes, np.exp(rates)])


def find_peak_position(points: Points) -> float:
    """Return the x of the point that is furthest from the least-squares line."""
    return float(points.x[np.abs(_subtract_line(points.x, points.y)).argmax()])


def _subtract_line(x: Array, y: Array) -> Array:
    x, y = x - x.mean(), y - y.mean()
    x /= np.abs(x).max() or 1.0
    return np.asarray(y - x * (x @ y) / (x @ x or 1.0))


def _find_frequencies(x: Array, y: Array) -> Array:
    """Return the strongest peaks of the periodogram at sorted x, in cycles per unit of x.

    Each point goes to the nearest cell of a fine grid. Interpolation would fill a gap in x with
    a false slow wave, and so would a trend that was left in y.
    """
    x_range, spacings = np.ptp(x) or 1.0, np.diff(np.unique(x))
    spacing = np.median(spacings) if len(spacings) else x_range
    max_cycle_count = np.clip(x_range / spacing / 2, 2, min(4 * len(x), MAX_SPECTRUM_SIZE / 8))
    cell_count = 2 ** int(np.ceil(np.log2(8 * max_cycle_count)))
    cells = np.rint((x - x[0]) / x_range * cell_count).astype(int)
    spectrum = np.abs(np.fft.rfft(np.bincount(cells, _subtract_line(x, y)), 8 * cell_count))
    spectrum = spectrum[: int(8 * max_cycle_count) + 1]
    is_peak = (spectrum[1:-1] >= spectrum[:-2]) & (spectrum[1:-1] >= spectrum[2:])
    peaks = 1 + (spectrum[1:-1] * is_peak).argsort()[-FREQUENCY_COUNT:]
    return np.asarray(peaks / (8 * x_range))
