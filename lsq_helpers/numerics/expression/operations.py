"""The constants, functions and operators that an expression may use."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class MathFunction(NamedTuple):
    evaluate: Callable[[Any], Any]
    derivative: Callable[[Any, Any], Any]  # of the argument and the function's value


class Operator(NamedTuple):
    evaluate: Callable[[Any, Any], Any]
    # The derivatives by each operand, as functions of the two operands and the result.
    left_derivative: Callable[[Any, Any, Any], Any]
    right_derivative: Callable[[Any, Any, Any], Any]


CONSTANTS = {"pi": math.pi, "e": math.e}
FUNCTIONS = {
    "exp": MathFunction(np.exp, lambda u, value: value),
    "log": MathFunction(np.log, lambda u, value: 1 / u),
    "log10": MathFunction(np.log10, lambda u, value: 1 / (u * math.log(10))),
    "log2": MathFunction(np.log2, lambda u, value: 1 / (u * math.log(2))),
    "sqrt": MathFunction(np.sqrt, lambda u, value: 0.5 / value),
    "abs": MathFunction(np.abs, lambda u, value: np.sign(u)),
    "sin": MathFunction(np.sin, lambda u, value: np.cos(u)),
    "cos": MathFunction(np.cos, lambda u, value: -np.sin(u)),
    "tan": MathFunction(np.tan, lambda u, value: 1 + value**2),
    "asin": MathFunction(np.arcsin, lambda u, value: 1 / np.sqrt(1 - u**2)),
    "acos": MathFunction(np.arccos, lambda u, value: -1 / np.sqrt(1 - u**2)),
    "atan": MathFunction(np.arctan, lambda u, value: 1 / (1 + u**2)),
    "sinh": MathFunction(np.sinh, lambda u, value: np.cosh(u)),
    "cosh": MathFunction(np.cosh, lambda u, value: np.sinh(u)),
    "tanh": MathFunction(np.tanh, lambda u, value: 1 - value**2),
}
FUNCTION_ALIASES = {
    "ln": "log",
    "√": "sqrt",
    "Abs": "abs",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
}
OPERATORS = {
    "+": Operator(operator.add, lambda u, v, value: 1.0, lambda u, v, value: 1.0),
    "-": Operator(operator.sub, lambda u, v, value: 1.0, lambda u, v, value: -1.0),
    "*": Operator(operator.mul, lambda u, v, value: v, lambda u, v, value: u),
    "/": Operator(operator.truediv, lambda u, v, value: 1 / v, lambda u, v, value: value / -v),
    "^": Operator(
        operator.pow,
        lambda u, v, value: v * u ** (v - 1),
        lambda u, v, value: value * np.log(np.where(u == 0, 1.0, u)),  # 0^v is flat in v
    ),
}
