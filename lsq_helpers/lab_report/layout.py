"""Factories for the form's widgets, so that its controls line up."""

from typing import Any

import ipywidgets as widgets


def make_control(widget_type: Any, description: str, width: int = 380, **options: Any) -> Any:
    """Return a labelled control. A text box reports its value on Enter or on losing focus."""
    if widget_type in (widgets.Text, widgets.FloatText):
        options["continuous_update"] = False
    control = widget_type(
        description=description,
        style={"description_width": "160px" if width > 300 else "initial"},
        layout={"width": f"{width}px", "max_width": "98%"},
        **options,
    )
    if widget_type is widgets.Dropdown:
        control.observe(lambda _: _restore_selection(control), "index")
    return control


def _restore_selection(dropdown: widgets.Dropdown) -> None:
    """ipywidgets blanks a dropdown whose value becomes None, even if that is its first choice."""
    if dropdown.index is None and dropdown.options:
        dropdown.index = 0


def make_row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


def make_section(title: str, *children: widgets.Widget) -> widgets.Accordion:
    return widgets.Accordion([widgets.VBox(children)], titles=[title])


def set_visible(widget: widgets.Widget, is_visible: bool) -> None:
    widget.layout.display = None if is_visible else "none"
