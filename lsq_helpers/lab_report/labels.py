"""Axis labels of any length and in any script."""

import re
import textwrap
import unicodedata
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.ft2font import FT2Font
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from numpy.typing import NDArray

DEFAULT_FONT = "DejaVu Sans"
CHARACTER_WIDTH_EM = 0.58  # a little above the mean in DEFAULT_FONT
MAX_LINE_COUNT = 4
RASTER_LINE_PIXELS = 96  # the height of one line in figure_widget.js

# Lines of text that no font on this computer covers, and the browser's rendering of each. The
# browser has its user's fonts, unlike JupyterLite's kernel or a JupyterHub container.
rasterized_lines: dict[str, NDArray[Any] | None] = {}


def set_axis_label(axis: Axis, text: str, max_inches: float) -> None:
    """Wrap `text` to the length of `axis`, and draw it with fonts that have its characters."""
    label = axis.label
    font_size = float(label.get_fontsize())
    while True:
        column_count = int(72 * max_inches / (CHARACTER_WIDTH_EM * font_size))
        lines = _wrap_text(text, column_count)
        if len(lines) <= MAX_LINE_COUNT or font_size < 6:
            break
        font_size *= 0.9
    families, is_covered = find_fonts(text)
    label.set(text="\n".join(lines).replace("$", r"\$"), fontfamily=families, fontsize=font_size)
    if is_covered:
        return
    images = [rasterized_lines.setdefault(line, None) for line in lines]
    rendered = [image for image in images if image is not None]
    if len(rendered) == len(lines):
        _replace_with_images(axis, rendered)


def _wrap_text(text: str, column_count: int) -> list[str]:
    """Wrap `text`, in which an East Asian character takes two columns."""
    padded = "".join(
        character + "\0" if unicodedata.east_asian_width(character) in "WF" else character
        for character in text
    )
    lines = [line.replace("\0", "") for line in textwrap.wrap(padded, column_count)]
    return list(filter(None, lines)) or [""]


def _replace_with_images(axis: Axis, line_images: list[NDArray[Any]]) -> None:
    """Draw the lines over an invisible label of the same height, which reserves their space."""
    label = axis.label
    label.set(text="\n".join("l" for _ in line_images), alpha=0, linespacing=1.3)
    width = max(image.shape[1] for image in line_images)
    margins = [(width - image.shape[1]) // 2 for image in line_images]
    image = np.vstack(
        [
            np.pad(image, [(0, 0), (margin, width - image.shape[1] - margin), (0, 0)])
            for image, margin in zip(line_images, margins, strict=True)
        ]
    )
    zoom = 1.3 * float(label.get_fontsize()) / RASTER_LINE_PIXELS
    box = OffsetImage(np.rot90(image) if label.get_rotation() else image, zoom=zoom)
    annotation = AnnotationBbox(box, (0.5, 0.5), xycoords=label, frameon=False, pad=0)
    annotation.set_in_layout(False)
    axis.axes.figure.add_artist(annotation)


@cache
def find_fonts(text: str) -> tuple[list[str], bool]:
    """Return font families for `text`, and whether together they have all of its characters."""
    families = [DEFAULT_FONT]
    missing = _find_missing(font_manager.findfont(DEFAULT_FONT), set(re.sub(r"\s", "", text)))
    # matplotlib's own list is a cache, which lacks any font that was installed after it.
    for path in sorted(font_manager.findSystemFonts(), key=_rank_font) if missing else []:
        try:
            remaining_missing = _find_missing(path, missing)
            if remaining_missing != missing:
                font_manager.fontManager.addfont(path)
                families.append(FT2Font(path).family_name)
                missing = remaining_missing
        except OSError, RuntimeError:  # a damaged or bitmap-only font
            continue
        if not missing:
            break
    return families, not missing


def _rank_font(path: str) -> tuple[bool, bool, str]:
    """Sort regular sans-serif faces first, and macOS's font of placeholders last."""
    return "LastResort" in path, bool(re.search("(?i)bold|italic|light|serif", path)), path


def _find_missing(font_path: str, characters: set[str]) -> set[str]:
    font = FT2Font(font_path)
    return {character for character in characters if not font.get_char_index(ord(character))}
