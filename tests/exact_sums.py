"""Evaluate a formula with sums by plain loops in fractions, independently of lsq_helpers.sums."""

import math
import random
from fractions import Fraction

import sympy as sp


def evaluate_exactly(expression, **values):
    """Return the value of `expression`. Each keyword gives a symbol a number or a list."""
    size = next(len(value) for value in values.values() if isinstance(value, list))
    return _evaluate_node(sp.sympify(expression), {"N": size, **values})


def draw_fractions(size, seed):
    generator = random.Random(seed)
    return [Fraction(generator.randint(-999, 999), generator.randint(1, 9)) for _ in range(size)]


def _evaluate_node(node, scope):
    if isinstance(node, sp.MatrixBase):
        return [[_evaluate_node(entry, scope) for entry in row] for row in node.tolist()]
    if node.is_Rational:
        return Fraction(node.p, node.q)
    if isinstance(node, sp.Indexed):
        return Fraction(scope[node.base.name][int(_evaluate_node(node.indices[0], scope)) - 1])
    if node.is_Symbol:
        return Fraction(scope[node.name])
    if isinstance(node, sp.Sum):
        *inner, (index, lower_limit, upper_limit) = node.limits
        summand = sp.Sum(node.function, *inner) if inner else node.function
        index_values = range(
            int(_evaluate_node(lower_limit, scope)), int(_evaluate_node(upper_limit, scope)) + 1
        )
        return sum(
            _evaluate_node(summand, {**scope, index.name: index_value})
            for index_value in index_values
        )
    operands = [_evaluate_node(operand, scope) for operand in node.args]
    if node.is_Pow:
        return operands[0] ** operands[1]
    if isinstance(node, sp.Abs):
        return abs(operands[0])
    return {sp.Add: sum, sp.Mul: math.prod}[node.func](operands)
