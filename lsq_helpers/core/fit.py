"""The result of any fit: a curve that can be evaluated, printed and plotted."""

from typing import Any

from numpy.typing import ArrayLike

from lsq_helpers.formatting.equations import format_equation, format_latex_display
from lsq_helpers.formatting.numbers import format_number
from lsq_helpers.numerics.nonlinear.model import Model
from lsq_helpers.numerics.solution import Solution
from lsq_helpers.numerics.validation import Array, restore_shape, validate_new_x


class Fit:
    """A fitted curve. `fit(new_x)` evaluates it, more accurately than its coefficients can.

    Attributes
    ----------
    coefficients, residuals : ndarray
        The residuals are y − fit(x).
    error : float
        The sum that was minimized: E, χ² with `sigma`, or the absolute errors (3.21).
    x, y, sigma, sigma_x : ndarray
        Copies of the data. The last two are None if they were not given, except that
        `sigma` is 0 with `sigma_x` alone.

    Examples
    --------
    >>> fit = lsq.fit_line([0, 1, 2], [1, 3, 5])
    >>> fit.a, fit.b, fit(10)
    (2.0, 1.0, 21.0)
    """

    sigma: Array | None = None
    sigma_x: Array | None = None

    def __init__(self, solution: Solution, error: float) -> None:
        self.solution, self.error = solution, error
        self.coefficients, self.residuals = solution.coefficients, solution.residuals
        self.x, self.y = solution.x, solution.y

    @property
    def names(self) -> tuple[str, ...]:
        """The coefficients' names: those in the model of `fit_curve`, or else a, b, c and so on."""
        return self.solution.basis.coefficient_names

    @property
    def a(self) -> float:
        """The slope of a line."""
        return self._get_line_coefficient(0)

    @property
    def b(self) -> float:
        """The intercept of a line."""
        return self._get_line_coefficient(1)

    @property
    def equation(self) -> str:
        """The curve as text, with enough digits to reproduce it."""
        return format_equation(self.solution).text

    def __call__(self, new_x: ArrayLike) -> Any:
        points, shape = validate_new_x(new_x, self.x)
        return restore_shape(self.solution.evaluate_curve(points), shape)

    def plot(self, **options: Any) -> Any:
        """Draw the data and the curve as a static figure.

        Parameters
        ----------
        **options
            Passed to `figures.plot_fit`.

        Examples
        --------
        >>> import lsq_helpers as lsq
        >>> len(lsq.fit_line([1, 2, 3], [2, 5, 6]).plot(residuals=True).figure.axes)
        2
        """
        from lsq_helpers.figures import plot_fit

        return plot_fit(self, **options)

    def __repr__(self) -> str:
        return f"{self.equation}\n{self._format_summary()}"

    def _repr_latex_(self) -> str:
        return format_latex_display(self.solution, self._format_summary())

    def _format_summary(self) -> str:
        return f"{len(self.y)} points; sum of absolute errors {format_number(self.error)}"

    def _get_line_coefficient(self, index: int) -> float:
        name = "ab"[index]
        if isinstance(self.solution.basis, Model) and name in self.names:
            index = self.names.index(name)
        elif not self.solution.is_line:
            raise AttributeError("Only a straight line has a and b. Use fit.coefficients.")
        return float(self.coefficients[index])
