"""Double-double arithmetic against fractions."""

from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers.numerics.double_double import add_pairs, multiply_pairs, sum_pairs

FLOATS = st.floats(1e-30, 1e30) | st.floats(-1e30, -1e-30)


def to_fraction(pair):
    return Fraction(pair[0]) + Fraction(pair[1])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(FLOATS, FLOATS)
def test_sum_and_product_of_two_floats_are_exact(a, b):
    assert to_fraction(add_pairs((a, 0), (b, 0))) == Fraction(a) + Fraction(b)
    assert to_fraction(multiply_pairs((a, 0), (b, 0))) == Fraction(a) * Fraction(b)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(FLOATS, min_size=1, max_size=30))
def test_sum_pairs_has_27_digits(values):
    error = to_fraction(sum_pairs((np.array(values), 0))) - sum(map(Fraction, values))
    assert abs(error) <= 1e-27 * max(map(abs, values))
