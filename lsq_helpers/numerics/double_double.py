"""Double-double arithmetic: about 32 significant digits from pairs of floats.

A value is a pair (high, low): the rounded number and its rounding error. The exact sum is Knuth's
and the exact product is Dekker's.
"""

from typing import Any

Pair = tuple[Any, Any]  # two floats, or two arrays of them


def add_pairs(first: Pair, second: Pair) -> Pair:
    (a, a_low), (b, b_low) = first, second
    high = a + b
    b_rounded = high - a
    rounding_error = (a - (high - b_rounded)) + (b - b_rounded)
    return high, rounding_error + (a_low + b_low)


def subtract_pairs(first: Pair, second: Pair) -> Pair:
    return add_pairs(first, (-second[0], -second[1]))


def multiply_pairs(first: Pair, second: Pair) -> Pair:
    (a, a_low), (b, b_low) = first, second
    (a1, a2), (b1, b2) = _split_float(a), _split_float(b)
    high = a * b
    rounding_error = ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2
    return high, rounding_error + (a * b_low + a_low * b)


def normalize_pair(pair: Pair) -> Pair:
    """Return the same value, with its high part rounded correctly."""
    return add_pairs((pair[0], 0.0), (pair[1], 0.0))


def sum_pairs(terms: Pair) -> Pair:
    """Return the sum of an array of pairs."""
    high, low = terms
    # Adding and subtracting a large offset rounds every term to one grid, on which sums are exact.
    offset = 4.0 * len(high) * abs(high).max()
    rounded = (high + offset) - offset
    return rounded.sum(), ((high - rounded) + low).sum()


def _split_float(value: Any) -> Pair:
    """Return two 26-bit numbers that sum to `value`. Products of such numbers are exact."""
    scaled = (2.0**27 + 1) * value
    high = scaled - (scaled - value)
    return high, value - high
