"""Convert a scene to shapes: the position of each panel, and its grid, ticks and handles."""

from dataclasses import dataclass, replace

import numpy as np

from lsq_helpers.numerics.validation import Array

from .marks import Dots, Segments
from .palette import BACKGROUND, GRID, MUTED
from .scene import Handle, Panel, Scene
from .shapes import Label, Paths, Shape, View

WIDTH = 900  # of every scene, in pixels


@dataclass
class Layer:
    """Shapes that are drawn together, clipped to the rectangle of `clip` if it is given."""

    shapes: list[Shape]
    clip: View | None = None


def compute_views(scene: Scene) -> list[View]:
    """Return the view of each panel of `scene`."""
    views = []
    total_share = sum(panel.share for panel in scene.panels)
    start = 0.0
    for panel in scene.panels:
        fraction = panel.share / total_share
        if scene.stacked:
            rectangle = 0.0, start * scene.height, float(WIDTH), fraction * scene.height
        else:
            rectangle = start * WIDTH, 0, fraction * WIDTH, scene.height
        views.append(_compute_view(panel, *rectangle))
        start += fraction
    return views


def create_layers(scene: Scene, views: list[View]) -> list[Layer]:
    """Return three layers for each panel, in drawing order: axes, primitives and handles."""
    layers = []
    for panel, view in zip(scene.panels, views, strict=True):
        axis_shapes = _create_axis_shapes(panel, view) if panel.axes else []
        if panel.title:
            axis_shapes.append(
                Label(view.left, view.top - 14, panel.title, anchor="start", size=15)
            )
        data_shapes = [shape for primitive in panel.marks for shape in primitive.shapes(view)]
        handle_shapes = [
            shape
            for handle in panel.handles
            if isinstance(handle, Handle)
            for shape in _create_handle_shapes(handle, view)
        ]
        layers += [Layer(axis_shapes), Layer(data_shapes, view), Layer(handle_shapes)]
    return layers


def _compute_view(panel: Panel, left: float, top: float, width: float, height: float) -> View:
    """Return the part of a rectangle that remains inside the title, ticks and labels."""
    left_margin = 72 if panel.axes and panel.y.ticks != {} else 16
    right_margin = 16
    top_margin = 28 if panel.title else 10
    bottom_margin = 8
    if panel.axes and panel.x.ticks != {}:
        bottom_margin = 46 if panel.x.label else 24
    width -= left_margin + right_margin
    height -= top_margin + bottom_margin

    x_range, y_range = (panel.x.low, panel.x.high), (panel.y.low, panel.y.high)
    if panel.equal:
        half_pixel = max(panel.x.span / width, panel.y.span / height) / 2
        x_centre, y_centre = panel.x.at(0.5), panel.y.at(0.5)
        x_range = (x_centre - half_pixel * width, x_centre + half_pixel * width)
        y_range = (y_centre - half_pixel * height, y_centre + half_pixel * height)
    return View(left + left_margin, top + top_margin, width, height, x_range, y_range)


def _create_axis_shapes(panel: Panel, view: View) -> list[Shape]:
    (x_min, x_max), (y_min, y_max) = view.x_range, view.y_range
    x_axis = replace(panel.x, low=x_min, high=x_max)
    y_axis = replace(panel.y, low=y_min, high=y_max)
    x_ticks, x_label = x_axis.format_ticks(max(5, view.width / 65))
    y_ticks, y_label = y_axis.format_ticks(max(5, view.height / 36))
    xs, ys = list(x_ticks), list(y_ticks)
    bottom = view.top + view.height
    shapes = Segments(xs, y_min, xs, y_max, GRID, 1).shapes(view)
    shapes += Segments(x_min, ys, x_max, ys, GRID, 1).shapes(view)
    if x_ticks:
        shapes += Segments(x_min, y_min, x_max, y_min, MUTED, 1).shapes(view)
        for text, pixel_x in zip(x_ticks.values(), view.pixels(xs, y_min)[:, 0], strict=True):
            shapes.append(Label(pixel_x, bottom + 13, text, MUTED, size=13))
        if panel.x.label:
            shapes.append(Label(view.left + view.width / 2, bottom + 34, x_label))
    if y_ticks:
        shapes += Segments(x_min, y_min, x_min, y_max, MUTED, 1).shapes(view)
        for text, pixel_y in zip(y_ticks.values(), view.pixels(x_min, ys)[:, 1], strict=True):
            shapes.append(Label(view.left - 6, pixel_y, text, MUTED, "end", size=13))
        shapes.append(Label(view.left - 58, view.top + view.height / 2, y_label, vertical=True))
    return shapes


def _create_handle_shapes(handle: Handle, view: View) -> list[Shape]:
    x, y = np.clip(handle.x, *view.x_range), np.clip(handle.y, *view.y_range)
    position, clamped_position = view.pixels([handle.x, x], [handle.y, y])
    if np.hypot(*(position - clamped_position)) > 0.5:
        return [_create_arrowhead(clamped_position, position, handle.colour)]
    return [
        *Dots(x, y, handle.colour, 14, opacity=0.22).shapes(view),
        *Dots(x, y, handle.colour, 8).shapes(view),
        *Dots(x, y, BACKGROUND, 3.5).shapes(view),
    ]


def _create_arrowhead(position: Array, target: Array, colour: str) -> Paths:
    """Return a triangle at `position` that points at `target`, both in pixels.

    It replaces a handle that is out of view: a dot on the edge would be read as a coordinate.
    """
    direction = (target - position) / np.hypot(*(target - position))
    normal = direction[::-1] * [1, -1]
    base = position - 8 * direction
    vertices = [position + 9 * direction, base + 9 * normal, base - 9 * normal]
    return Paths(np.array([vertices]), colour, 2, fill=0.35)
