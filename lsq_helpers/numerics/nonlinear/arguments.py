"""Make a model from the `model` and `start` arguments of `fit_curve`."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lsq_helpers.numerics.expression import parse_expression
from lsq_helpers.numerics.validation import Array, validate_array

from .model import ExpressionModel, FunctionModel, Model


def make_model(model: Any, start: Mapping[str, float] | None) -> tuple[Model, Array]:
    """Validate the arguments of `fit_curve`. Return the model, and its start with NaN for gaps."""
    if start is not None and not isinstance(start, Mapping):
        raise ValueError(
            f'start must map names to numbers, as in {{"A": 5, "tau": 2}}, but it is {start!r:.80}.'
        )
    initial = {str(name): value for name, value in (start or {}).items()}
    result: Model
    if isinstance(model, str):
        text = re.sub(r"^\s*\w+(\(x\))?\s*=", "", model).strip()
        expression = parse_expression(text)
        result = ExpressionModel(expression, _order_names(expression.names, initial))
    elif hasattr(model, "free_symbols"):
        result = _convert_sympy_model(model, initial)
    elif callable(model):
        result = _convert_function_model(model, initial)
    else:
        raise ValueError(
            f'model must be text such as "A*exp(-x/tau)", a SymPy expression or a function, but '
            f"it is {model!r:.80}."
        )
    values = np.full(result.size, np.nan)
    for index, (name, value) in enumerate(initial.items()):
        number = validate_array(value, f"start[{name!r}]")
        if number.ndim:
            raise ValueError(f"start[{name!r}] must be one number, but it is {value!r:.80}.")
        values[index] = number
    return result, values


def _order_names(variables: Sequence[str], start: Mapping[str, Any]) -> list[str]:
    """Return the coefficients' names: those in `start` first, then in order of appearance."""
    names = [name for name in variables if name != "x"]
    for name in names:
        if re.fullmatch(r"[A-Za-z]x", name) and name not in start:
            raise ValueError(f"model contains {name!r}. For a product, write {name[0]}*x.")
    if "x" not in variables:
        raise ValueError(
            f"model has {', '.join(names) or 'numbers'} but no x. Call its variable x."
        )
    if not names:
        raise ValueError('model has no coefficient to fit. Name at least one, as in "a*x".')
    for name in start:
        if name not in names:
            raise ValueError(f"start has {name!r}, which model lacks. Use {', '.join(names)}.")
    return list(dict.fromkeys([*start, *names]))


def _convert_sympy_model(model: Any, start: Mapping[str, Any]) -> Model:
    import sympy as sp

    symbols, text = {symbol.name: symbol for symbol in model.free_symbols}, str(model)
    if not isinstance(model, sp.Expr) or len(symbols) < len(model.free_symbols):
        raise ValueError(f"model must be an expression with distinct symbols, but it is {text}.")
    words = [word for word in re.findall(r"\w+", text) if word in symbols]
    names = _order_names(list(dict.fromkeys([*words, *sorted(symbols)])), start)
    try:
        return ExpressionModel(parse_expression(text, symbols), names)
    except ValueError:  # it uses a function that the parser lacks, such as erf
        function = sp.lambdify([symbols[name] for name in ["x", *names]], model, "scipy")
        return FunctionModel(function, names, "f")


def _convert_function_model(function: Callable[..., Any], start: Mapping[str, Any]) -> Model:
    try:
        parameters = list(inspect.signature(function).parameters.values())[1:]
    except ValueError:  # a built-in function with no signature
        parameters = []
    label = getattr(function, "__name__", "")
    label = label if label.isidentifier() else "f"
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        return FunctionModel(function, _order_names(["x", *start], start), label)

    # A parameter with a default is a setting, not a coefficient, unless `start` names it.
    coefficients = [
        parameter.name
        for parameter in parameters
        if parameter.kind is not parameter.VAR_KEYWORD
        and (parameter.default is parameter.empty or parameter.name in start)
    ]
    names = _order_names(["x", *coefficients], dict.fromkeys([*start, *coefficients]))

    leading_parameters = parameters[: len(names)]
    if [each.name for each in leading_parameters if each.kind is not each.KEYWORD_ONLY] == names:
        return FunctionModel(function, names, label)  # passing by position is quicker

    def call_by_name(x: Array, *values: float) -> Any:
        return function(x, **dict(zip(names, values, strict=True)))

    return FunctionModel(call_by_name, names, label)
