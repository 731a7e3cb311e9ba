"""Lesson 11: as the x are shifted, (3.16) loses its digits and the centred formula keeps them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.marks import (
    Dots,
    Line,
    Primitive,
    Text,
)
from lsq_helpers.figures.palette import (
    FIT,
    INK,
    MUTED,
)
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Panel, Reading, Scene
from lsq_helpers.figures.wording import Labels, number
from lsq_helpers.numerics.validation import Array

DECADE_COUNT, STEPS_PER_DECADE = 10, 10
MAX_DIGITS = 16


@dataclass
class ShiftResult:
    """Both formulas at one shift. The lines are translated back to the unshifted data."""

    shift: float
    determinant: float
    printed_line: Straight
    centred_line: Straight
    printed_digits: float
    centred_digits: float


class ShiftedLine(LiveFigure):
    """A slider adds one number to every x. Both formulas are compared with exact arithmetic.

    Parameters
    ----------
    x, y : array_like
        The data, before the shift.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figure = figures.shifted_line([0, 1, 2, 3, 4], [20.1, 20.6, 20.9, 21.6, 22.0])
    >>> figure.scene().readout[0].text
    'as printed: slope 0.5, correct digits 1.4'
    """

    title = "the printed formula as x is shifted"
    hint = "Slide the shift up from the far left. When do the digits go, and when does the line?"

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.data = data = Scatter(x, y, labels, y_margin=0.6)
        data.x_axis.label += ", before the shift"
        min_exponent = round(math.log10(data.x_spread or 1))
        steps = np.arange(DECADE_COUNT * STEPS_PER_DECADE + 1)
        self.exponents = min_exponent + steps / STEPS_PER_DECADE
        # Rounded, because the last bit of a power differs between machines.
        shifts = [float(f"{10**exponent:.12g}") for exponent in self.exponents]
        self.results = [_evaluate_shift(data, shift) for shift in shifts] if data.x_spread else []
        self.exponent = slider(
            "Shift: 10 to the",
            min_exponent + 7.5,
            min_exponent,
            min_exponent + DECADE_COUNT,
            1 / STEPS_PER_DECADE,
        )
        super().__init__([self.exponent])

    def set_exponent(self, exponent: float, _y: float) -> None:
        self.exponent.value = round(exponent * STEPS_PER_DECADE) / STEPS_PER_DECADE

    def scene(self) -> Scene:
        data = self.data
        if not self.results:
            return Scene([data.panel([data.dots()])], [], f"{data.describe()}.", note=data.note)
        result = self.results[round((self.exponent.value - self.exponents[0]) * STEPS_PER_DECADE)]
        left: list[Primitive] = [data.line(result.centred_line, FIT, width=3), data.dots()]
        if math.isfinite(result.printed_line.y):
            left.append(data.line(result.printed_line, INK, dashed=True))
        shift = number(result.shift, 2)
        printed = _format_slope(result.printed_line, result.printed_digits)
        centred = _format_slope(result.centred_line, result.centred_digits)
        return Scene(
            [data.panel(left, title=f"x shifted by {shift}"), self._create_digit_panel(result)],
            [Reading(f"as printed: {printed}", INK), Reading(f"centred: {centred}", FIT)],
            f"Left: {data.describe()}, with two computed lines. At a shift of {shift} the formula "
            f"as printed gives {printed}. Right: it loses two digits for each digit of the shift, "
            "while the centred formula keeps nearly all.",
            note=self._describe_failure(result),
            height=340,
        )

    def _create_digit_panel(self, current: ShiftResult) -> Panel:
        exponent, first, last = self.exponent.value, self.exponents[0], self.exponents[-1]
        primitives: list[Primitive] = [
            Line([exponent, exponent], [-2, 19], MUTED, 1),
            Line(self.exponents, [result.centred_digits for result in self.results], FIT),
            Dots(self.exponents, [result.printed_digits for result in self.results], INK, 2),
            Dots(exponent, current.centred_digits, FIT),
            Dots(exponent, current.printed_digits, INK),
            Text(last, MAX_DIGITS, "centred", FIT, "end", (0, 14)),
            Text(first + 2, 6, "as printed", INK),
        ]
        return Panel(
            Axis(first - 0.3, last + 0.3, "shift, as a power of 10"),
            Axis(-1.5, 18.5, "correct digits", {tick: str(tick) for tick in range(0, 17, 4)}),
            primitives,
            tap=self.set_exponent,
            title="The slope, against exact arithmetic",
        )

    def _describe_failure(self, result: ShiftResult) -> str:
        if not math.isfinite(result.determinant):
            return "The sums are too large for floating point, so the printed formula has no line."
        if result.determinant == 0:
            return "det M has been rounded to 0, so the printed formula divides by zero."
        if result.determinant < 0:
            return f"det M comes out as {number(result.determinant)}, though it cannot be negative."
        x_axis, y_axis = self.data.x_axis, self.data.y_axis
        heights = result.printed_line(np.array([x_axis.low, x_axis.high]))
        if heights.min() > y_axis.high or heights.max() < y_axis.low:
            return "The line from the printed formula has left the plot."
        offset = abs(result.printed_line.y - result.centred_line.y)
        if result.printed_digits > 12 and offset > y_axis.span / 100:
            return "Here the printed slope is right by luck, but the intercept is wrong."
        return ""


def _evaluate_printed_formula(x: list[Any], y: list[Any]) -> tuple[Any, Any, Any]:
    """Return the numerators of a and b in (3.16), and det M.

    A plain loop rounds in the same order on every machine.
    """
    sum_x = sum_y = sum_xx = sum_xy = 0
    for xn, yn in zip(x, y, strict=True):
        sum_x += xn
        sum_y += yn
        sum_xx += xn * xn
        sum_xy += xn * yn
    count = len(x)
    determinant = count * sum_xx - sum_x * sum_x
    return count * sum_xy - sum_x * sum_y, sum_xx * sum_y - sum_x * sum_xy, determinant


def _evaluate_shift(data: Scatter, shift: float) -> ShiftResult:
    shifted = data.replace_points(data.x + shift, data.y)
    a_numerator, b_numerator, determinant = _evaluate_printed_formula(
        shifted.x.tolist(), data.y.tolist()
    )
    divisor = determinant or math.nan
    a, b = a_numerator / divisor, b_numerator / divisor
    printed = Straight(a, data.x[0], a * float(shifted.x[0]) + b)
    centred = Straight(shifted.best.slope, data.x[0], shifted.best.y)

    exact_slope = _compute_exact_slope(shifted.x, data.y)
    # A slope of 0 has no relative error, so the slope of the plot's diagonal is the scale.
    scale = abs(exact_slope) or Fraction(data.y_axis.span / data.x_axis.span)

    def count_correct_digits(slope: float) -> float:
        error = abs(Fraction(slope) - exact_slope) / scale if math.isfinite(slope) else 1
        return abs(math.log10(min(max(error, 10.0**-MAX_DIGITS), 1)))

    digits = count_correct_digits(a), count_correct_digits(centred.slope)
    return ShiftResult(shift, determinant, printed, centred, *digits)


def _compute_exact_slope(x: Array, y: Array) -> Fraction:
    x_integers, x_denominator = _scale_to_integers(x)
    y_integers, y_denominator = _scale_to_integers(y)
    numerator, _, determinant = _evaluate_printed_formula(x_integers, y_integers)
    return Fraction(numerator * x_denominator, determinant * y_denominator)


def _scale_to_integers(values: Array) -> tuple[list[int], int]:
    """Return `values` as integers over a common denominator, which is faster than Fraction."""
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    common = max(denominator for _, denominator in ratios)
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def _format_slope(line: Straight, digits: float) -> str:
    if not math.isfinite(line.slope):
        return "no answer"
    return f"slope {number(line.slope, 8)}, correct digits {digits:.1f}"


FIGURES = {"shifted_line": ShiftedLine}
