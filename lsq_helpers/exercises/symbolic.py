"""Evaluates a SymPy formula exactly on one trial, matching symbols by name."""

import functools
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.functions.combinatorial.factorials import CombinatorialFunction
from sympy.functions.elementary.hyperbolic import HyperbolicFunction

from .faults import Fault
from .snippets import Scope
from .symbol_values import draw_symbol_value
from .values import format_value, normalize_value

if TYPE_CHECKING:
    from .formula import Formula

MAX_TERM_COUNT = 1000
MAX_POWER_BITS = 50_000
MAX_GROWTH_ARGUMENT = 5000
FAST_GROWING = (sp.exp, sp.gamma, CombinatorialFunction, HyperbolicFunction)
UNEVALUATED_TYPES = (sp.Derivative, sp.Integral, sp.Limit)
SERIES_TYPES = (sp.Sum, sp.Product)
SYMBOL_TYPES = (sp.Symbol, sp.Idx, sp.IndexedBase, sp.MatrixSymbol)
# On rationals these are several times as fast as the constructors, which sort their arguments.
RATIONAL_OPERATORS = {sp.Add: operator.add, sp.Mul: operator.mul}

Indices = tuple[Any, ...]


def declare_symbols(symbols: str) -> Scope:
    """Return the SymPy objects that a text such as "a N x[] f()" names, and the index n."""
    scope = {"n": sp.Symbol("n", integer=True)}
    for entry in symbols.split():
        name = entry.rstrip("[]()")
        symbol_type = {"[]": sp.IndexedBase, "()": sp.Function}.get(entry[-2:], sp.Symbol)
        scope.setdefault(name, symbol_type(name))
    return scope


def convert_to_formula(answer: Any, scope: Scope) -> Any:
    """Return `answer` as one SymPy object, in the symbols of `scope` where the names match."""
    if isinstance(answer, str):
        raise Fault("text", repr(answer))
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        return sp.Tuple(*(convert_to_formula(item, scope) for item in answer))
    try:
        formula = sp.sympify(answer, strict=True)  # strict: text is never evaluated
    except sp.SympifyError:
        formula = None
    if isinstance(formula, sp.logic.boolalg.Boolean) and not isinstance(formula, sp.Expr):
        raise Fault("equation")
    if isinstance(formula, sp.Poly):
        formula = formula.as_expr()
    if not isinstance(formula, sp.Expr | sp.Tuple):
        raise Fault("not a formula", type(answer).__name__)
    types = (sp.Symbol, sp.IndexedBase)
    declared = {(type(item), item.name): item for item in scope.values() if isinstance(item, types)}
    replacements = {}
    for symbol in formula.atoms(*types):
        replacement = declared.get((type(symbol), symbol.name), symbol)
        if replacement != symbol:
            replacements[symbol] = replacement
    return formula.xreplace(replacements)


