"""The static form of a scene."""

from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image
from pytest import approx

from lsq_helpers import figures
from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.layout import compute_views
from lsq_helpers.figures.marks import Arrow, Dots, band
from lsq_helpers.figures.matplotlib_renderer import render_scene
from lsq_helpers.figures.scene import Panel, Scene


def decode_image(static_figure):
    return Image.open(
        BytesIO(b64decode(static_figure._repr_mimebundle_()[0]["image/png"]))
    ).convert("RGB")


def test_renderer_draws_primitives_at_view_coordinates():
    primitives = [
        band([0, 4], [0, 0], [1, 3], figures.TRUTH),
        Dots(3, 8, figures.FIT),
        Arrow(5, 5, 9, 5, figures.GUESS, 5),
        Dots(-0.5, 5, figures.ABSOLUTE),
    ]
    scene = Scene([Panel(Axis(0, 10), Axis(0, 10), primitives)], [], "Some marks.")
    (view,), image = compute_views(scene), decode_image(render_scene(scene))

    def get_colour(x, y):
        return image.getpixel(tuple(view.pixels(x, y)[0] * image.width / 900))

    assert get_colour(3, 8) == approx((0x00, 0x72, 0xB2), abs=6)
    assert get_colour(8.9, 5) == approx((0xCC, 0x33, 0x11), abs=6)
    assert get_colour(3.5, 1) == approx((204, 236, 227), abs=6)
    assert (
        get_colour(-0.5, 5) == get_colour(7.5, 7) == (255, 255, 255)
    )  # the first is outside the panel


def test_saved_image_of_live_figure_has_banner_and_no_handles():
    figure = figures.fit_by_eye([0, 1, 2], [1, 3, 4])
    image = decode_image(figure)
    (view,), scale = figure.canvas.views, image.width / 900
    handle = figure.scene().panels[0].handles[0]
    x, y = view.pixels(handle.x, handle.y)[0]
    assert image.getpixel((x * scale, (y - 6) * scale)) == (255, 255, 255)
    banner = np.asarray(image)[decode_image(figure.still()).height + 2 :]
    assert tuple(banner[5, 5]) == approx((0xE8, 0xEB, 0xEE), abs=4) and banner.min() < 80
