"""The parts of the form that need JavaScript: the clickable figure and the copy buttons."""

import base64
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from PIL import Image

from .labels import rasterized_lines

DIRECTORY = Path(__file__).parent


class FigureWidget(anywidget.AnyWidget):
    """A PNG that reports clicks, and that renders the labels for which Python has no font."""

    _esm = (DIRECTORY / "figure_widget.js").read_text(encoding="utf-8")
    image = traitlets.Dict().tag(sync=True)  # png (base64), alt and width
    lines_to_rasterize = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(
        self, on_click: Callable[[float, float], None], redraw: Callable[[], None]
    ) -> None:
        super().__init__()
        self._on_click, self._redraw = on_click, redraw
        self.on_msg(lambda _widget, message, _buffers: self.handle_event(message))

    def show_image(self, png: str, metadata: dict[str, Any]) -> None:
        self.image = {"png": png, **metadata}
        self.lines_to_rasterize = [
            line for line, image in rasterized_lines.items() if image is None
        ]

    def handle_event(self, message: dict[str, Any]) -> None:
        if "click" in message:
            self._on_click(*message["click"])
            return
        new_lines = [line for line in message["lines"] if rasterized_lines.get(line) is None]
        for line in new_lines:
            png = io.BytesIO(base64.b64decode(message["lines"][line]))
            rasterized_lines[line] = np.asarray(Image.open(png).convert("RGBA"))
        if new_lines:
            self._redraw()


class CopyButtons(anywidget.AnyWidget):
    """A button for each entry of `contents`, which maps a caption to {MIME type: text}."""

    _esm = (DIRECTORY / "copy_buttons.js").read_text(encoding="utf-8")
    contents = traitlets.Dict().tag(sync=True)
