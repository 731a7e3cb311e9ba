"""An expression's syntax tree, evaluated and differentiated with NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .operations import CONSTANTS, FUNCTIONS, OPERATORS


@dataclass(frozen=True)
class Expression:
    """A node of the tree.

    `kind` is "number", "constant", "name", "negative", "function" or "operator". `label` is the
    number's text, the name, or a key of CONSTANTS, FUNCTIONS or OPERATORS.
    """

    kind: str
    label: str
    operands: tuple[Expression, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The variables, in order of appearance."""
        if self.kind == "name":
            return (self.label,)
        return tuple(dict.fromkeys(name for operand in self.operands for name in operand.names))

    @cached_property
    def _number(self) -> np.float64:
        return np.float64(CONSTANTS.get(self.label, self.label))

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        """Return the value, given a number or array for each name. It is NaN where undefined."""
        return self.differentiate(values, ())[0]

    @np.errstate(all="ignore")
    def differentiate(
        self, values: Mapping[str, Any], names: Sequence[str]
    ) -> tuple[Any, list[Any]]:
        """Return the value, and its partial derivative by each of `names`."""
        arrays = {name: np.asarray(values[name], dtype=float)[()] for name in self.names}
        value, partials = self.propagate_partials(arrays, names)
        return value, [partials.get(name, 0.0) for name in names]

    def to_latex(self) -> str:
        from .printing import format_latex

        return format_latex(self)

    def to_sympy(self) -> Any:
        from .printing import convert_to_sympy

        return convert_to_sympy(self)

    def propagate_partials(
        self, values: dict[str, Any], names: Sequence[str]
    ) -> tuple[Any, dict[str, Any]]:
        """Apply the chain rule from the leaves up. Partials that are always 0 are omitted.

        This is `differentiate` for inner loops: `values` must be NumPy floats or arrays.
        """
        if self.kind == "name":
            return values[self.label], {self.label: 1.0} if self.label in names else {}
        if not self.operands:
            return self._number, {}

        left, left_partials = self.operands[0].propagate_partials(values, names)
        if self.kind == "negative":
            return -left, _scale_partials(left_partials, -1.0)
        if self.kind == "function":
            function = FUNCTIONS[self.label]
            value = function.evaluate(left)
            if not left_partials:
                return value, {}
            return value, _scale_partials(left_partials, function.derivative(left, value))

        right, right_partials = self.operands[1].propagate_partials(values, names)
        operator = OPERATORS[self.label]
        value, partials = operator.evaluate(left, right), {}
        if left_partials:
            partials = _scale_partials(left_partials, operator.left_derivative(left, right, value))
        if right_partials:
            factor = operator.right_derivative(left, right, value)
            for name, partial in _scale_partials(right_partials, factor).items():
                partials[name] = partials[name] + partial if name in partials else partial
        return value, partials


def _scale_partials(partials: dict[str, Any], factor: Any) -> dict[str, Any]:
    """Multiply by `factor`. Most factors and partials are 1, and skipping those saves a pass."""
    if isinstance(factor, float) and factor == 1:
        return partials
    return {
        name: factor if isinstance(partial, float) and partial == 1 else partial * factor
        for name, partial in partials.items()
    }
