"""Lesson 15: Gauss–Newton steps on the error surface of an exponential decay."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.live import LiveFigure, slider
from lsq_helpers.figures.marks import Arrow, Dots, Line, Primitive, Rings, Segments
from lsq_helpers.figures.palette import FIT, GUESS, MUTED
from lsq_helpers.figures.scatter import Scatter
from lsq_helpers.figures.scene import Handle, Panel, Reading, Scene, join_readings
from lsq_helpers.figures.wording import Labels, number, rounded
from lsq_helpers.numerics.validation import Array, validate_vector

MAX_EXPONENT = 30  # of k·x; a step beyond this is refused, so that nothing overflows
CONTOUR_FRACTIONS = [0.003, 0.015, 0.05, 0.12, 0.25, 0.5, 0.9, 2, 5]  # of Σy², above the minimum


class GaussNewton(LiveFigure):
    """A draggable guess for y = A exp(−kx), and the Gauss–Newton step from it.

    Parameters
    ----------
    x, y : array_like
        The data. x is measured from its smallest value.
    start : pair of float, optional
        The initial (A, k).
    labels : pair of str
        The axis labels.

    Examples
    --------
    >>> from lsq_helpers import figures
    >>> figure = figures.gauss_newton([0, 1, 2], [8, 4, 2])
    >>> for _ in range(8):
    ...     figure.buttons["Step"].click()
    >>> figure.scene().readout[0].text
    'your guess A = 8, k = 0.693'
    """

    title = "Gauss–Newton steps"
    hint = "Drag the guess on the right. The arrow is the next step."

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        start: ArrayLike | None = None,
        labels: Labels = ("x", "y"),
    ) -> None:
        self.data = data = Scatter(x, y, labels)
        self.elapsed = data.x - data.x.min()
        self.duration = float(self.elapsed.max()) or 1.0
        self.best = amplitude, rate = self._find_minimum()
        rate_scale = max(abs(rate), 1 / self.duration)
        self.rate_axis = Axis(rate - 1.5 * rate_scale, rate + 3 * rate_scale, "k")
        self.amplitude_axis = Axis.around([0, 1.8 * amplitude], "A", margin=0)
        self.contours = self._create_contours()

        self.initial_guess = np.array([0.7 * amplitude, rate - rate_scale / 2])
        if start is not None:
            self.initial_guess = validate_vector(start, "start")
            if len(self.initial_guess) != 2 or not self._is_in_range(self.initial_guess):
                raise ValueError(f"start is {start!r}. Pass a pair (A, k) that is nearer the data.")
        self.damping = slider("Damping λ", 0, 0, 4, 0.1, ".1f")
        super().__init__([self.damping], {"Step": self.take_step})

    def start(self) -> None:
        self.history = [self.initial_guess]

    def move_guess(self, rate: float, amplitude: float) -> None:
        limit = MAX_EXPONENT / self.duration
        self.history = [np.array([amplitude, np.clip(rate, -limit, limit)])]

    def take_step(self) -> None:
        guess = self.history[-1]
        following = guess + self.compute_step(guess, self.damping.value)
        if self._is_in_range(following):
            self.history.append(following)

    def compute_error(self, guess: Array) -> float:
        return float(np.sum((self.data.y - _evaluate_decay(guess, self.elapsed)) ** 2))

    def compute_step(self, guess: Array, damping: float) -> Array:
        jacobian = _compute_jacobian(guess, self.elapsed)
        norms = np.linalg.norm(jacobian, axis=0)
        norms[norms == 0] = 1
        scaled = jacobian / norms  # so the diagonal of the normal equations is 1
        residuals = self.data.y - _evaluate_decay(guess, self.elapsed)
        matrix = scaled.T @ scaled + damping * np.eye(2)
        return np.asarray(np.linalg.lstsq(matrix, scaled.T @ residuals)[0] / norms)

    def scene(self) -> Scene:
        guess = self.history[-1]
        step = self.compute_step(guess, self.damping.value)
        amplitude = rounded(guess[0], self.amplitude_axis.span)
        rate = rounded(guess[1], self.rate_axis.span)
        readout = [
            Reading(f"your guess A = {amplitude}, k = {rate}", GUESS),
            Reading(f"E = {self._format_error(guess)}"),
            Reading(f"after the next step {self._format_error(guess + step)}"),
            Reading(f"least {self._format_error(self.best)}", FIT),
        ]
        return Scene(
            [self._create_data_panel(guess, step), self._create_surface_panel(guess, step)],
            readout,
            f"Left: {self.data.describe()}, with an exponential curve. Right: the bent contours "
            f"of E(A, k), and an arrow for the next step. {join_readings(readout)}.",
            note=self._describe_problem(guess, step),
        )

    def _create_data_panel(self, guess: Array, step: Array) -> Panel:
        data, grid = self.data, np.linspace(0, self.elapsed.max(), 80)
        curve = _evaluate_decay(guess, grid)
        linearized = curve + _compute_jacobian(guess, grid) @ step
        marks: list[Primitive] = [
            Segments(data.x, data.y, data.x, _evaluate_decay(guess, self.elapsed)),
            data.dots(),
            Line(grid + data.x.min(), linearized, GUESS, 1.5, dashed=True),
            Line(grid + data.x.min(), curve, GUESS),
        ]
        return data.panel(marks, title="y = A exp(−kx)")

    def _create_surface_panel(self, guess: Array, step: Array) -> Panel:
        amplitudes, rates = np.transpose(self.history)
        marks: list[Primitive] = [
            *self.contours,
            *self._create_ellipse(guess),
            Rings(self.best[1], self.best[0], FIT, 5),
            Line(rates, amplitudes, GUESS, 1.5),
            Dots(rates, amplitudes, GUESS, 3),
            Arrow(guess[1], guess[0], guess[1] + step[1], guess[0] + step[0], GUESS, 2),
        ]
        handle = Handle(
            "Your guess",
            float(np.clip(guess[1], self.rate_axis.low, self.rate_axis.high)),
            float(np.clip(guess[0], self.amplitude_axis.low, self.amplitude_axis.high)),
            self.move_guess,
            anywhere=True,
        )
        title = "Contours of E(A, k)"
        return Panel(self.rate_axis, self.amplitude_axis, marks, handles=[handle], title=title)

    def _create_ellipse(self, guess: Array) -> list[Primitive]:
        """Return the contour of the linearized error that passes through `guess`."""
        jacobian, step = _compute_jacobian(guess, self.elapsed), self.compute_step(guess, 0)
        spans = np.array([self.amplitude_axis.span, self.rate_axis.span])
        _, singular_values, directions = np.linalg.svd(jacobian * spans, full_matrices=False)
        if len(singular_values) < 2 or singular_values[1] <= 1e-9 * singular_values[0]:
            return []
        angles = np.linspace(0, 2 * np.pi, 120)
        circle = np.linalg.norm(jacobian @ step) * np.column_stack([np.cos(angles), np.sin(angles)])
        amplitudes, rates = (guess + step + (circle / singular_values) @ directions * spans).T
        return [Line(rates, amplitudes, GUESS, 1.2, dashed=True)]

    def _create_contours(self) -> list[Line]:
        """For each k the error is a parabola in A, so each contour has two values of A."""
        rates = np.linspace(self.rate_axis.at(-0.02), self.rate_axis.at(1.02), 600)
        amplitudes, errors, curvatures = self._minimize_over_amplitude(rates)
        min_error, contours = self.compute_error(self.best), []
        for fraction in CONTOUR_FRACTIONS:
            excess = min_error + fraction * (self.data.y @ self.data.y) - errors
            inside = np.flatnonzero(excess > 0)
            for run in np.split(inside, np.flatnonzero(np.diff(inside) > 1) + 1):
                if len(run):
                    # Go along the top, return along the bottom, and close the loop.
                    loop = np.concatenate([run, run[::-1], run[:1]])
                    signs = np.repeat([1, -1, 1], [len(run), len(run), 1])
                    heights = amplitudes[loop] + signs * np.sqrt(excess[loop] / curvatures[loop])
                    contours.append(Line(rates[loop], heights, MUTED, 1, opacity=0.7))
        return contours

    def _minimize_over_amplitude(self, rates: Array) -> tuple[Array, Array, Array]:
        """Return the best A for each k, its error, and the coefficient of A² in the error."""
        columns = np.exp(-np.outer(rates, self.elapsed))
        curvatures = np.vecdot(columns, columns)
        amplitudes = columns @ self.data.y / curvatures
        residuals = self.data.y - amplitudes[:, None] * columns
        return amplitudes, np.vecdot(residuals, residuals), curvatures

    def _find_minimum(self) -> Array:
        """Search ever finer grids of k. `fit_curve` would import SciPy."""
        rate, half_range = 0.0, MAX_EXPONENT / 2 / self.duration
        for _ in range(7):
            rates = rate + half_range * np.linspace(-1, 1, 41)
            amplitudes, errors, _ = self._minimize_over_amplitude(rates)
            index = errors.argmin() if np.ptp(errors) else len(rates) // 2
            rate, half_range = rates[index], half_range / 20
        return np.array([amplitudes[index], rate])

    def _is_in_range(self, guess: Array) -> bool:
        is_moderate = abs(guess[0]) <= 1e9 * self.data.y_axis.span + abs(self.best[0]) * 10
        return bool(is_moderate and abs(guess[1]) * self.duration <= MAX_EXPONENT * (1 + 1e-9))

    def _format_error(self, guess: Array) -> str:
        if not self._is_in_range(guess):
            return "enormous"
        error = self.compute_error(guess)
        return number(error if error > 1e-12 * (self.data.y @ self.data.y) else 0, 6)

    def _describe_problem(self, guess: Array, step: Array) -> str:
        if not self.data.x_spread:
            return "All x are equal, so every k fits equally well."
        if not self._is_in_range(guess + step):
            return "The next step is too long to take. Raise the damping, or move the guess."
        rounding_error = 1e-9 * (self.data.y @ self.data.y)
        if self.compute_error(guess + step) > self.compute_error(guess) + rounding_error:
            return "The next step overshoots, and raises E. Try some damping."
        if not (self.amplitude_axis.contains(guess[0]) and self.rate_axis.contains(guess[1])):
            return "Your guess is outside the map. Step on, or click the map to start again."
        return ""


def _evaluate_decay(guess: Array, x: Array) -> Array:
    return np.asarray(guess[0] * np.exp(-guess[1] * x))


def _compute_jacobian(guess: Array, x: Array) -> Array:
    decay = np.exp(-guess[1] * x)
    return np.column_stack([decay, -guess[0] * x * decay])


FIGURES = {"gauss_newton": GaussNewton}
