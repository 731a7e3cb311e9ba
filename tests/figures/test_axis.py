"""Axis limits and ticks."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers.figures.axis import Axis


@settings(derandomize=True, deadline=None)
@given(st.floats(-20, 20), st.floats(-1, 10), st.sampled_from([-1, 1]))
def test_tick_texts_are_short_and_match_their_positions(span_exponent, offset_exponent, sign):
    span = 10**span_exponent
    low = sign * span * 10**offset_exponent
    ticks, label = Axis(low, low + span, "t").format_ticks(6)
    label = label.replace("−", "-")
    factor, offset = re.search(r"× (1e-?\d+)", label), re.search(r"([-+]) ([^\]]+)", label)
    assert 2 <= len(ticks) <= 7
    for position, text in ticks.items():
        value = float(text.replace("−", "-")) * (float(factor[1]) if factor else 1)
        value += float(offset[1] + offset[2]) if offset else 0
        assert abs(value - position) < span / 1000 and len(text) <= 7


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(-1e100, 1e100), min_size=1))
def test_around_has_positive_span_and_contains_values(values):
    axis = Axis.around(values)
    assert axis.low < min(values) and max(values) < axis.high
