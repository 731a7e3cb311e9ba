"""Lesson 10: three measurements as one vector, and its projection on the plane of all lines."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.editable import Editable
from lsq_helpers.figures.live import LiveFigure, switch
from lsq_helpers.figures.marks import (
    Arrow,
    Dots,
    Line,
    Polygon,
    Primitive,
    Text,
)
from lsq_helpers.figures.palette import (
    DATA,
    FIT,
    GUESS,
    INK,
    MUTED,
    RESIDUAL,
)
from lsq_helpers.figures.scatter import Scatter, Straight
from lsq_helpers.figures.scene import Movable, Panel, Reading, Scene
from lsq_helpers.figures.wording import Labels, number
from lsq_helpers.numerics.validation import Array

ORIGIN, ONES = np.zeros(3), np.ones(3)
DEGREES_PER_PIXEL = 0.5
EQUAL_X_NOTE = "All x are equal: the plane is only a line, and many (a, b) name its nearest point."


class Projection(LiveFigure):
    """Three points and two lines, as a scatter plot and as vectors in a rotatable view.

    Parameters
    ----------
    x, y : array_like
        Exactly three points.
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figures.projection([0, 1, 2], [3, -1, 7]).scene().readout[0].text
    'best line: E = 24'
    """

    title = "the data as a vector, and its projection"
    hint = "Drag the right-hand picture to turn it. On the left, move the red line or the points."

    def __init__(self, x: ArrayLike, y: ArrayLike, *, labels: Labels = ("x", "y")) -> None:
        self.initial_data = Scatter(x, y, labels, y_margin=0.3)
        point_count = len(self.initial_data.x)
        if point_count != 3:
            raise ValueError(
                f"x and y must have exactly 3 points, one for each dimension; got {point_count}. "
                "Select three, as in x[:3], y[:3]."
            )
        buttons = {
            "From above": lambda: self.set_elevation(90),
            "Edge on": lambda: self.set_elevation(0),
            "Level line": lambda: self.set_guess(self.data.mean_line),
            "Best line": lambda: self.set_guess(self.data.best),
        }
        self.show_axes = switch("Axes")
        super().__init__([self.show_axes], buttons)

    def start(self) -> None:
        data = self.initial_data
        self.points = Editable(data.x, data.y)
        slope = data.best.slope - 0.5 * data.y_axis.span / data.x_axis.span
        self.guess = Straight(slope, data.centre, data.mean_line.y + 0.07 * data.y_axis.span)
        self.azimuth, self.elevation = -15.0, 27.0

    @property
    def data(self) -> Scatter:
        return self.initial_data.replace_points(*self.points.columns)

    def set_guess(self, line: Straight) -> None:
        self.guess = line

    def set_elevation(self, elevation: float) -> None:
        self.elevation = min(max(elevation, -90), 90)

    def rotate_camera(self, right: float, up: float) -> None:
        self.azimuth -= DEGREES_PER_PIXEL * right
        self.set_elevation(self.elevation - DEGREES_PER_PIXEL * up)

    def scene(self) -> Scene:
        data, guess = self.data, self.guess
        min_error, error = data.error(data.best), data.error(guess)
        excess_error = data.replace_points(data.x, data.best(data.x)).error(guess)
        pythagoras = f"E = {number(error)} = {number(excess_error)} + {number(min_error)}"
        residuals = data.compute_residuals(guess) if error else ORIGIN
        angles = f"{_format_angle(residuals, data.x)} to x, {_format_angle(residuals, ONES)} to 1"
        lines = [data.line(data.best, FIT), data.line(guess, GUESS)]
        points = Movable("Point", data.x, data.y, self.points.move)
        return Scene(
            [
                data.panel(
                    [*lines, data.residual_segments(data.best), data.dots()],
                    handles=[*data.create_handles(guess, self.set_guess), points],
                    title="Three points, two lines",
                    share=0.6,
                ),
                self._create_vector_panel(data, has_triangle=bool(min_error and excess_error)),
            ],
            [
                Reading(f"best line: E = {number(min_error)}", FIT),
                Reading(f"your line: {pythagoras}; residual at {angles}", GUESS),
                Reading(f"area² = det M = {number((3 * data.x_spread) ** 2)}"),
            ],
            f"Left: {data.describe()}, their best line and a rival. Right: the vector y above the "
            f"{'plane' if data.x_spread else 'line'} made by x and 1. The best line is the point "
            f"directly beneath it, and with the rival makes a right triangle: {pythagoras}.",
            note="" if data.x_spread else EQUAL_X_NOTE,
        )

    def _create_vector_panel(self, data: Scatter, has_triangle: bool) -> Panel:
        y, fitted, guess = data.y, data.best(data.x), self.guess(data.x)
        basis = _compute_orthonormal_basis(data.x, y)
        scale = max(math.hypot(*y), 2.0)
        camera = Camera(basis, self.azimuth, self.elevation, (2 * y + data.mean_line.y) / 4.6)

        half_width = 0.5 * scale * basis[1] if data.x_spread else ORIGIN
        plane_centre = (fitted + data.mean_line.y) / 4
        start, end = plane_centre - 0.5 * scale * basis[0], plane_centre + 0.7 * scale * basis[0]
        plane = [start - half_width, end - half_width, end + half_width, start + half_width]
        primitives: list[Primitive] = [
            Polygon(*camera.project_points(plane), MUTED, 0.1, outline=1)
        ]
        if self.show_axes.value:
            for name, tip in zip(["y₁", "y₂", "y₃"], 0.4 * scale * np.eye(3), strict=True):
                primitives.append(Line(*camera.project_points([ORIGIN, tip]), MUTED, 1))
                primitives.append(camera.create_label(tip, name, MUTED))
        if has_triangle:
            rise = 0.05 * scale * _normalize_vector(y - fitted)
            run = 0.05 * scale * _normalize_vector(guess - fitted)
            right_angle = [fitted + rise, fitted + rise + run, fitted + run]
            primitives.append(Line(*camera.project_points(right_angle), INK, 1.2))
        primitives += [
            Polygon(*camera.project_points([ORIGIN, ONES, ONES + data.x, data.x]), INK, 0.14),
            Line(*camera.project_points([y, guess, fitted]), GUESS, 1.8, dashed=True),
            camera.create_arrow(ORIGIN, fitted, FIT),
            camera.create_arrow(ORIGIN, data.x, INK),
            camera.create_arrow(ORIGIN, ONES, INK),
            camera.create_arrow(fitted, y, RESIDUAL),
            camera.create_arrow(ORIGIN, y, DATA),
            Dots(*camera.project_points([guess]), GUESS, 6),
            Dots(*camera.project_points([fitted]), FIT, 6),
            Dots(*camera.project_points([y]), DATA, 6),
            camera.create_label(data.x, "x", INK),
            camera.create_label(ONES, "1", INK, (0, -14)),
            camera.create_label(fitted, "ŷ", FIT, (4, -17)),
            camera.create_label(y, "y", DATA, (-14, 8)),
        ]
        axis = Axis(-0.6 * scale, 0.6 * scale)
        title = "One point, and the plane of all lines"
        return Panel(
            axis, axis, primitives, title=title, axes=False, equal=True, turn=self.rotate_camera
        )


@dataclass
class Camera:
    """An orthographic view of `centre`. The angles are in degrees, relative to `basis`."""

    basis: Array
    azimuth: float
    elevation: float
    centre: Array

    def project_points(self, points: ArrayLike) -> tuple[Array, Array]:
        """Return the panel coordinates of three-dimensional `points`."""
        u, v, height = self.basis @ (np.array(points) - self.centre).T
        azimuth, elevation = math.radians(self.azimuth), math.radians(self.elevation)
        right = u * math.cos(azimuth) + v * math.sin(azimuth)
        depth = v * math.cos(azimuth) - u * math.sin(azimuth)
        return right, depth * math.sin(elevation) + height * math.cos(elevation)

    def create_arrow(self, tail: Array, tip: Array, colour: str) -> Arrow:
        (x0, x1), (y0, y1) = self.project_points([tail, tip])
        return Arrow(x0, y0, x1, y1, colour)

    def create_label(
        self, point: Array, text: str, colour: str, offset: tuple[float, float] = (0, 12)
    ) -> Text:
        (x,), (y,) = self.project_points([point])
        return Text(x, y, text, colour, offset=offset, size=16)


def _compute_orthonormal_basis(x: Array, y: Array) -> Array:
    """Return rows along 1, perpendicular to 1 in the plane of x and 1, and normal towards y."""
    first = _normalize_vector(ONES)
    # If all x are equal, any plane through 1 serves: choose one whose normal points at y.
    candidates = [x - x[0], np.cross(y - y[0], ONES), np.array([-1.0, 0, 1])]
    in_plane = _normalize_vector(next(vector for vector in candidates if vector.any()))
    normal = _normalize_vector(np.cross(first, in_plane))
    if normal @ y < -1e-12 * math.hypot(*y):
        normal = -normal
    return np.array([first, np.cross(normal, first), normal])


def _normalize_vector(vector: Array) -> Array:
    return vector / math.hypot(*vector)


def _format_angle(u: Array, v: Array) -> str:
    if not (u.any() and v.any()):
        return "no angle"
    cosine = np.clip(_normalize_vector(u) @ _normalize_vector(v), -1, 1)
    return f"{math.degrees(math.acos(cosine)):.0f}°"


FIGURES = {"projection": Projection}
