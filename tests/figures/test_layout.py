"""The position of panels and handles."""

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from lsq_helpers.figures.axis import Axis
from lsq_helpers.figures.layout import compute_views
from lsq_helpers.figures.scene import Panel, Scene


def test_equal_panel_contains_both_ranges_at_one_scale():
    (view,) = compute_views(
        Scene([Panel(Axis(0, 1), Axis(0, 5), [], equal=True, axes=False)], [], "-")
    )
    corner, opposite = view.pixels([0, 1], [0, 1])
    assert opposite[0] - corner[0] == approx(corner[1] - opposite[1])
    assert view.y_range == approx((0, 5)) and view.x_range[0] < 0


@settings(derandomize=True, deadline=None)
@given(st.floats(-5, 5), st.floats(100, 200))
def test_to_data_inverts_pixels(x, y):
    (view,) = compute_views(Scene([Panel(Axis(-5, 5), Axis(100, 200), [])], [], "-"))
    assert view.to_data(*view.pixels(x, y)[0]) == approx((x, y), abs=1e-9)
