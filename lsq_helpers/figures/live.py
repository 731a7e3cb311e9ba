"""The base class of live figures, and their controls."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import ipywidgets

from .canvas import Canvas
from .scene import Scene

if TYPE_CHECKING:
    from .static_figure import StaticFigure

FALLBACK_BANNER = "Still picture. To move it, open the lesson and choose Run ▸ Run All Cells."


class LiveFigure(ABC):
    """An interactive figure. A subclass holds the state and describes it in `scene`.

    Parameters
    ----------
    controls : sequence of ipywidgets.Widget
        Shown above the canvas. A change of any `value` redraws the figure.
    buttons : mapping of str to callable, optional
        The label and action of each button. A Reset button is always added.

    Examples
    --------
    >>> from lsq_helpers.figures.scene import Reading
    >>> class Power(LiveFigure):
    ...     title = "powers of two"
    ...     def __init__(self):
    ...         self.exponent = slider("n", 3, 0, 10, 1)
    ...         super().__init__([self.exponent])
    ...     def scene(self):
    ...         return Scene([], [Reading(f"{2**self.exponent.value:g}")], alt="A power of two.")
    >>> figure = Power()
    >>> figure.exponent.value = 5
    >>> figure.canvas.scene.readout[0].text
    '32'
    """

    title: str  # the text representation, which nbval compares
    hint = ""  # instructions, shown under the canvas

    def __init__(
        self,
        controls: Sequence[ipywidgets.Widget] = (),
        buttons: Mapping[str, Callable[[], None]] | None = None,
    ) -> None:
        self._initial_values = [
            (control, control.value) for control in controls if control.has_trait("value")
        ]
        self._is_changing = False
        self.start()
        self.canvas = Canvas(self.scene(), self.hint, self.change)
        for control, _ in self._initial_values:
            control.observe(lambda _: self.change(), "value")
        actions = {**(buttons or {}), "Reset": self._restore_initial_state}
        self.buttons = {name: self._create_button(name, action) for name, action in actions.items()}
        toolbar = ipywidgets.HBox([*controls, *self.buttons.values()]).add_class("lsq-controls")
        self.widget = ipywidgets.VBox([toolbar, self.canvas]).add_class("lsq-figure")

    @abstractmethod
    def scene(self) -> Scene:
        """Return the description of the current state."""

    def start(self) -> None:  # noqa: B027
        """Initialise the state that no control holds. Called on construction and by Reset."""

    def change(self, action: Callable[[], None] = lambda: None) -> None:
        """Call `action`, then redraw once, however many controls it sets."""
        if self._is_changing:
            return
        self._is_changing = True
        try:
            action()
            self.canvas.draw(self.scene())
        except ValueError as error:
            self.canvas.draw(replace(self.canvas.scene, readout=[], note=str(error)))
        finally:
            self._is_changing = False

    def reset(self) -> None:
        """Restore the initial state and redraw, as the Reset button does."""
        self.change(self._restore_initial_state)

    def still(self) -> StaticFigure:
        """Render the current state with matplotlib.

        Returns
        -------
        StaticFigure
            An image with alt text, which can be displayed or saved.

        Examples
        --------
        >>> from lsq_helpers import figures
        >>> figures.fit_by_eye([1, 2, 3], [2, 4, 9]).still()
        <Figure: 3 points of y against x, with your line y = 0x + 5, score 26.>
        """
        from .matplotlib_renderer import render_scene

        return render_scene(self.scene())

    def _restore_initial_state(self) -> None:
        for control, value in self._initial_values:
            control.value = value
        self.start()

    def _create_button(self, name: str, action: Callable[[], None]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=name)
        button.on_click(lambda _: self.change(action))
        return button

    def __repr__(self) -> str:
        return f"<Live figure: {self.title}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the widget view and, for the saved notebook, an image if one can be rendered."""
        image_data, metadata = self._create_fallback_image()
        return self.widget._repr_mimebundle_() | image_data | {"text/plain": repr(self)}, metadata

    def _create_fallback_image(self) -> tuple[dict[str, Any], dict[str, Any]]:
        if sys.platform == "emscripten":  # the site reruns the cell, and matplotlib is a download
            return {}, {}
        try:
            from .matplotlib_renderer import render_scene
        except ImportError:  # the widget does not need matplotlib
            return {}, {}
        return render_scene(self.scene(), banner=FALLBACK_BANNER).create_png_bundle()


def switch(name: str, on: bool = False) -> ipywidgets.ToggleButton:
    """Create a toggle button.

    Parameters
    ----------
    name : str
        The label.
    on : bool
        The initial value.

    Examples
    --------
    >>> switch("Squares").value
    False
    """
    return ipywidgets.ToggleButton(on, description=name)


def slider(
    name: str, value: float, low: float, high: float, step: float, shown: str = ".3g"
) -> ipywidgets.FloatSlider:
    """Create a slider.

    Parameters
    ----------
    name : str
        The label.
    value, low, high, step : float
        The initial value, the limits and the increment.
    shown : str
        The d3 format of the value: "d" for an integer, ".0%" for a percentage.

    Examples
    --------
    >>> slider("Spread", 0.5, 0, 1, 0.01, ".0%").value
    0.5
    """
    control = ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, description=name, readout_format=shown
    )
    if shown.endswith("%"):
        control.add_class("lsq-percentage")  # sliders.js divides a typed value by 100
    return control