@dataclass
class Trial:
    """One value for every symbol: given by `definitions`, fixed by the declaration, or drawn."""

    exercise: Formula
    definitions: Mapping[str, Any]
    seed: str
    index: int
    used_values: dict[str, dict[Indices, Any]] = field(default_factory=dict)

    def evaluate_formula(self, formula: Any) -> Any:
        """Return the normalized value of `formula`, or NaN if it is undefined or complex."""
        try:
            value = self._substitute_values(formula, {}, self.exercise.symbols.split())
            return normalize_value(value.doit())
        except Fault as fault:
            if fault.kind != "complex":
                raise
        except ArithmeticError, TypeError, ValueError:  # such as inverting a singular matrix
            pass
        return float("nan")

    def describe_inputs(self, formula: Any) -> str:
        """Return the values that `formula` reads, and those of the other scalar symbols."""
        self.evaluate_formula(formula)
        assignments = {}
        for entry in self.exercise.symbols.split():
            name = entry.rstrip("[]()")
            if entry == name:
                assignments[name] = normalize_value(self._get_value(name, ()))
                continue
            values = dict(sorted(self.used_values.get(name, {}).items()))
            is_contiguous = list(values) == [(index + 1,) for index in range(len(values))]
            if values and entry.endswith("[]") and is_contiguous:
                assignments[name] = list(map(normalize_value, values.values()))
                continue
            opening, closing = entry[-2], entry[-1]
            for indices, value in values.items():
                label = f"{name}{opening}{', '.join(map(str, indices))}{closing}"
                assignments[label] = normalize_value(value)
        return ", ".join(f"{name} = {format_value(value)}" for name, value in assignments.items())

    def _substitute_values(self, node: Any, bound: Scope, allowed: list[str] | None) -> Any:
        """`bound` holds the summation indices. `allowed` is None inside a definition."""

        def substitute_child(child: Any) -> Any:
            return self._substitute_values(child, bound, allowed)

        if isinstance(node, UNEVALUATED_TYPES):
            raise Fault("unevaluated", type(node).__name__)
        if isinstance(node, SERIES_TYPES):
            return self._expand_series(node, bound, allowed)
        if isinstance(node, sp.Indexed):
            name = node.base.name
            check_symbol_allowed(f"{name}[]", allowed)
            for symbol in sp.Tuple(*node.indices).atoms(sp.Symbol):
                if allowed and symbol.name not in [*bound, *allowed]:
                    raise Fault("loose index", symbol.name)
            indices = tuple(map(substitute_child, node.indices))
            if not all(index.is_Integer and index >= 1 for index in indices):
                raise Fault("index", f"{name}{list(indices)}")
            return self._get_value(name, indices)
        if isinstance(node, AppliedUndef):
            check_symbol_allowed(f"{node.name}()", allowed)
            return self._get_value(node.name, tuple(map(substitute_child, node.args)))
        if isinstance(node, SYMBOL_TYPES):
            if node.name in bound:
                return bound[node.name]
            check_symbol_allowed(node.name, allowed)
            return self._get_value(node.name, ())
        if not node.args:
            return node
        arguments = [substitute_child(argument) for argument in node.args]
        if node.func in RATIONAL_OPERATORS and all(map(is_rational, arguments)):
            return functools.reduce(RATIONAL_OPERATORS[node.func], arguments)
        check_magnitude(node, arguments)
        return node.func(*arguments)

    def _expand_series(self, node: Any, bound: Scope, allowed: list[str] | None) -> Any:
        *inner_limits, (index, *limits) = node.limits
        term = node.func(node.function, *inner_limits) if inner_limits else node.function
        low, high = (self._substitute_values(limit, bound, allowed) for limit in limits)
        if not (low.is_Integer and high.is_Integer and high - low < MAX_TERM_COUNT):
            raise Fault("limits")
        terms = [
            self._substitute_values(term, bound | {index.name: sp.Integer(value)}, allowed)
            for value in range(low, high + 1)
        ]
        if isinstance(node, sp.Product):
            return sp.Mul(*terms)
        return sum(terms[1:], terms[0]) if terms else sp.Integer(0)  # terms may be matrices

    def _get_value(self, name: str, indices: Indices) -> Any:
        values = self.used_values.setdefault(name, {})
        if indices not in values:
            values[indices] = self._choose_value(name, indices)
        return values[indices]

    def _choose_value(self, name: str, indices: Indices) -> Any:
        if name in self.definitions:
            definition = sp.sympify(self.definitions[name], strict=True)
            return self._substitute_values(definition, {"n": indices[0]} if indices else {}, None)
        fixed_values = self.exercise.trials[self.index % len(self.exercise.trials)]
        if name not in fixed_values:
            fraction = draw_symbol_value(self.exercise, self.seed, self.index, name, indices)
            return sp.Rational(fraction.numerator, fraction.denominator)
        value = fixed_values[name]
        for index in indices:
            if index > len(value):
                raise Fault("index", f"{name}{list(indices)}")
            value = value[index - 1]
        return sp.Rational(str(value))


def is_rational(value: Any) -> bool:
    return isinstance(value, sp.Rational)


def check_symbol_allowed(entry: str, allowed: list[str] | None) -> None:
    if allowed is None or entry in allowed:
        return
    if f"{entry}[]" in allowed:
        raise Fault("needs index", entry)
    raise Fault("symbol", entry.replace("[]", "[…]").replace("()", "(…)"))


def check_magnitude(operation: Any, arguments: list[Any]) -> None:
    """Refuse one exact operation that would take minutes, since no timeout can interrupt it."""
    if isinstance(operation, sp.Pow) and arguments[1].is_number and arguments[1].is_finite:
        base, exponent = arguments
        rationals = base.atoms(sp.Rational)
        base_bits = max((max(abs(part.p), part.q).bit_length() for part in rationals), default=1)
        magnitude = abs(int(exponent) if exponent.is_Integer else complex(exponent))
        if magnitude * base_bits > MAX_POWER_BITS:
            raise Fault("overflow")
    elif isinstance(operation, FAST_GROWING):
        finite = [argument for argument in arguments if argument.is_number and argument.is_finite]
        if any(abs(complex(argument)) > MAX_GROWTH_ARGUMENT for argument in finite):
            raise Fault("overflow")
