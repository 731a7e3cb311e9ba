"""Small scatter plots as SVG, for questions that are read off a picture.

They need no matplotlib, so they draw in a millisecond, in the browser too.
"""

import base64
import html
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsq_helpers.figures import palette

from .placeholders import format_decimal

SINGLE_PANEL_SIZE = (420, 280)
GRID_PANEL_SIZE = (270, 180)
LEFT_MARGIN, RIGHT_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 48, 16, 22, 36


class Axis(NamedTuple):
    ticks: list[float]
    start_pixel: float
    end_pixel: float

    def convert_to_pixel(self, value: float) -> float:
        fraction = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start_pixel + float(fraction) * (self.end_pixel - self.start_pixel), 1)


def compute_ticks(values: Sequence[float], max_count: int) -> list[float]:
    """Return round ticks that cover 0 and `values`."""
    low, high = min(0, *values), max(0, *values)
    min_step = (high - low) / max_count
    power = 10.0 ** math.floor(math.log10(min_step))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= min_step)
    indices = range(math.floor(low / step), math.floor(high / step) + 2)
    return [index * step for index in indices]


def plot_points(
    panels: Sequence[tuple[Sequence[float], Sequence[float]]],
    y_label: str = "y",
    point_labels: str = "",
) -> str:
    """Return a Markdown image of `panels`, each a pair of x and y, lettered if there are several.

    The alt text lists the coordinates, so the question can be answered without seeing the image.
    """
    is_grid = len(panels) > 1
    width, height = GRID_PANEL_SIZE if is_grid else SINGLE_PANEL_SIZE
    elements, descriptions = [], []
    for index, (x, y) in enumerate(panels):
        title = chr(ord("A") + index) if is_grid else ""
        row, column = divmod(index, 2)
        content = "".join(_render_panel(x, y, width, height, title, y_label, point_labels))
        offset = f"translate({column * width} {row * height})"
        elements.append(f'<g transform="{offset}">{content}</g>')
        points = [
            f"{point_labels[point : point + 1]}({x[point]:.3g}, {y[point]:.3g})"
            for point in range(len(x))
        ]
        descriptions.append(f"Plot {title} of {y_label} against x: {', '.join(points)}.")
    total_width, total_height = width * min(len(panels), 2), height * math.ceil(len(panels) / 2)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{total_width}" height="{total_height}" '
        f'font-family="sans-serif" font-size="12" text-anchor="middle" fill="{palette.INK}">'
        f'<rect width="100%" height="100%" fill="{palette.BACKGROUND}"/>{"".join(elements)}</svg>'
    )
    alt_text = " ".join(" ".join(descriptions).split())
    return f"![{alt_text}](data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()})"


def _render_panel(
    x: Sequence[float],
    y: Sequence[float],
    width: int,
    height: int,
    title: str,
    y_label: str,
    point_labels: str,
) -> Iterator[str]:
    left, right, top, bottom = LEFT_MARGIN, width - RIGHT_MARGIN, TOP_MARGIN, height - BOTTOM_MARGIN
    x_axis = Axis(compute_ticks(x, width // 40), left, right)
    y_axis = Axis(compute_ticks(y, height // 35), bottom, top)
    for tick in x_axis.ticks:
        pixel = x_axis.convert_to_pixel(tick)
        yield _render_grid_line(f"M{pixel} {top}V{bottom}", tick)
        yield _render_text(pixel, bottom + 16, format_decimal(tick))
    for tick in y_axis.ticks:
        pixel = y_axis.convert_to_pixel(tick)
        yield _render_grid_line(f"M{left} {pixel}H{right}", tick)
        yield _render_text(left - 7, pixel + 4, format_decimal(tick), 'text-anchor="end"')
    yield _render_text((left + right) / 2, height - 5, "x")
    yield _render_text(-(top + bottom) / 2, 13, y_label, 'transform="rotate(-90)"')
    yield _render_text((left + right) / 2, 15, title, 'font-weight="bold" font-size="14"')
    for index in range(len(x)):
        x_pixel, y_pixel = x_axis.convert_to_pixel(x[index]), y_axis.convert_to_pixel(y[index])
        yield f'<circle cx="{x_pixel}" cy="{y_pixel}" r="3.5" fill="{palette.DATA}"/>'
        if point_labels:
            yield _render_text(x_pixel + 9, y_pixel - 5, point_labels[index], 'font-weight="bold"')


def _render_grid_line(path: str, tick: float) -> str:
    opacity = 1 if tick == 0 else 0.3
    return f'<path d="{path}" stroke="{palette.MUTED}" stroke-opacity="{opacity}"/>'


def _render_text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{html.escape(text.replace("-", "−"))}</text>'
