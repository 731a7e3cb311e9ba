"""Render a scene with matplotlib, as the static form of a live figure."""

import textwrap
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from .layout import WIDTH, Layer, compute_views, create_layers
from .marks import Dots
from .palette import BACKGROUND, GRID
from .scene import Handle, Panel, Scene
from .shapes import Label, Paths, Shape
from .static_figure import FONTS, PIXELS_PER_INCH, StaticFigure

POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH
ALIGNMENTS: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}
BANNER_HEIGHT = 28
LINE_HEIGHT = 24  # of the readout, in pixels


def render_scene(scene: Scene, banner: str = "") -> StaticFigure:
    """Render `scene` without its handles, and with the text `banner` on a strip below it."""
    scene = replace(scene, panels=[_remove_handles(panel) for panel in scene.panels])
    caption, height = _create_caption(scene)
    if banner:
        caption += _create_banner(banner, top=height)
        height += BANNER_HEIGHT
    figure = Figure((WIDTH / PIXELS_PER_INCH, height / PIXELS_PER_INCH), facecolor=BACKGROUND)
    transform = Affine2D().scale(1 / WIDTH, -1 / height).translate(0, 1) + figure.transFigure
    for layer in [*create_layers(scene, compute_views(scene)), Layer(caption)]:
        for shape in layer.shapes:
            if isinstance(shape, Label):
                artist = _create_text_artist(shape, layer)
            else:
                artist = _create_path_artist(shape)
            artist.set(transform=transform, zorder=1)
            if layer.clip:
                view = layer.clip
                box = Bbox.from_bounds(view.left, view.top + view.height, view.width, -view.height)
                artist.set(clip_box=TransformedBbox(box, transform), clip_on=True)
            figure.add_artist(artist)
    return StaticFigure(figure, f"{scene.alt} {scene.note}".strip())


def _remove_handles(panel: Panel) -> Panel:
    """Return `panel` with nothing that looks draggable. A handle that is a point becomes a dot."""
    dots = [
        Dots(handle.x, handle.y, handle.colour, 6)
        for handle in panel.handles
        if isinstance(handle, Handle) and handle.anywhere
    ]
    return replace(panel, marks=[*panel.marks, *dots], handles=())


def _create_banner(text: str, top: float) -> list[Shape]:
    bottom = top + BANNER_HEIGHT
    rectangle = np.array([[[0, top], [WIDTH, top], [WIDTH, bottom], [0, bottom]]])
    return [Paths(rectangle, GRID, 0, fill=1), Label(WIDTH / 2, top + BANNER_HEIGHT / 2, text)]


def _create_caption(scene: Scene) -> tuple[list[Shape], float]:
    """Return the readout and the note, wrapped under the panels, and the total height."""
    shapes: list[Shape] = []
    margin, font = 16.0, FontProperties(family=FONTS, size=14)
    x, y = margin, scene.height + LINE_HEIGHT / 2
    for reading in scene.readout:
        for index, text in enumerate(textwrap.wrap(reading.text, 105)):
            indent = 16 if reading.colour else 0
            width = indent + text_to_path.get_text_width_height_descent(text, font, False)[0]
            if x > margin and (index or x + width > WIDTH - margin):
                x, y = margin, y + LINE_HEIGHT
            if reading.colour and not index:
                shapes.append(Paths(np.array([[[x + 5, y]]]), reading.colour, 11))
            shapes.append(Label(x + indent, y, text, anchor="start"))
            x += width + 26
    for text in textwrap.wrap(scene.note, 110):
        y += LINE_HEIGHT
        shapes.append(Label(margin, y, text, anchor="start"))
    return shapes, y + 18


def _create_text_artist(label: Label, layer: Layer) -> Artist:
    # An outline in the background colour keeps text legible over the data.
    outline = withStroke(linewidth=3 * POINTS_PER_PIXEL, foreground=BACKGROUND)
    return Text(
        label.x,
        label.y,
        label.text,
        color=label.colour,
        fontfamily=FONTS,
        fontsize=label.size * POINTS_PER_PIXEL,
        horizontalalignment=ALIGNMENTS[label.anchor],
        verticalalignment="center_baseline",
        rotation=90 * label.vertical,
        rotation_mode="anchor",
        parse_math=False,
        path_effects=[outline] if layer.clip else [],
    )


def _create_path_artist(paths: Paths) -> Artist:
    path_count, vertex_count, _ = paths.points.shape
    colour, width = to_rgba(paths.colour, paths.opacity), paths.width * POINTS_PER_PIXEL
    if vertex_count == 1:
        x, y = paths.points[:, 0].T
        return Line2D(x, y, linestyle="", marker="o", ms=width, mew=0, color=colour)
    if paths.fill:
        path = Path.make_compound_path_from_polys(paths.points)
    else:
        codes = np.tile(np.where(np.arange(vertex_count), Path.LINETO, Path.MOVETO), path_count)
        path = Path(paths.points.reshape(-1, 2), codes)
    return PathPatch(
        path,
        facecolor=to_rgba(paths.colour, paths.fill),
        edgecolor=colour,
        linewidth=width,
        linestyle=(0, (3, 2.5)) if paths.dashed else "-",
        capstyle="round",
        joinstyle="round",
    )
