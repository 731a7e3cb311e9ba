"""Lesson 3: a line with its squared residuals is one point on the contour map of E(a, b)."""

from numpy.typing import ArrayLike

from lsq_helpers.figures.contour_map import ContourMap
from lsq_helpers.figures.live import LiveFigure, switch
from lsq_helpers.figures.marks import Primitive
from lsq_helpers.figures.palette import FIT, GUESS, RESIDUAL
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Reading, Scene
from lsq_helpers.figures.wording import Labels, number


class SquaresAndBowl(LiveFigure):
    """A draggable line with its squares, beside the contour map of E(a, b).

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
    >>> figure = figures.squares_and_bowl([1, 2, 3, 4], [2, 5, 4, 7], start=(2, -1))
    >>> figure.scene().readout[1].text
    'E = 6'
    """

    title = "the squares and the bowl"
    hint = "Drag a handle on either side. The stronger the blue, the lower E."

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        start: ArrayLike | None = None,
        labels: Labels = ("x", "y"),
    ) -> None:
        self.data = Scatter(x, y, labels)
        if len(self.data.x) < 20:  # wider margins keep each of a few squares fully in view
            self.data = Scatter(x, y, labels, y_margin=0.35, x_margin=0.28)
        start_line = None if start is None else Straight.from_coefficients(start, "start")
        self.contour_map = ContourMap(self.data, include=start_line)
        self.initial_guess = start_line or self.contour_map.choose_initial_guess(self.data)
        self.show_best_line = switch("Best line")
        buttons = {"Go to the bottom": lambda: self.set_guess(self.data.best)}
        super().__init__([self.show_best_line], buttons)

    def start(self) -> None:
        self.guess = self.initial_guess

    def set_guess(self, line: Straight) -> None:
        self.guess = line

    def scene(self) -> Scene:
        data, contour_map, guess = self.data, self.contour_map, self.guess
        equation, error = data.format_equation(guess), number(data.error(guess), 6)
        left: list[Primitive] = [data.squares(guess), data.dots()]
        right: list[Primitive] = [contour_map.create_contour(data, guess)]
        readout = [Reading(f"your line {equation}", GUESS), Reading(f"E = {error}", RESIDUAL)]
        if self.show_best_line.value:
            text = f"least E = {number(data.error(data.best), 6)}"
            right += contour_map.create_minimum_marker(data)
            if data.x_spread:
                left.append(data.line(data.best, FIT))
                text = f"best line {data.format_equation(data.best)}, {text}"
            readout.append(Reading(text, FIT))
        left.append(data.line(guess, GUESS))
        handles = data.create_handles(guess, self.set_guess)
        return Scene(
            [
                data.panel(left, handles=handles, title="The squares"),
                contour_map.create_panel(data, right, guess, self.set_guess),
            ],
            readout,
            f"Left: {data.describe()}, with the line {equation} and a square on each residual. "
            f"Right: a contour map of E(a, b), on which that line is one point, with E = {error}.",
            note=data.note or contour_map.describe_out_of_view(guess),
        )


FIGURES = {"squares_and_bowl": SquaresAndBowl}
