"""Lesson 13's form. Its controls choose the arguments of a Report, and compute nothing."""

import base64
import html
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import DisplayHandle, display

from lsq_helpers.figures.static_figure import StaticFigure
from lsq_helpers.figures.wording import validate_labels
from lsq_helpers.tables.dates import holds_dates

from .browser_widgets import CopyButtons, FigureWidget
from .figure import find_clicked_row
from .file_controls import EXAMPLE, FileControls
from .fit_controls import (
    AxisControls,
    ErrorBarControls,
    ModelControls,
    ResultControls,
    SelectionControls,
)
from .layout import make_row, make_section
from .report import Report
from .typesetting import render_html
from .variables import ErrorBars, Variable, assign_error_bars

PLACEHOLDER_TEXT = "Run this cell to choose a file, its columns and a model."
MIME_TYPES = {"png": "image/png", "pdf": "application/pdf"}

type Output = tuple[dict[str, Any], dict[str, Any]]  # a MIME bundle and its metadata


class Form:
    """Controls for a file, its columns, a model and error bars, with the result below them.

    The result is ordinary output, so a saved notebook keeps the last one that was shown.

    Parameters
    ----------
    path : str or Path, optional
        The file. The default is a simulated example.
    x, y, model, sigma, labels, sigma_x, start, x_range, exclude, derived, readings
        The initial choices, as for `Report`.
    **read_options
        Options of `read_table`.

    Attributes
    ----------
    table : DataFrame or None
    report : Report or None

    Examples
    --------
    >>> Form(model="proportional").report.left_out
    1
    """

    def __init__(
        self,
        path: str | Path | None = None,
        x: str | None = None,
        y: str | None = None,
        model: str = "line",
        sigma: ErrorBars = None,
        labels: Sequence[str] | None = None,
        *,
        sigma_x: ErrorBars = None,
        start: Mapping[str, float] | None = None,
        x_range: Sequence[float | None] | None = None,
        exclude: Sequence[int] = (),
        derived: Mapping[str, str] | None = None,
        readings: Sequence[float] = (),
        **read_options: Any,
    ) -> None:
        self.report: Report | None = None
        self.text = ""
        self._static_figure: StaticFigure | None = None
        self._outputs: list[Output] = []
        self._displays: list[list[DisplayHandle]] = []
        self._column_names: list[str] = []
        self._data_source: object = None
        self._is_updating = True
        self.file = FileControls(path, read_options, self._apply_change)
        self._build_widgets()
        self._is_updating = False
        if path is None and sigma is None and y in (None, "force"):
            sigma = "uncertainty"

        def set_initial_choices() -> None:
            self.model.value = model
            self.model.start.value = "; ".join(f"{k}={v}" for k, v in (start or {}).items())
            self.results.set_derived(derived or {})
            self.results.readings.value = "; ".join(map(str, readings))
            self.file.read_file()
            table = self._update_columns()
            self.selection.set_range(x_range)
            self.selection.set_excluded_rows(exclude)
            self.x.value, self.y.value = x or self.x.value, y or self.y.value
            self._set_error_bars(self.x.get_variable(table), sigma_x)
            self._set_error_bars(self.y.get_variable(table), sigma)
            if labels:
                self.x.label.value, self.y.label.value = validate_labels(labels)

        self._apply_change(set_initial_choices)

    @property
    def table(self) -> pd.DataFrame | None:
        return self.file.table

    def _build_widgets(self) -> None:
        self.x = AxisControls("x", self._observe_controls)
        self.y = AxisControls("y", self._observe_controls)
        self.model = ModelControls(self._observe_controls)
        self.error_bars: dict[str, ErrorBarControls] = {}
        self._error_bar_box = widgets.VBox()
        self.selection = SelectionControls(self._observe_controls)
        self.results = ResultControls(self._observe_controls)
        self.copy_buttons = CopyButtons()
        self.save_buttons = {}
        for kind in MIME_TYPES:
            button = widgets.Button(description=f"Save {kind.upper()}", layout={"width": "7.5em"})
            button.on_click(lambda _, kind=kind: self._save_figure(kind))
            self.save_buttons[kind] = button
        self.save_status, self.code_view = widgets.HTML(), widgets.HTML()
        self.figure = FigureWidget(self._toggle_point, self._apply_change)
        self.widget = widgets.VBox(
            [
                make_row(self.file.path, self.file.upload),
                self.file.section,
                self.x.widget,
                self.y.widget,
                self.model.widget,
                self._error_bar_box,
                make_section(
                    "Leave out points, by a range of x or by a click", self.selection.widget
                ),
                make_section("Derive a quantity, or read a calibration", self.results.widget),
                make_section("The code for this fit", self.code_view),
                make_row(*self.save_buttons.values(), self.copy_buttons),
                self.save_status,
            ]
        ).add_class("mathjax_ignore")

    def _observe_controls(self, *controls: widgets.Widget) -> None:
        for control in controls:
            control.observe(lambda _: self._apply_change(), "value")

    def _apply_change(self, action: Callable[[], None] = lambda: None) -> None:
        """Call `action`, then fit and redraw once, however many controls it sets."""
        if self._is_updating:
            return
        self._is_updating, self.report, self._static_figure = True, None, None
        self.code, error_lines = "", []
        try:
            action()
            if self.table is None:
                self.file.read_file()  # raises the reason
            table = self._update_columns()
            arguments = self._get_arguments(table)
            report = Report(table, **arguments)
            self._static_figure, self.code = report.picture(), self._format_code(arguments)
            self.report = report
        except ValueError as error:
            error_lines = [f"No fit. {error}"]
            if "_format=" in error_lines[0]:
                self.file.section.selected_index = 0
        finally:
            self._is_updating = False
        # The error about an invalid cell repeats its warning.
        notes = [note for note in self.file.warnings if note not in "".join(error_lines)]
        self._show_result(notes + error_lines)

    def _update_columns(self) -> pd.DataFrame:
        """Return the table. Reset the choices that refer to columns or rows that have changed."""
        table = self.table
        assert table is not None
        names = [name for name in table.columns if _holds_numbers(table[name])]
        if len(names) < 2:
            self.file.section.selected_index = 0
            raise ValueError(
                f"A fit needs two columns of numbers, and this file has {len(names)}. "
                "Check the choices under “How the file was read”."
            )
        if names != self._column_names:
            self._column_names = names
            # Dates need a format, so they are not a default if other columns can be fitted.
            defaults = [name for name in names if not holds_dates(table[name])]
            defaults = defaults if len(defaults) > 1 else names
            for axis, name in zip((self.x, self.y), defaults, strict=False):
                axis.set_choices({name: name for name in names})
                axis.value = name
            self.error_bars = {}
        part = [self.file.options[name].value for name in ("sheet", "segment")]
        data_source = (self.file.file, part, len(table))
        if data_source != self._data_source:
            self._data_source = data_source
            self.selection.set_range(None)
            self.selection.set_excluded_rows([])
        return table

    def _get_error_bar_controls(self, column: str) -> ErrorBarControls:
        if column not in self.error_bars:
            self.error_bars[column] = ErrorBarControls(
                column, self._column_names, self._observe_controls
            )
        return self.error_bars[column]

    def _set_error_bars(self, variable: Variable, error_bars: ErrorBars) -> None:
        for column, error_bar in assign_error_bars(variable, error_bars, "sigma").items():
            self._get_error_bar_controls(column).set_error_bar(error_bar)

    def _get_error_bars(self, variable: Variable) -> ErrorBars:
        by_column = {c: self._get_error_bar_controls(c).get_error_bar() for c in variable.columns}
        if len(by_column) == 1:
            return by_column[variable.columns[0]]
        return {column: value for column, value in by_column.items() if value is not None} or None

    def _get_arguments(self, table: pd.DataFrame) -> dict[str, Any]:
        """Return the arguments of `Report`, without the optional ones that are not used."""
        start = self.model.get_start()
        x, y = self.x.get_variable(table), self.y.get_variable(table)
        self._error_bar_box.children = [
            self._get_error_bar_controls(column).widget
            for column in dict.fromkeys(y.columns + x.columns)
        ]
        optional_arguments = {
            "sigma_x": self._get_error_bars(x),
            "start": start,
            "x_range": self.selection.get_range(),
            "exclude": self.selection.get_excluded_rows(),
            "derived": self.results.get_derived(),
            "readings": self.results.get_readings(),
        }
        return {
            "x": x.text,
            "y": y.text,
            "model": self.model.value,
            "sigma": self._get_error_bars(y),
            "labels": (self.x.label.value, self.y.label.value),
        } | {name: value for name, value in optional_arguments.items() if value}

    def _format_code(self, arguments: dict[str, Any]) -> str:
        file = self.file.file
        path = repr(file.name if self.file.is_upload else str(file))
        arguments = arguments | self.file.get_read_options()
        items = ["lab_report.EXAMPLE" if file == EXAMPLE else path]
        items += [f"{name}={value!r}" for name, value in arguments.items()]
        return f"form = lab_report.Form({', '.join(items)})"

    def _toggle_point(self, left: float, top: float) -> None:
        if self.report and self._static_figure:
            row_number = find_clicked_row(self._static_figure, self.report.points, left, top)
            if row_number is not None:
                rows = set(self.selection.get_excluded_rows())
                self.selection.set_excluded_rows(rows ^ {row_number})

    def _save_figure(self, kind: str) -> None:
        """Save beside the notebook, and link to a copy that needs no server to download."""
        assert self.report is not None
        try:
            path = self.report.save(kind)
            status, name, content = f"Saved {path.absolute()}", path.name, path.read_bytes()
        except OSError as error:
            status, name = f"Not saved: {error}", f"fit.{kind}"
            content = self.report.picture().to_bytes(kind)
        url = f"data:{MIME_TYPES[kind]};base64,{base64.b64encode(content).decode()}"
        self.save_status.value = (
            f'{html.escape(status)} · <a download="{html.escape(name)}" href="{url}" '
            'style="color: var(--jp-content-link-color); text-decoration: underline">Download</a>'
        )

    def _show_result(self, notes: list[str]) -> None:
        self.text, text_html = "\n".join(notes), render_html(notes) if notes else ""
        self.save_status.value, self.code_view.value, self.copy_buttons.contents = "", "", {}
        figure_output: Output = ({"text/plain": ""}, {})
        if self.report and self._static_figure:
            self.text = "\n".join([*notes, repr(self.report)])
            text_html += self.report._repr_html_()
            advice = "keep the file beside this notebook, and " if self.file.is_upload else ""
            self.code_view.value = (
                f"To get this fit again, {advice}put this in the cell:<br>"
                f"<code>{html.escape(self.code)}</code>"
            )
            self.copy_buttons.contents = {
                "Copy result": {"text/plain": repr(self.report)},
                "Copy LaTeX": {"text/plain": self.report.to_latex()},
                "Copy code": {"text/plain": self.code},
            }
            with warnings.catch_warnings(action="ignore"):  # of glyphs that the browser will draw
                data, metadata = self._static_figure._repr_mimebundle_()
            self.figure.show_image(data["image/png"], metadata["image/png"])
            figure_output = (_get_view(self.figure) | data, metadata)
        for button in self.save_buttons.values():
            button.disabled = self.report is None
        self._outputs = [({"text/plain": self.text, "text/html": text_html}, {}), figure_output]
        for handles in self._displays:
            for handle, (data, metadata) in zip(handles, self._outputs, strict=True):
                handle.update(data, metadata=metadata, raw=True)

    def _ipython_display_(self) -> None:
        controls = _get_view(self.widget) | {"text/plain": PLACEHOLDER_TEXT}
        display(controls, metadata={"alt": PLACEHOLDER_TEXT}, raw=True)
        self._displays.append(
            [
                display(data, metadata=metadata, raw=True, display_id=True)
                for data, metadata in self._outputs
            ]
        )


def _get_view(widget: widgets.Widget) -> dict[str, Any]:
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}


def _holds_numbers(column: pd.Series) -> bool:
    """Return whether `column` is numeric. Choosing one with an invalid cell shows that error."""
    if column.name in column.attrs["invalid_cells"]:
        return True
    has_text = column.dtype.kind == "O" and any(isinstance(cell, str) for cell in column)
    return column.dtype.kind != "b" and not has_text and column.count() > 0
