"""Lesson 4: each normal equation is a line in the (a, b) plane, and they cross at the minimum."""

from dataclasses import replace

from numpy.typing import ArrayLike

from lsq_helpers.core.models import fit_basis
from lsq_helpers.figures.contour_map import ContourMap
from lsq_helpers.figures.live import LiveFigure, switch
from lsq_helpers.figures.marks import Line, Primitive, Text
from lsq_helpers.figures.palette import GUESS, INK
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Reading, Scene
from lsq_helpers.figures.wording import Labels, format_signed_term, number


class NormalEquations(LiveFigure):
    """The two sums of (3.13) for a draggable line, and the lines on which each is zero.

    Parameters
    ----------
    x, y : array_like
        The data.
    start : pair of float, optional
        The initial (a, b).
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figure = figures.normal_equations([0, 1, 3, 4], [1, 4, 2, 5])
    >>> figure.buttons["Solve both"].click()
    >>> figure.scene().readout[0].text
    'your line y = 0.6x + 1.8'
    """

    title = "the normal equations"
    hint = "Drag the point onto one line and its sum vanishes. Here rₙ is the residual of point n."

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        start: ArrayLike | None = None,
        labels: Labels = ("x", "y"),
    ) -> None:
        self.data = data = Scatter(x, y, labels)
        start_line = None if start is None else Straight.from_coefficients(start, "start")
        self._uncentred_map = ContourMap(data, start_line)
        self._centred_map = ContourMap(data, start_line, origin=data.centre)
        self.initial_guess = start_line or self._uncentred_map.choose_initial_guess(data)
        self.centred = switch("Centre x")
        buttons = {
            "Solve for a": self.solve_for_a,
            "Solve for b": self.solve_for_b,
            "Solve both": lambda: self.append_step(data.best),
        }
        super().__init__([self.centred], buttons)

    @property
    def contour_map(self) -> ContourMap:
        return self._centred_map if self.centred.value else self._uncentred_map

    def start(self) -> None:
        self.set_guess(self.initial_guess)

    def set_guess(self, line: Straight) -> None:
        self.guess, self.history = line, [line]

    def append_step(self, line: Straight) -> None:
        self.guess = line
        self.history.append(line)

    def solve_for_a(self) -> None:
        """Keep b, and fit y − b by a multiple of x."""
        origin = self.contour_map.origin
        x, b = self.data.x - origin, self.guess(origin)
        if x.any():
            (a,) = fit_basis(x, self.data.y - b, [lambda x: x]).coefficients
            self.append_step(Straight(a, origin, b))

    def solve_for_b(self) -> None:
        """Keep a, and translate the line so that it passes through the means."""
        self.append_step(replace(self.data.mean_line, slope=self.guess.slope))

    def scene(self) -> Scene:
        data, contour_map, guess = self.data, self.contour_map, self.guess
        sums = self._format_sums()
        a, b = zip(*map(contour_map.get_coordinates, self.history), strict=True)
        left: list[Primitive] = [
            data.residual_segments(guess),
            data.dots(),
            data.line(guess, GUESS),
        ]
        right = [
            *self._create_equation_lines(),
            *contour_map.create_minimum_marker(data),
            Line(a, b, GUESS, 1.5),
        ]
        handles = data.create_handles(guess, self.set_guess)
        equation = data.format_equation(guess)
        intersection = "coincide"
        if data.x_spread:
            intersection = f"cross at its bottom, {data.format_equation(data.best)}"
        return Scene(
            [
                data.panel(left, handles=handles, title="The residuals rₙ"),
                contour_map.create_panel(data, right, guess, self.set_guess),
            ],
            [
                Reading(f"your line {equation}", GUESS),
                Reading(f"E = {number(data.error(guess), 6)}"),
                *map(Reading, sums),
            ],
            f"Left: {data.describe()}, with the line {equation}, for which {' and '.join(sums)}. "
            "Right: the contours of E(a, b). "
            f"The lines of the two normal equations {intersection}.",
            note=data.note or contour_map.describe_out_of_view(guess),
        )

    def _format_sums(self) -> list[str]:
        origin = self.contour_map.origin
        x, residuals = self.data.x - origin, self.data.compute_residuals(self.guess)
        variable = "xₙ"
        if self.centred.value:
            variable = "(xₙ − x̄)"
        elif origin:
            variable = f"(xₙ {format_signed_term(number(-origin, 15))})"
        tolerance = 1e-9 * self.data.y_axis.span * len(x)
        return [
            _format_sum(f"Σ rₙ{variable}", float(residuals @ x), tolerance * abs(x).max()),
            _format_sum("Σ rₙ", residuals.sum(), tolerance),
        ]

    def _create_equation_lines(self) -> list[Primitive]:
        """Return the rows of (3.14), over N: mean(x²)·a + x̄·b and x̄·a + b are constant."""
        data, contour_map = self.data, self.contour_map
        x_mean = data.centre - contour_map.origin
        mean_square = x_mean**2 + data.x_spread**2
        primitives: list[Primitive] = []
        if mean_square:  # otherwise the first equation is 0 = 0
            row = (mean_square, x_mean)
            primitives.append(contour_map.create_equation_line(data, row, INK, dashed=True))
        primitives.append(contour_map.create_equation_line(data, (x_mean, 1), INK))

        # The legend is in the corner that the contours do not reach.
        legend_left = 0.6 if x_mean >= 0 else 0.04
        a = [contour_map.a_axis.at(legend_left), contour_map.a_axis.at(legend_left + 0.09)]
        for name, height, dashed in [("∂E/∂a = 0", 0.94, True), ("∂E/∂b = 0", 0.86, False)]:
            b = contour_map.b_axis.at(height)
            primitives += [Line(a, b, INK, 2, dashed), Text(a[1], b, name, INK, "start", (8, 0))]
        return primitives


def _format_sum(name: str, value: float, tolerance: float) -> str:
    return f"{name} = 0 ✓" if abs(value) <= tolerance else f"{name} = {number(value)}"


FIGURES = {"normal_equations": NormalEquations}
