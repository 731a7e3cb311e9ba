"""Draws the value of a symbol in one trial of a Formula.

Stored homework depends on these values, so any change needs a new `trial_version`.
"""

import hashlib
from fractions import Fraction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .formula import Formula

# A symbol is negative on the trials whose index shares an odd number of bits with its mask. In
# 16 trials, any three of eight symbols then take all eight combinations of signs.
SIGN_MASKS = (1, 2, 4, 8, 7, 11, 13, 14)


def draw_symbol_value(
    exercise: Formula, seed: str, trial_index: int, name: str, indices: tuple[Any, ...]
) -> Fraction:
    """Return the value of `name` at `indices`. A hash makes it the same on every machine."""
    key = f"{seed}|{trial_index}|{name}|{','.join(map(str, indices))}"
    digest = hashlib.sha256(key.encode()).digest()
    random_integer = int.from_bytes(digest[:4])
    if trial_index == 0:  # small enough to follow by hand
        return Fraction(2 + random_integer % 7)
    if exercise.trial_version == 1:
        return Fraction(2 + random_integer % 29)

    if name == "N" or name in exercise.integers.split():
        magnitude = Fraction(2 + random_integer % 29)
    else:
        integer_part = random_integer % 20 if digest[4] % 4 else 0  # a quarter lie below 1
        magnitude = integer_part + Fraction(1 + digest[5] % 9, 10)
    positive_names = ["N", *exercise.positive.split()]
    if name in positive_names:
        return magnitude
    signed_names = [entry for entry in exercise.symbols.split() if entry not in positive_names]
    mask = dict(zip(signed_names, SIGN_MASKS, strict=False)).get(name)
    # The entries of a list and the values of a function have no mask.
    parity = digest[6] if mask is None else (trial_index & mask).bit_count()
    return -magnitude if parity % 2 else magnitude
