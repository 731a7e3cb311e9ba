"""The form's controls for the arguments of `Report`. Each reads and sets its own arguments."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
import pandas as pd

from lsq_helpers.formatting.units import split_label
from lsq_helpers.tables.cells import parse_candidates, parse_number

from .layout import make_control, make_row, set_visible
from .models import MODELS
from .variables import PERCENTAGE, ErrorBar, Variable

# Choices that are not strings, and so cannot be the name of a column or of a model.
COMMON_SIZE, PERCENT, FORMULA = 0, 1, 2

type Observer = Callable[..., None]  # called with the controls whose changes need a new fit


class ChoiceOrFormula:
    """A dropdown whose last choice shows a text box."""

    def __init__(self, description: str, placeholder: str) -> None:
        self.choice = make_control(widgets.Dropdown, description)
        self.formula = make_control(
            widgets.Text, f"{description} formula", 290, placeholder=placeholder
        )
        self.choice.observe(lambda _: self._update_visibility(), "value")
        self._update_visibility()

    def set_choices(self, choices: Mapping[str, Any]) -> None:
        self.choice.options = [*choices.items(), ("a formula…", FORMULA)]
        self.choice.index = 0

    @property
    def value(self) -> Any:
        return self.formula.value.strip() if self.choice.value == FORMULA else self.choice.value

    @value.setter
    def value(self, value: Any) -> None:
        if any(value == choice for _, choice in self.choice.options):
            self.choice.value = value
        else:
            self.formula.value, self.choice.value = str(value), FORMULA

    def _update_visibility(self) -> None:
        set_visible(self.formula, self.choice.value == FORMULA)


class AxisControls(ChoiceOrFormula):
    """The column or formula on one axis, and its label."""

    def __init__(self, axis: str, observe: Observer) -> None:
        super().__init__(axis, "such as T^2")
        self.axis, self._default_label = axis, ""
        self.label = make_control(widgets.Text, f"{axis} label", 290)
        self.widget = make_row(self.choice, self.formula, self.label)
        observe(self.choice, self.formula, self.label)

    def get_variable(self, table: pd.DataFrame) -> Variable:
        """Return the variable, and reset the label if the variable has changed."""
        if not self.value:
            raise ValueError(f"Type a formula for {self.axis}, such as T^2 for a column T.")
        variable = Variable(table, self.value, self.axis)
        default_label = variable.make_label()
        if default_label != self._default_label:
            self.label.value = self._default_label = default_label
        return variable

    def set_choices(self, choices: Mapping[str, Any]) -> None:
        super().set_choices(choices)
        self._default_label = ""


class ModelControls(ChoiceOrFormula):
    """A model from the list or of the user's own, and starting values for a nonlinear one."""

    def __init__(self, observe: Observer) -> None:
        super().__init__("Model", "such as A*exp(-x/tau) + c")
        self.set_choices({f"{name}: {model.formula}": name for name, model in MODELS.items()})
        self.start = make_control(widgets.Text, "Start", 220, placeholder="optional: A=5; tau=2")
        self.widget = make_row(self.choice, self.formula, self.start)
        observe(self.choice, self.formula, self.start)

    def get_start(self) -> dict[str, float]:
        is_nonlinear = self.choice.value == FORMULA or not MODELS[self.choice.value].powers
        set_visible(self.start, is_nonlinear)
        start = {}
        for item in re.split(r";|,(?!\d)", self.start.value if is_nonlinear else ""):
            name, _, value = item.partition("=")
            if item.strip():
                start[name.strip()] = parse_typed_number(value, f"The start of {name.strip()}")
        return start


