"""A fit to the columns of a table, written up with its units and uncertainties."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lsq_helpers.figures.static_figure import StaticFigure
from lsq_helpers.figures.wording import validate_labels
from lsq_helpers.formatting.numbers import format_number
from lsq_helpers.formatting.units import extract_unit, format_unit_product, remove_unit, split_label
from lsq_helpers.numerics.expression import parse_expression
from lsq_helpers.numerics.validation import validate_vector

from .angles import check_angle_unit
from .diagnostics import describe_goodness_of_fit, describe_residual_pattern
from .figure import draw_report
from .models import fit_model, infer_unit_exponents, resolve_model, shift_origin
from .points import describe_selection, format_count, select_points
from .typesetting import Line, ModelLine, Quantity, render_html, render_latex, render_text
from .variables import ErrorBars, Uncertainty, Variable, get_label


class Report:
    """A fit to a table, which prints as a result to quote.

    Parameters
    ----------
    table : DataFrame
        The data, such as the result of `read_table`.
    x, y : str
        A column's name, or a formula of columns such as "T^2".
    model : str
        A key of `MODELS`, or a formula in x such as "A*exp(-x/tau) + c".
    sigma, sigma_x : float, str or dict, optional
        The error bars of the column that y or x uses: one number, a column's name, a percentage
        such as "2%", or a formula such as "sqrt(counts)". They are propagated through a formula
        for y or x; if that uses several columns, pass a dictionary with an entry for each.
        With neither, the noise is estimated from the scatter. With only `sigma_x`, y is exact.
    labels : (str, str), optional
        The axis labels, with units in brackets. A label converts no numbers.
    start : dict, optional
        Starting values for the coefficients of a nonlinear model.
    x_range : (float, float), optional
        The inclusive limits of x for the fit. Either may be None.
    exclude : list of int
        The rows to leave out. The first row of data is 1.
    derived : dict, optional
        Formulas of the coefficients, by label: ``{"g (m/s²)": "4*pi^2/a"}``.
    readings : list of float
        New values of y, for each of which x is read from the fitted curve.

    Attributes
    ----------
    fit : LeastSquaresFit
    left_out : int
        The number of rows with an empty cell in a column that is used.
    quantities : list of Quantity
        The name, value, standard error and unit of each quoted result.

    Examples
    --------
    >>> table = pd.DataFrame({"L (m)": [0.25, 0.5, 1.0], "T (s)": [1.01, 1.41, 2.01]})
    >>> report = Report(table, "L (m)", "T^2", sigma=0.01, derived={"g (m/s²)": "4*pi^2/a"})
    >>> round(report.quantities[-1].value, 2)
    9.83
    """

    def __init__(
        self,
        table: pd.DataFrame,
        x: str,
        y: str,
        model: str = "line",
        sigma: ErrorBars = None,
        labels: Sequence[str] | None = None,
        *,
        sigma_x: ErrorBars = None,
        start: Mapping[str, float] | None = None,
        x_range: Sequence[float | None] | None = None,
        exclude: Iterable[int] = (),
        derived: Mapping[str, str] | None = None,
        readings: Sequence[float] = (),
    ) -> None:
        self._x = Uncertainty(Variable(table, x, "x"), sigma_x, "sigma_x")
        self._y = Uncertainty(Variable(table, y, "y"), sigma, "sigma")
        self.model = resolve_model(model, remove_unit(str(x)))
        self.source = str(table.attrs.get("source", "table"))
        self._variables = (self._x.variable, self._y.variable)
        self.labels = validate_labels(
            labels or [variable.make_label() for variable in self._variables]
        )
        self._units = list(map(Variable.extract_unit, self._variables, self.labels, strict=True))
        self.points = select_points(self._x, self._y, self.model.shiftable_axes, x_range, exclude)
        self.left_out = len(table) - len(self.points.x)
        points, is_fitted = self.points, self.points.is_fitted
        self.model = shift_origin(self.model, points.x[is_fitted])
        angle_lines = self._check_angles(table)
        self.fit = fit_model(
            self.model,
            points.x[is_fitted],
            points.y[is_fitted],
            points.sigma_y,
            points.sigma_x,
            start,
        )
        if np.size(readings):
            readings = validate_vector(np.atleast_1d(readings), "readings").tolist()
        self.quantities = [
            *self._quote_coefficients(),
            *itertools.starmap(self._derive_quantity, (derived or {}).items()),
            *map(self._read_calibration, readings),
        ]
        self._lines: list[Line] = [
            *self._describe_data(),
            *describe_selection(points, x_range),
            *self.quantities,
            *describe_goodness_of_fit(self.fit, self._units[1]),
            *describe_residual_pattern(self.model, self.fit),
            *self._describe_unit_changes(),
            *angle_lines,
        ]

    def __repr__(self) -> str:
        return render_text(self._lines)

    def _repr_html_(self) -> str:
        return render_html(self._lines)

    def to_latex(self) -> str:
        r"""Return the report as LaTeX source that needs no package.

        Examples
        --------
        >>> report = Report(pd.DataFrame({"x": [1, 2, 3], "y": [2, 5, 6]}), "x", "y")
        >>> print(report.to_latex().splitlines()[2])
        \quad $a$ $= 2.00 \pm 0.58$ \\
        """
        return render_latex(self._lines)

    def picture(self) -> StaticFigure:
        """Return the figure: the points, the fit with its 95% confidence band, and residuals.

        Examples
        --------
        >>> report = Report(pd.DataFrame({"x": [1, 2, 3], "y": [2, 5, 6]}), "x", "y")
        >>> fit_axes, residual_axes = report.picture().figure.axes
        >>> residual_axes.get_xlabel()
        'x'
        """
        return draw_report(self.fit, self.points, self.labels)

    def save(self, kind: str = "png", folder: str | Path = ".") -> Path:
        """Write the figure under an unused file name, and return its path.

        Parameters
        ----------
        kind : {"png", "pdf"}
            The file format.
        folder : str or Path
            An existing directory to write to.

        Examples
        --------
        >>> report = Report(pd.DataFrame({"x": [1, 2, 3], "y": [2, 5, 6]}), "x", "y")
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as directory:
        ...     [report.save("pdf", directory).name[-9:] for _ in range(2)]
        ['fit-1.pdf', 'fit-2.pdf']
        """
        content = self.picture().to_bytes(kind)
        stem = re.sub(r"[^\w-]+", "_", Path(self.source).stem)[:80]
        for number in itertools.count(1):
            path = Path(folder, f"{stem}-fit-{number}.{kind}")
            try:
                with path.open("xb") as file:
                    file.write(content)
                break
            except FileExistsError:
                continue
        return path

    def _check_angles(self, table: pd.DataFrame) -> list[str]:
        """Check the unit of each angle in the model, and in the formulas for x and y."""
        model = parse_expression(self.model.expression)
        lines = check_angle_unit(model, "x", self._units[0], self.points.x)
        for variable in self._variables:
            if variable.expression is not None:
                for name, column in variable.symbols.items():
                    unit = extract_unit(get_label(table, column))
                    values = table[column].dropna().to_numpy(float)
                    lines += check_angle_unit(variable.expression, name, unit, values)
        return lines

    def _describe_data(self) -> list[Line]:
        summary = f"{self.source}: {format_count(len(self.fit.y), 'point')}"
        if self.left_out:
            summary += f"; {format_count(self.left_out, 'incomplete row')} left out"
        latex = f"y = {parse_expression(self.model.expression).to_latex()}"
        legend = f", with y = {self.labels[1]} and x = {self.labels[0]}"
        lines: list[Line] = [summary, ModelLine(self.model.formula, latex, legend)]
        if self._x.sources or (self._y.sources and self._y.variable.expression is not None):
            sources = [axis.describe_source() for axis in (self._y, self._x) if axis.sources]
            if not self._y.sources:
                sources.append("none on y, which is taken as exact")
            lines.append(f"Error bars: {'; '.join(sources)}.")
        return lines

    def _quote_coefficients(self) -> list[Quantity]:
        x_unit, y_unit = self._units
        fit, quantities = self.fit, []
        all_exponents = infer_unit_exponents(self.model, fit)
        for name, value, error, exponents in zip(
            fit.names, fit.coefficients, fit.quoted_errors, all_exponents, strict=True
        ):
            y_exponent, x_exponent = exponents or (0, 0)
            if self._x.variable.is_logarithm:
                x_exponent = 0
            if self._y.variable.is_logarithm:
                y_exponent = 0
            factors = [(y_unit or "unit of y", y_exponent), (x_unit or "unit of x", x_exponent)]
            has_unit = (y_unit and y_exponent) or (x_unit and x_exponent)
            unit = format_unit_product(factors) if has_unit else ""
            quantities.append(Quantity(name, value, error, unit))
        return quantities

    def _derive_quantity(self, label: str, formula: str) -> Quantity:
        value, error = self.fit.propagate_error(formula)
        if not self.fit.quoted_errors.any():
            error = 0.0
        name, unit = split_label(label)
        return Quantity(name, value, error, unit, f", from {formula}")

    def _read_calibration(self, reading: float) -> Quantity:
        """Return x for a new y, whose error bar is that of the fitted points near it."""
        fit, y = self.fit, reading - float(self.points.offsets.get("y", 0))
        sigma = None
        if fit.sigma is not None:
            order = np.argsort(fit.y)
            sigma = float(np.interp(y, fit.y[order], fit.sigma[order]))
        value, error = fit.predict_x(y, sigma)
        remark = f", at y = {format_number(reading, 15)}"
        if sigma:
            remark += f" ± {format_number(sigma, 2)}"
        if not fit.x.min() <= value <= fit.x.max():
            remark += ". This is outside the range of the calibration"
        return Quantity("x", value, error, self._units[0], remark)

    def _describe_unit_changes(self) -> list[str]:
        """Typing "m" over "cm" in a column's label looks like a conversion, and is none."""
        lines = []
        for variable, label_unit in zip(self._variables, self._units, strict=True):
            file_unit = variable.extract_unit(variable.make_label())
            if file_unit and label_unit and file_unit != label_unit:
                lines.append(
                    f"Check the units: the file gives {variable.parameter_name} in {file_unit}, "
                    f"and nothing was converted to {label_unit}."
                )
        return lines
