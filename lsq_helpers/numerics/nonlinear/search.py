"""Find starting coefficients for any model, from the scales of the data.

The coefficients that enter linearly are solved for. The others are drawn from a pool of values
that a rate, width, position, frequency or exponent could have, and then improved one at a time.
The minimum that this leads to is then challenged by restarts.
"""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.numerics.validation import Array

from .batches import improve_candidates, solve_linear_part
from .model import Model
from .pools import find_peak_position, make_pool, make_wide_pool
from .solver import Points

SAMPLE_SIZE = 160  # the points on which candidates are compared
RANDOM_CANDIDATE_COUNT = 400  # for each nonlinear coefficient after the first
SEED_COUNT = 6
PERIOD_GRID_SIZE = 200
VARIANT_COUNT = 400  # for each nonlinear coefficient
# How many of the best variants go on to each stage, and the steps that they take in it.
RESTART_STAGES = ((200, 2), (60, 6))
RESTART_COUNT = 6


class StartSearch:
    """Candidate starts for one fit. NaN in `partial_start` marks the values to find."""

    def __init__(self, model: Model, points: Points, partial_start: Array) -> None:
        self.model, self.points, self.partial_start = model, points, partial_start
        self.random = np.random.RandomState(0)
        self.sample = _resample_points(points, points.y, 0.5, self.random)
        self.pool, self.probabilities = make_pool(points, points.y)
        self.wide_pool = make_wide_pool(points)
        self.is_free = is_free = np.isnan(partial_start)
        wide_probes = np.where(is_free, self.wide_pool[::4, None], partial_start)
        probes = np.concatenate([self._draw_candidates(64), wide_probes])
        x = self.sample.x[:: len(self.sample.x) // 8]
        self.linear = _find_linear_indices(model, x, probes, is_free)
        self.nonlinear = [i for i in np.flatnonzero(is_free).tolist() if i not in self.linear]

    def find_starts(self) -> list[Array]:
        """Return promising starts, best first."""
        model, sample, pool = self.model, self.sample, self.pool
        linear, nonlinear = self.linear, self.nonlinear
        count = max(RANDOM_CANDIDATE_COUNT * (len(nonlinear) - 1), 1)
        candidates, errors = solve_linear_part(model, sample, self._draw_candidates(count), linear)
        seeds = [(errors[index], candidates[index]) for index in errors.argsort()[:SEED_COUNT]]

        if len(nonlinear) == 1:  # one sweep is cheap
            pool = np.concatenate([pool, self.wide_pool])

        sweeps = []
        # A broad curve can imitate a sloping background and attract every seed. So also try each
        # coefficient as the position of the peak, and adapt the others to that first.
        peak_x = find_peak_position(self.points)
        for index in nonlinear if len(nonlinear) > 1 else []:
            start = np.where(np.arange(model.size) == index, peak_x, seeds[0][1])
            others = [other for other in nonlinear if other != index]
            sweeps.append((math.inf, start, [*others, index]))
        sweeps += [(error, start, nonlinear * min(len(nonlinear), 2)) for error, start in seeds]

        best_candidates = []
        for error, start, indices in sweeps:
            for index in indices:
                candidates = np.tile(start, (len(pool) + 1, 1))
                candidates[1:, index] = pool
                candidates, errors = solve_linear_part(model, sample, candidates, linear)
                error, start = errors.min(), candidates[errors.argmin()]
            best_candidates.append((error, start))
        # The sweeps may all have ended in one local minimum, so keep some other starts too.
        best_candidates += [(errors[index], candidates[index]) for index in errors.argsort()[:3]]
        starts = {error: start for error, start in best_candidates + seeds if error < math.inf}
        return [self._reduce_start(starts[error]) for error in sorted(starts)]

    def find_restarts(self, minimum: Array) -> list[Array]:
        """Return starts that may lead below a local `minimum`, best first.

        Its residuals show the peak or the oscillation that it has missed. So some of its
        coefficients are redrawn from their pool, and the best variants take a few steps downhill.
        """
        model, points, nonlinear = self.model, self.points, self.nonlinear
        if not nonlinear:
            return []
        residuals = points.y - model.compute_values(points.x, minimum)
        sample = _resample_points(points, residuals, 0.1, self.random)
        pool, probabilities = make_pool(points, residuals)
        shape = (VARIANT_COUNT * len(nonlinear), len(nonlinear))
        draws = self.random.choice(
            np.concatenate([pool, self.pool]),
            shape,
            p=np.concatenate([probabilities, self.probabilities]) / 2,
        )
        keys = self.random.uniform(size=shape)
        is_redrawn = (keys < 0.4) | (keys == keys.min(axis=1, keepdims=True))
        variants = np.tile(minimum, (len(draws), 1))
        variants[:, nonlinear] = np.where(is_redrawn, draws, minimum[nonlinear])
        variants = np.unique(variants, axis=0)
        variants, errors = solve_linear_part(model, sample, variants, self.linear)
        for count, step_count in RESTART_STAGES:
            variants = variants[_select_distinct(errors, count)]
            variants, errors = improve_candidates(
                model, sample, variants, self.linear, nonlinear, step_count
            )
        return list(map(self._reduce_start, variants[_select_distinct(errors, RESTART_COUNT)]))

    def _draw_candidates(self, count: int) -> Array:
        values = self.random.choice(self.pool, (count, self.model.size), p=self.probabilities)
        return np.where(self.is_free, values, self.partial_start)

    def _reduce_start(self, start: Array) -> Array:
        return _reduce_periodic_values(
            self.model, self.sample.x, start, self.linear, self.nonlinear
        )


def _select_distinct(errors: Array, count: int) -> NDArray[np.intp]:
    """Return the indices of the least errors. Nearly equal ones come from the same curve."""
    return np.unique(np.round(np.log(errors), 3), return_index=True)[1][:count]


def choose_conventional_signs(model: Model, x: Array, coefficients: Array) -> Array:
    """Of the coefficients that give this same curve, return those with the fewest negative.

    A width that is squared, or a frequency and its phase, can change sign with no effect. So can
    the amplitude of cos², if the phase and the background change with it.
    """
    x = x[:: len(x) // SAMPLE_SIZE + 1]
    curve = model.compute_values(x, coefficients)

    def matches_curve(candidates: Array) -> NDArray[np.bool]:
        differences = np.abs(model.compute_batch(x, candidates) - curve).max(axis=1)
        return np.asarray(differences <= 1e-6 * np.ptp(curve))

    identity = np.eye(model.size)
    is_phase = matches_curve(coefficients + 2 * np.pi * identity)
    is_phase &= ~matches_curve(coefficients + identity)
    if not is_phase.any() and (coefficients >= 0).all():
        return coefficients
    subsets = [
        list(subset)
        for size in range(4)
        for subset in itertools.combinations(range(model.size), size)
    ]
    signs = np.array([1 - 2 * identity[subset].sum(axis=0) for subset in subsets])
    shifts = [
        np.zeros(model.size),
        *(np.pi * identity[is_phase]),
        *(np.pi / 2 * identity[is_phase]),
    ]
    linear = _find_linear_indices(model, x, coefficients[None], ~is_phase)
    curve_points = Points(x, curve, np.ones(len(x)))
    # If one value must be negative, prefer a linear coefficient to a rate, and a late one.
    costs = 1.2 + 0.1 * 0.5 ** np.arange(model.size)
    costs[linear] -= 0.2
    costs[is_phase] = 0
    for _ in range(model.size):
        candidates = np.concatenate([coefficients * signs + shift for shift in shifts])
        candidates = np.where(is_phase, (candidates + np.pi) % (2 * np.pi) - np.pi, candidates)
        refitted, _ = solve_linear_part(model, curve_points, candidates.copy(), linear)
        candidates = np.concatenate([candidates, refitted])
        best = np.where(matches_curve(candidates), (candidates < 0) @ costs, math.inf).argmin()
        coefficients = candidates[best]
        if best == 0:
            break
    return coefficients


def _reduce_periodic_values(
    model: Model, x: Array, start: Array, linear: list[int], nonlinear: list[int]
) -> Array:
    """Replace a phase or delay of many periods with a small one that gives the same curve."""
    curve, rows = model.compute_jacobian(x, start)
    curve_points = Points(x, curve, np.ones(len(x)))
    for index in nonlinear:
        half_period = 2 * np.ptp(curve) / np.abs(rows[index]).max()  # an upper estimate
        # A delay moves with x. Far from the data, it would be confounded with the frequency.
        shift = 0.37 * np.ptp(x)
        shifted = model.compute_values(x + shift, start + shift * np.eye(model.size)[index])
        is_delay = np.abs(shifted - curve).max() <= 1e-6 * np.ptp(curve)
        origin = x.min() if is_delay and np.abs(x).min() > np.ptp(x) else 0.0
        if abs(start[index] - origin) > half_period:
            candidates = np.tile(start, (PERIOD_GRID_SIZE, 1))
            candidates[:, index] = origin + np.linspace(-1, 1, PERIOD_GRID_SIZE) * half_period
            candidates, errors = solve_linear_part(model, curve_points, candidates, linear)
            matches = candidates[errors < 2e-3 * len(x) * curve.var()]
            if len(matches):
                distances = np.abs(matches[:, index] - origin)
                start = matches[np.lexsort([distances, (matches[:, linear] < 0).sum(axis=1)])[0]]
    return start


def _resample_points(
    points: Points, residuals: Array, max_shift: float, random: np.random.RandomState
) -> Points:
    """Interpolate the data at irregular x, where an alias of the true frequency fits badly.

    Each x is at most `max_shift` of the way from a point to its neighbor. A small shift distorts
    a sparsely sampled curve less, and a large one separates the aliases better.
    """
    order = points.x.argsort()
    (x, y, weights), residuals = points.select_subset(order), residuals[order]
    last_index = len(x) - 1
    count = min(SAMPLE_SIZE, max(2 * len(x), 24))
    indices = (np.arange(count) + random.uniform(size=count)) * last_index / count
    indices += (np.rint(indices) - indices) * (1 - 2 * max_shift)
    # A narrow peak could fall between those, so add the ends and the most extreme readings.
    extremes = np.abs(residuals - np.median(residuals)).argsort()[-count // 10 :]
    indices = np.concatenate([indices, extremes, [0, last_index]])
    return Points(*(np.interp(indices, np.arange(len(x)), column) for column in (x, y, weights)))


def _find_linear_indices(
    model: Model, x: Array, candidates: Array, is_free: NDArray[np.bool]
) -> list[int]:
    """Return free coefficients in which, taken together, the model is linear."""
    linear: list[int] = []
    for index in np.flatnonzero(is_free).tolist():
        trial = [*linear, index]
        is_linear, is_trial = (np.isin(np.arange(model.size), each) for each in (linear, trial))
        low, middle, high = (
            model.compute_batch(x, candidates * np.where(is_trial, multiple, 1))
            for multiple in (-1, 0, 2)
        )
        magnitude = np.abs(low) + np.abs(middle) + np.abs(high)
        is_defined = np.isfinite(magnitude)
        is_straight = np.abs(2 * low - 3 * middle + high) <= 1e-10 * magnitude
        # The coefficient itself must have an effect: b^x may underflow to 0 for every b tried.
        unscaled = model.compute_batch(x, candidates * np.where(is_linear, 2, 1))
        if is_straight[is_defined].all() and (unscaled != high)[is_defined].any():
            linear = trial
    return linear
