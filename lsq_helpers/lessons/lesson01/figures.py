"""Lesson 1: fit a line by eye, then compare it with the least-squares line."""

from numpy.typing import ArrayLike

from lsq_helpers.figures.live import LiveFigure, switch
from lsq_helpers.figures.marks import Primitive
from lsq_helpers.figures.palette import FIT, GUESS
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, number


class FitByEye(LiveFigure):
    """A draggable line and its score. The best line is hidden until it is switched on.

    Parameters
    ----------
    x, y : array_like
        The data.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.fit_by_eye([1, 2, 3, 4], [3, 5, 7, 9]).scene().readout[0].text
    'your line y = 0x + 6, score 20'
    """

    title = "fit by eye"
    hint = "Drag the round handles. The score adds up the squared misses, so lower is better."

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.data = Scatter(x, y, labels)
        self.show_residuals = switch("Misses")
        self.show_squares = switch("Squares")
        self.show_best_line = switch("Best line")
        super().__init__([self.show_residuals, self.show_squares, self.show_best_line])

    def start(self) -> None:
        self.guess = self.data.mean_line

    def set_guess(self, line: Straight) -> None:
        self.guess = line

    def scene(self) -> Scene:
        data, guess = self.data, self.guess
        error = data.error(guess)
        equation = data.format_equation(guess)
        readout = [Reading(f"your line {equation}, score {number(error, 6)}", GUESS)]
        primitives: list[Primitive] = []
        if self.show_squares.value:
            primitives.append(data.squares(guess))
        if self.show_residuals.value:
            primitives.append(data.residual_segments(guess))
        primitives.append(data.dots())
        note = data.note
        if self.show_best_line.value:
            min_error = data.error(data.best)
            label = "best score"
            if data.x_spread:
                label = f"best line {data.format_equation(data.best)}, score"
                primitives.append(data.line(data.best, FIT))
                note = _compare_errors(error, min_error)
            readout.append(Reading(f"{label} {number(min_error, 6)}", FIT))
        primitives.append(data.line(guess, GUESS))
        return Scene(
            [data.panel(primitives, handles=data.create_handles(guess, self.set_guess))],
            readout,
            f"{data.describe()}, with {join_readings(readout)}.",
            note=note,
        )


def _compare_errors(error: float, min_error: float) -> str:
    if error <= min_error * (1 + 1e-9):
        return "Your line is the best line."
    if not min_error:
        return "The best line passes through every point."
    if error > 3 * min_error:
        return f"Your score is {number(error / min_error, 3)} times the best."
    return f"Your score is {number(100 * (error / min_error - 1), 3)}% above the best."


FIGURES = {"fit_by_eye": FitByEye}