class ErrorBarControls(ChoiceOrFormula):
    """The error bars of one column."""

    def __init__(self, column: str, column_names: list[str], observe: Observer) -> None:
        # ipywidgets typesets a description, so replace the characters that start mathematics.
        description = f"Error bars of {column}".replace("$", "＄").replace("\\", "＼")
        super().__init__(description, f"such as sqrt({column})")
        self.choice.tooltip = self.choice.description  # a long name is truncated
        self.formula.description = "σ formula"
        self.size = make_control(widgets.FloatText, "σ", 150, value=1)
        choices = {"none": None, "the same for every point": COMMON_SIZE, "a percentage": PERCENT}
        self.set_choices(choices | {f"column: {name}": name for name in column_names})
        self.widget = make_row(self.choice, self.size, self.formula)
        observe(self.choice, self.size, self.formula)

    def get_error_bar(self) -> ErrorBar:
        choice = self.choice.value
        set_visible(self.size, choice in (COMMON_SIZE, PERCENT))
        self.size.description = "σ (%)" if choice == PERCENT else "σ"
        if choice == PERCENT:
            return f"{self.size.value:.15g}%"
        error_bar: ErrorBar = self.size.value if choice == COMMON_SIZE else self.value
        return error_bar

    def set_error_bar(self, error_bar: ErrorBar) -> None:
        if error_bar is not None and not isinstance(error_bar, str):
            self.choice.value, self.size.value = COMMON_SIZE, error_bar
            return
        percentage = PERCENTAGE.fullmatch(error_bar or "")
        self.value = error_bar
        if percentage and self.choice.value == FORMULA:
            self.formula.value = ""
            self.choice.value, self.size.value = PERCENT, parse_number(percentage[1], ".")


class SelectionControls:
    """The range of x, and the rows to exclude."""

    def __init__(self, observe: Observer) -> None:
        self.low = make_control(widgets.Text, "x from", 170)
        self.high = make_control(widgets.Text, "x to", 170)
        self.rows = make_control(widgets.Text, "Exclude rows", 290, placeholder="or click points")
        self.widget = make_row(self.low, self.high, self.rows)
        observe(self.low, self.high, self.rows)

    def get_range(self) -> tuple[float | None, ...] | None:
        limits = tuple(
            parse_typed_number(box.value, box.description) if box.value.strip() else None
            for box in (self.low, self.high)
        )
        return None if limits == (None, None) else limits

    def set_range(self, x_range: Any) -> None:
        limits = (None, None) if x_range is None else x_range
        self.low.value, self.high.value = ("" if limit is None else str(limit) for limit in limits)

    def get_excluded_rows(self) -> list[int]:
        items = re.findall(r"[^\s,;]+", self.rows.value)
        if not all(map(str.isdecimal, items)):
            raise ValueError(f"Exclude rows is {self.rows.value!r}. Type row numbers, as in 3, 7.")
        return sorted(set(map(int, items)))

    def set_excluded_rows(self, row_numbers: Any) -> None:
        self.rows.value = ", ".join(map(str, sorted(row_numbers)))


class ResultControls:
    """Quantities derived from the coefficients, and readings to convert from y to x."""

    def __init__(self, observe: Observer) -> None:
        self._observe_controls = observe
        self.derived_rows = widgets.VBox()
        self.readings = make_control(widgets.Text, "Find x for y =", 290, placeholder="0.42; 0.57")
        self.widget = widgets.VBox([self.derived_rows, self.readings])
        self._add_row()
        observe(self.readings)

    def get_derived(self) -> dict[str, str]:
        """Return formulas by label, and keep one empty row of boxes for another."""
        derived = {}
        for row in self.derived_rows.children:
            name, formula, unit = (box.value.strip() for box in row.children)
            if formula:
                label = name or formula.replace(" ", "")
                derived[f"{label} ({unit})" if unit else label] = formula
        if formula:
            self._add_row()
        return derived

    def set_derived(self, derived: Mapping[str, str]) -> None:
        self.derived_rows.children = ()
        for label, formula in derived.items():
            name, unit = split_label(label)
            self._add_row(name, formula, unit)
        self._add_row()

    def get_readings(self) -> list[float]:
        items = re.split(r";|,\s|\s", self.readings.value)
        return [parse_typed_number(item, "A reading") for item in items if item]

    def _add_row(self, name: str = "", formula: str = "", unit: str = "") -> None:
        boxes = [
            make_control(widgets.Text, "Quantity", 190, value=name, placeholder="g"),
            make_control(widgets.Text, "Formula", 260, value=formula, placeholder="4*pi^2/a"),
            make_control(widgets.Text, "Unit", 150, value=unit, placeholder="m/s²"),
        ]
        self._observe_controls(*boxes)
        self.derived_rows.children += (make_row(*boxes),)


def parse_typed_number(text: str, description: str) -> float:
    """Return the number in a text box, which may have a decimal point or a decimal comma."""
    values = parse_candidates(text.strip())
    if "," in text and len(set(values.values())) > 1:
        raise ValueError(
            f"{description} is {text.strip()}, which is ambiguous. "
            f"Type {values['.']:g} or {values[',']:g}."
        )
    if not values:
        raise ValueError(f"{description} is {text.strip()!r}. Type a number.")
    return parse_number(text.strip(), ".")
