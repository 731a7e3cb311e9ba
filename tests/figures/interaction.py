"""Read a live figure's values, and send it the events that a browser sends."""

import re

import numpy as np

from lsq_helpers.figures.marks import Line

NUMBER_PATTERN = r"([-+]? ?[\d.]+(?:e-?\d+)?)"


def parse_numbers(text, pattern):
    """Return the numbers in `text` at each # of `pattern`, as in "y = #x #"."""
    match = re.search(re.escape(pattern).replace(r"\#", NUMBER_PATTERN), text.replace("−", "-"))
    assert match, f"{pattern!r} is not in {text!r}"
    return [float(number.replace(" ", "").rstrip(".")) for number in match.groups()]


def read_numbers(figure, pattern):
    """Return the numbers at each # of `pattern` in the readout or the alt text."""
    scene = figure.canvas.scene
    texts = [reading.text for reading in scene.readout] + [scene.alt]
    return parse_numbers("; ".join(texts), pattern)


def find_primitives(figure, primitive_type, panel=0, colour=None):
    return [
        primitive
        for primitive in figure.canvas.scene.panels[panel].marks
        if isinstance(primitive, primitive_type) and (colour is None or primitive.colour == colour)
    ]


def get_drawn_line(figure, colour):
    """Return (a, b) of the only line of `colour` in the first panel."""
    (line,) = find_primitives(figure, Line, colour=colour)
    return np.polyfit(line.x, line.y, 1)


def send_event(figure, kind, panel=0, handle=0, index=0, **details):
    figure.canvas.handle_event(dict(kind=kind, panel=panel, handle=handle, index=index, **details))


def drag_handle(figure, x, y, panel=0, **target):
    position = figure.canvas.views[panel].pixels(x, y)[0].tolist()
    send_event(figure, "drag", panel, position=position, **target)
