"""The limits, label and ticks of one axis of a panel."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .wording import format_signed_term, number


@dataclass
class Axis:
    """One axis of a panel.

    Parameters
    ----------
    low, high : float
        The limits.
    label : str
        The quantity and its unit.
    ticks : mapping of float to str, optional
        The text at each tick position. By default ticks are round numbers; `{}` hides the axis.

    Examples
    --------
    >>> Axis(0, 10, "time (s)").at(0.25)
    2.5
    """

    low: float
    high: float
    label: str = ""
    ticks: Mapping[float, str] | None = None

    @classmethod
    def around(cls, values: ArrayLike, label: str = "", margin: float = 0.06) -> Axis:
        """Return an axis that contains `values`.

        Parameters
        ----------
        values : array_like
            The values to contain.
        label : str
            The quantity and its unit.
        margin : float
            The padding at each end, as a fraction of the range of `values`.

        Examples
        --------
        >>> Axis.around([0, 10], margin=0.1)
        Axis(low=-1.0, high=11.0, label='', ticks=None)
        """
        values = np.asarray(values)
        low, high = float(values.min()), float(values.max())
        padding = margin * (high - low) if high > low else (abs(low) / 2 or 1)
        min_padding = 16 * math.ulp(max(abs(low), abs(high)))
        padding = max(padding, min_padding)
        return cls(low - padding, high + padding, label)

    @property
    def span(self) -> float:
        return self.high - self.low

    def at(self, fraction: float) -> float:
        """Return the value at `fraction` of the distance from `low` to `high`."""
        return self.low + fraction * self.span

    def contains(self, values: ArrayLike) -> NDArray[np.bool]:
        """Return whether each value is within the limits, allowing for rounding error."""
        tolerance = 1e-9 * self.span
        values = np.asarray(values)
        return (values >= self.low - tolerance) & (values <= self.high + tolerance)

    def format_ticks(self, max_interval_count: float) -> tuple[Mapping[float, str], str]:
        """Return the tick texts and the label, which carries any common offset or power of ten."""
        if self.ticks is not None:
            return self.ticks, self.label
        step = round_up_step(self.span / max_interval_count)
        magnitude = max(abs(self.low), abs(self.high))
        offset = 0.0
        if magnitude > 1e4 * step:
            unit = 10.0 ** math.ceil(math.log10(self.span))
            offset = math.floor(self.at(0.5) / unit) * unit
            magnitude = max(abs(self.low - offset), abs(self.high - offset))
        is_short = step >= 1e-3 and magnitude < 1e5
        exponent = 0 if is_short else math.floor(math.log10(magnitude))

        offset_index = round(offset / step)
        ticks = {
            index * step: number((index - offset_index) * step / 10.0**exponent, 6)
            for index in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        }
        suffixes = []
        if exponent:
            suffixes.append(f"× 1e{number(exponent)}")
        if offset:
            suffixes.append(format_signed_term(number(offset, 15)))
        label = f"{self.label}  [{' '.join(suffixes)}]" if suffixes else self.label
        return ticks, label


def round_up_step(min_step: float) -> float:
    """Return the smallest of 1, 2 or 5 times a power of ten that is at least `min_step`."""
    power = 10.0 ** math.floor(math.log10(min_step))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= min_step)
