"""Lesson 5: as the x converge, det M falls to zero and the contours become parallel lines."""

from dataclasses import replace

from numpy.typing import ArrayLike

from lsq_helpers.core.statistics import variance
from lsq_helpers.figures.contour_map import ContourMap
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.marks import Primitive
from lsq_helpers.figures.palette import FIT, GUESS
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Handle, Reading, Scene
from lsq_helpers.figures.wording import Labels, number


class Squeeze(LiveFigure):
    """A slider scales the x about their mean. The residuals and the best line do not change.

    Parameters
    ----------
    x, y : array_like
        The data.
    spread : float
        The initial scale factor, from 0 to 1.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.squeeze([0, 2, 4], [1, 2, 6], spread=0.5).scene().readout[1].text
    'det M = N²σ²ₓ = 6'
    """

    title = "squeezing the x together"
    hint = "Slide the spread down to 0%, and compare E for the two lines."

    def __init__(
        self, x: ArrayLike, y: ArrayLike, *, spread: float = 1.0, labels: Labels = ("x", "y")
    ) -> None:
        if not 0 <= spread <= 1:
            raise ValueError(f"spread must be between 0 and 1; got {spread!r}. Write 50% as 0.5.")
        self.initial_data = data = Scatter(x, y, labels)
        self.contour_map = ContourMap(data)
        # The handle is at the end that is further from the pivot.
        self.handle_x = data.x_axis.at(0.9 if data.centre < data.x_axis.at(0.6) else 0.1)
        self.spread = slider("Spread of x", spread, 0, 1, 0.01, ".0%")
        super().__init__([self.spread])

    def start(self) -> None:
        slope = self.initial_data.best.slope - 0.3 * self.contour_map.a_axis.span
        self.guess = replace(self.initial_data.mean_line, slope=slope)

    def set_guess(self, line: Straight) -> None:
        self.guess = line

    def rotate_guess(self, _x: float, y: float) -> None:
        """Rotate the guess about its point at the mean of x, to height `y` at the handle."""
        centre = self.initial_data.centre
        height = self.guess(centre)
        self.guess = Straight((y - height) / (self.handle_x - centre), centre, height)

    def _scale_data(self) -> Scatter:
        initial = self.initial_data
        x = initial.centre + self.spread.value * (initial.x - initial.centre)
        y = initial.best(x) + initial.compute_residuals(initial.best)
        data = initial.replace_points(x, y)
        data.best = initial.best  # it remains one of the best lines when all x are equal
        return data

    def scene(self) -> Scene:
        data, guess, contour_map = self._scale_data(), self.guess, self.contour_map
        x_variance = variance(data.x)
        determinant = f"det M = N²σ²ₓ = {number(len(data.x) ** 2 * x_variance, 6)}"
        left: list[Primitive] = [data.line(data.best, FIT), data.line(guess, GUESS), data.dots()]
        right = contour_map.create_minimum_marker(data)
        readout = [
            Reading(f"σ²ₓ = {number(x_variance)}"),
            Reading(determinant),
            Reading(f"least E = {number(data.error(data.best), 6)}", FIT),
            Reading(f"rival line's E = {number(data.error(guess), 6)}", GUESS),
        ]
        handle = Handle(
            "Tilt of the rival line", self.handle_x, guess(self.handle_x), self.rotate_guess
        )
        contour_shape = (
            "ellipses round one lowest point" if data.x_spread else "the sides of a level trough"
        )
        return Scene(
            [
                data.panel(left, handles=[handle], title="The best line and a rival"),
                contour_map.create_panel(data, right, guess, self.set_guess),
            ],
            readout,
            f"Left: {data.describe()}, with x at {self.spread.value:.0%} of its spread, so that "
            f"{determinant}. Right: the contours of E(a, b) are {contour_shape}.",
            note=data.note or contour_map.describe_out_of_view(guess),
        )


FIGURES = {"squeeze": Squeeze}
