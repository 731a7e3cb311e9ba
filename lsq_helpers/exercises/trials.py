"""Seeded trials for a Function: signed, non-integer and unsorted values, with ties."""

import random
from collections.abc import Callable, Sequence
from typing import Any


class Sampler:
    """Draws the arguments of one trial. Every second trial's lists contain a tie."""

    def __init__(self, trial_index: int) -> None:
        # Only Random.random() is guaranteed to keep its stream between Python releases.
        self._draw_uniform = random.Random(trial_index).random
        self._has_ties = trial_index % 2 == 1

    def draw_integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, inclusive."""
        return low + int(self._draw_uniform() * (high - low + 1))

    def draw_number(self, low: float = -9, high: float = 9) -> float:
        """Return a multiple of 0.1 from `low` to `high`."""
        return self.draw_integer(round(10 * low), round(10 * high)) / 10

    def draw_list(
        self, size: int, low: float = -9, high: float = 9, ties: bool = True
    ) -> list[float]:
        """Return `size` unsorted numbers, distinct apart from at most one tie."""
        if size > 10 * (high - low):
            raise ValueError(f"size={size} is too large for {low} to {high}. Widen the range.")
        values: list[float] = []
        while len(values) < size:
            value = self.draw_number(low, high)
            if value not in values:
                values.append(value)
        if ties and self._has_ties and size > 2:
            values[self.draw_integer(1, size - 1)] = values[0]
        return values

    def draw_points(self, min_size: int = 4, ties: bool = True) -> list[list[float]]:
        """Return the lists x and y, of equal length from `min_size` to `min_size` + 4."""
        size = self.draw_integer(min_size, min_size + 4)
        return [self.draw_list(size, ties=ties), self.draw_list(size)]


def draw_trials(draw_arguments: Callable[[Sampler], Sequence[Any]], count: int = 12) -> list[str]:
    """Return `count` trials for `Function.trials`. They are the same on every machine.

    Parameters
    ----------
    draw_arguments
        Takes a `Sampler`, and returns the arguments of one call as numbers and lists.
    count
        The number of trials.

    Returns
    -------
    list of str
        The text between the brackets of each call.

    Examples
    --------
    >>> draw_trials(lambda sampler: [sampler.draw_list(3), sampler.draw_integer(0, 2)], count=2)
    ['[6.2, 4.7, -1.4], 0', '[-6.6, -6.6, 4.8], 1']
    """
    return [", ".join(map(repr, draw_arguments(Sampler(index)))) for index in range(count)]
