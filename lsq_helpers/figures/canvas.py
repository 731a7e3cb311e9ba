"""The widget that sends a scene to the browser and dispatches the browser's input events."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from .axis import round_up_step
from .frame import serialize_scene
from .layout import compute_views
from .palette import DARK_THEME_COLOURS
from .scene import Movable, Scene
from .shapes import View

Event = dict[str, Any]

KEY_STEP_PIXELS = 2  # what canvas.js reports for one press of an arrow key
# anywidget loads one module from a string, so the scripts are concatenated and share a scope.
SCRIPT_NAMES = ("svg_renderer.js", "event_queue.js", "sliders.js", "canvas.js")


def _read_frontend_file(name: str) -> str:
    return (Path(__file__).with_name("frontend") / name).read_text(encoding="utf-8")


class Canvas(anywidget.AnyWidget):
    """Displays a scene. For each input event, `apply_change` receives an action to call."""

    _esm = "\n".join(map(_read_frontend_file, SCRIPT_NAMES))
    _css = _read_frontend_file("canvas.css")
    dark_colours = traitlets.Dict(DARK_THEME_COLOURS).tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self, scene: Scene, hint: str, apply_change: Callable[[Callable[[], None]], None]
    ) -> None:
        super().__init__(hint=hint)
        self._apply_change = apply_change
        self.draw(scene)
        self.on_msg(lambda _widget, event, _buffers: self.handle_event(event))

    def draw(self, scene: Scene) -> None:
        self.scene, self.views = scene, compute_views(scene)
        self.frame = serialize_scene(scene, self.views)

    def handle_event(self, event: Event) -> None:
        """Apply `event` and acknowledge it. The browser sends no other event until then."""
        try:
            self._apply_change(lambda: self._dispatch_event(event))
        finally:
            self.send("done")

    def _dispatch_event(self, event: Event) -> None:
        panel, view = self.scene.panels[event["panel"]], self.views[event["panel"]]
        if event["kind"] == "tap" and panel.tap:
            panel.tap(*view.to_data(*event["position"]))
        elif event["kind"] == "turn" and panel.turn:
            right, down = event["delta"]
            panel.turn(right, -down)
        elif event.get("handle") in range(len(panel.handles)):
            handle = panel.handles[event["handle"]]
            if isinstance(handle, Movable):
                _edit_point(handle, view, event)
            else:
                handle.move(*_compute_target(handle.x, handle.y, view, event))


def _compute_target(x: float, y: float, view: View, event: Event) -> tuple[float, float]:
    """Return where a "drag" or "step" event moves the point (x, y)."""
    if event["kind"] == "drag":
        return view.to_data(*event["position"])
    return view.translate_point(x, y, *event["delta"])


def _edit_point(points: Movable, view: View, event: Event) -> None:
    xs, ys = np.broadcast_arrays(np.atleast_1d(points.x), points.y)
    index = event["index"]
    if index is None:  # the browser has not yet received the point that it added
        index = points.selected_index or 0
    if index >= len(xs):  # the point was removed while the event was in transit
        return
    if event["kind"] == "remove":
        if points.remove:
            points.remove(index)
        return
    x, y = _compute_target(xs[index], ys[index], view, event)
    if points.snap:
        right, down = event.get("delta", (None, None))
        up = None if down is None else -down
        x = _snap_to_grid(xs[index], x, right, view.x_range, view.width)
        y = _snap_to_grid(ys[index], y, up, view.y_range, view.height)
    points.move(index, x, y)


def _snap_to_grid(
    previous: float,
    target: float,
    key_delta: float | None,
    limits: tuple[float, float],
    pixel_count: float,
) -> float:
    """Return a round number near `target`, or whole grid steps from `previous` for a key press.

    `key_delta` is None for a drag. A key's step can be smaller than the grid's, so rounding
    `target` could leave the point where it was.
    """
    if key_delta == 0:
        return float(previous)
    low, high = limits
    step = round_up_step(3 * (high - low) / pixel_count)
    if key_delta is None:
        grid_index = round(target / step)
    else:
        grid_index = round(previous / step + key_delta / KEY_STEP_PIXELS)
    return step * min(max(grid_index, math.ceil(low / step)), math.floor(high / step))
