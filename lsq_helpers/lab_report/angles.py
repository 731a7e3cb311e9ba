"""Detect an angle in degrees that a formula passes to sin, cos or tan, which take radians."""

import math
import re

import numpy as np

from lsq_helpers.numerics.expression import Expression
from lsq_helpers.numerics.validation import Array

DEGREE_UNIT = re.compile(r"(?i)[°º]|deg(ree)?s?\.?|grad")
MIN_UNCONVERTED_FACTOR = 0.2  # a conversion multiplies by pi/180, or by a few times that


def check_angle_unit(expression: Expression, name: str, unit: str, values: Array) -> list[str]:
    """Raise ValueError if `name` is in degrees and is used as radians.

    If it has no `unit` and its `values` exceed a full turn, return a sentence that asks.
    """
    if not _is_used_as_radians(expression, name):
        return []
    remedy = f"sin, cos and tan take radians, so write {name}*pi/180 for {name}"
    if DEGREE_UNIT.fullmatch(unit):
        raise ValueError(f"{name} is in degrees, but {remedy}.")
    if not unit and np.abs(values).max() > 2 * math.pi:
        return [f"Is {name} in degrees? If it is: {remedy}."]
    return []


def _is_used_as_radians(expression: Expression, name: str) -> bool:
    if expression.kind == "function" and expression.label in ("sin", "cos", "tan"):
        # With NaN for every name, the derivative is a number only if it is a constant factor.
        unknowns = dict.fromkeys(expression.names, math.nan)
        _, (factor,) = expression.operands[0].differentiate(unknowns, [name])
        if abs(factor) >= MIN_UNCONVERTED_FACTOR:
            return True
    return any(_is_used_as_radians(operand, name) for operand in expression.operands)
