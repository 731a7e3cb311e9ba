"""Serialise a scene as a frame: the message that the browser draws."""

from typing import Any

import numpy as np

from lsq_helpers.numerics.validation import Array

from .layout import WIDTH, Layer, create_layers
from .scene import Handle, Movable, Panel, Scene
from .shapes import Label, Shape, View

Json = dict[str, Any]


class CoordinateBuffer:
    """Collects a frame's coordinates as float32, which is sent as one binary buffer."""

    def __init__(self) -> None:
        self.data = bytearray()

    def append(self, points: Array) -> list[int]:
        """Add `points`, and return their start and end indices in the buffer."""
        start = len(self.data) // 4
        self.data += points.astype("<f4").tobytes()
        return [start, start + points.size]


def serialize_scene(scene: Scene, views: list[View]) -> Json:
    buffer = CoordinateBuffer()
    layers = [_serialize_layer(layer, buffer) for layer in create_layers(scene, views)]
    panels = [
        _serialize_panel(panel, view, buffer)
        for panel, view in zip(scene.panels, views, strict=True)
    ]
    return {
        "size": [WIDTH, scene.height],
        "layers": layers,
        "panels": panels,
        "readout": [vars(reading) for reading in scene.readout],
        "note": scene.note,
        "alt": scene.alt,
        "coordinates": bytes(buffer.data),
    }


def _serialize_layer(layer: Layer, buffer: CoordinateBuffer) -> Json:
    return {
        "clip": _get_rectangle(layer.clip) if layer.clip else None,
        "shapes": [_serialize_shape(shape, buffer) for shape in layer.shapes],
    }


def _serialize_shape(shape: Shape, buffer: CoordinateBuffer) -> Json:
    if isinstance(shape, Label):
        is_finite = np.isfinite(shape.x + shape.y)  # JSON has no NaN
        return vars(shape if is_finite else Label(0, 0, ""))
    return vars(shape) | {
        "points": buffer.append(shape.points),
        "vertexCount": shape.points.shape[1],
    }


def _serialize_panel(panel: Panel, view: View, buffer: CoordinateBuffer) -> Json:
    handles = [
        {
            "name": handle.name,
            "points": buffer.append(view.pixels(handle.x, handle.y)),
            "isMarker": isinstance(handle, Handle),
            "anywhere": isinstance(handle, Handle) and handle.anywhere,
            "selectedIndex": handle.selected_index if isinstance(handle, Movable) else None,
            "isRemovable": isinstance(handle, Movable) and bool(handle.remove),
        }
        for handle in panel.handles
    ]
    return {
        "rectangle": _get_rectangle(view),
        "handles": handles,
        "acceptsTap": bool(panel.tap),
        "acceptsTurn": bool(panel.turn),
    }


def _get_rectangle(view: View) -> list[float]:
    return [view.left, view.top, view.width, view.height]
