"""Lesson 14: the weights of a rival unbiased slope, which cannot beat least squares."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsq_helpers.core.statistics import mean, standard_deviation
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure
from lsq_helpers.figures.marks import Dots, Line, Polygon, Primitive, Segments
from lsq_helpers.figures.palette import FIT, GUESS, MUTED, RESIDUAL
from lsq_helpers.figures.scene import Movable, Panel, Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, number, rounded, validate_labels
from lsq_helpers.numerics.validation import Array, validate_vector

EQUAL_X_NOTE = "The x are all equal, so no weights give an unbiased slope."
TWO_POINTS_NOTE = "With two points the two conditions fix both weights, so there is no rival."
BAR_LABELS = {0.0: "least squares", 1.0: "yours"}


class RivalWeights(LiveFigure):
    """Draggable weights of a linear estimate of the slope, which stays unbiased.

    Parameters
    ----------
    x : array_like
        Where the readings are taken.
    noise : float
        The standard deviation of each reading.
    labels : pair of str
        The first labels the x axis.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.rival_weights([1, 2, 3, 4, 5], noise=4).scene().readout[0].text
    'least squares SE 1.265'
    """

    title = "a rival's weights"
    hint = "Drag a red weight up or down. The others follow, to keep the slope unbiased."

    def __init__(self, x: ArrayLike, noise: float = 1, *, labels: Labels = ("x", "y")) -> None:
        self.x = validate_vector(x, "x")
        if not 0 < noise < np.inf:
            raise ValueError(f"noise must be positive; got {noise!r}. Give a standard deviation.")
        self.noise = noise
        self.x_axis = Axis.around(self.x, validate_labels(labels)[0], margin=0.1)
        self.deviations = self.x - mean(self.x)
        self.has_slope = standard_deviation(self.x) > 0
        self.best_weights = self.scale_to_unbiased(self.deviations)
        is_lowest, is_highest = self.x == self.x.min(), self.x == self.x.max()
        self.end_point_weights = self.compare_groups(is_lowest, is_highest)
        largest_weight = np.abs([self.best_weights, self.end_point_weights]).max()
        self.max_weight = float(2 * largest_weight) or 1.0
        halves = self.compare_groups(self.deviations < 0, self.deviations > 0)
        buttons = {
            "End points": self.start,
            "Two halves": lambda: self.set_weights(halves),
            "Least squares": lambda: self.set_weights(self.best_weights),
        }
        super().__init__(buttons=buttons)

    def scale_to_unbiased(self, weights: Array) -> Array:
        """Scale `weights`, whose sum is 0, so that their sum of products with x is 1."""
        if not self.has_slope:
            return np.zeros(len(self.x))
        return np.asarray(weights / (weights @ self.deviations))

    def compare_groups(self, is_left: NDArray[np.bool], is_right: NDArray[np.bool]) -> Array:
        """Return the weights of the slope between the centres of two groups of points."""
        if not self.has_slope:
            return np.zeros(len(self.x))
        return self.scale_to_unbiased(is_right / is_right.sum() - is_left / is_left.sum())

    def start(self) -> None:
        self.set_weights(self.end_point_weights)

    def set_weights(self, weights: Array) -> None:
        self.weights = weights.copy()

    def move_weight(self, index: int, _x: float, weight: float) -> None:
        """Move one weight, and the others as little as the two conditions allow."""
        # The residuals of a fit to the unit vector sum to 0, and so do their products with x.
        direction = -1 / len(self.x) - self.best_weights[index] * self.deviations
        direction[index] += 1
        if not self.has_slope or direction[index] < 1e-9:  # the conditions fix this weight
            return
        step = (weight - self.weights[index]) * direction / direction[index]
        is_moving = step != 0
        distance_to_edge = self.max_weight - np.sign(step) * self.weights
        fraction = np.min(distance_to_edge[is_moving] / np.abs(step[is_moving]), initial=1)
        self.weights += fraction * step

    def scene(self) -> Scene:
        best_sum = float(np.sum(self.best_weights**2))
        gap_sum = float(np.sum((self.weights - self.best_weights) ** 2))
        rival_sum = float(np.sum(self.weights**2))
        readout = [
            Reading(f"least squares SE {number(self.noise * np.sqrt(best_sum))}", FIT),
            Reading(f"your SE {number(self.noise * np.sqrt(rival_sum))}", GUESS),
            Reading(
                f"Σd² = {rounded(rival_sum, best_sum)} = {rounded(best_sum, best_sum)} + "
                f"{rounded(gap_sum, best_sum)} from the gaps",
                RESIDUAL,
            ),
        ]
        note = TWO_POINTS_NOTE if len(self.x) == 2 else ""
        if not self.has_slope:
            readout, note = [], EQUAL_X_NOTE
        return Scene(
            [self.create_weights_panel(), create_sums_panel(best_sum, gap_sum)],
            readout,
            f"Least-squares weights on a straight line and a rival's weights, at {len(self.x)} "
            f"values of x, beside a bar for each sum of squares: {join_readings(readout)}.",
            note=note,
        )

    def create_weights_panel(self) -> Panel:
        x, order = self.x, np.argsort(self.x)
        primitives: list[Primitive] = [
            Line([self.x_axis.low, self.x_axis.high], [0, 0], MUTED, 1),
            Line(x[order], self.best_weights[order], FIT, 2),
            Segments(x, self.best_weights, x, self.weights, RESIDUAL, 4),
            Dots(x, self.best_weights, FIT),
            Dots(x, self.weights, GUESS),
        ]
        weight_axis = Axis(-1.1 * self.max_weight, 1.1 * self.max_weight, "weight d")
        handles = [Movable("Weight", x, self.weights, self.move_weight)]
        return Panel(self.x_axis, weight_axis, primitives, handles=handles, share=2)


def create_sums_panel(best_sum: float, gap_sum: float) -> Panel:
    """Return a bar for the least-squares Σc², and the same bar with the rival's Σg² on top."""

    def create_bar(centre: float, low: float, high: float, colour: str) -> Polygon:
        corners_x = centre + np.array([-0.3, 0.3, 0.3, -0.3])
        return Polygon(corners_x, [low, low, high, high], colour, opacity=0.75)

    bars = [
        create_bar(0, 0, best_sum, FIT),
        create_bar(1, 0, best_sum, FIT),
        create_bar(1, best_sum, best_sum + gap_sum, RESIDUAL),
    ]
    axis_limit = max(2 * best_sum, 1.05 * (best_sum + gap_sum)) or 1.0
    return Panel(Axis(-0.6, 1.6, "", BAR_LABELS), Axis(0, axis_limit, "Σd² = variance / σ²"), bars)


FIGURES = {"rival_weights": RivalWeights}
