"""Helpers for SymPy sums over n = 1, ..., N for an unspecified N.

A variance has a mean inside a sum over the same index, and SymPy's `simplify` fails on it.
`split` and `equal` use linearity alone, and keep each index with the sum that it belongs to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import sympy as sp
from sympy.printing.latex import LatexPrinter

from .numerics.validation import validate_vector

n, N = sp.symbols("n N", integer=True, positive=True)


def total(term: Any, index: sp.Symbol = n) -> sp.Expr:
    """Return the sum of `term` as `index` runs from 1 to N.

    Parameters
    ----------
    term : sympy.Expr
        The summand. It can contain other sums, even over the same index.
    index : sympy.Symbol, default `sums.n`

    Examples
    --------
    >>> x = sp.IndexedBase("x")
    >>> total(x[n] ** 2)
    Sum(x[n]**2, (n, 1, N))
    """
    return sp.Sum(term, (index, 1, N))


def mean(term: Any) -> sp.Expr:
    """Return the mean of `term` over n, equation (2.2).

    Parameters
    ----------
    term : sympy.Expr

    Examples
    --------
    >>> x = sp.IndexedBase("x")
    >>> mean(x[n])
    Sum(x[n], (n, 1, N))/N
    """
    return total(term) / N


def split(expression: Any) -> Any:
    """Expand each summand, sum term by term, and move constant factors outside.

    Split nested sums before simplifying them: `sympy.simplify` fails on a variance.

    Parameters
    ----------
    expression : sympy.Expr, sympy.Eq or sympy.Matrix

    Examples
    --------
    >>> x = sp.IndexedBase("x")
    >>> split(total(2 * x[n] + 3))
    3*N + 2*Sum(x[n], (n, 1, N))
    """
    return _rewrite_sums(expression, _split_sum)


def equal(left: Any, right: Any) -> bool:
    """Return whether splitting the sums proves that `left` equals `right`.

    Parameters
    ----------
    left, right : sympy.Expr, sympy.Matrix or list

    Returns
    -------
    bool
        True is a proof for every N and all data that make no denominator 0. False is a disproof
        if the summands are polynomials in the data and every sum runs from 1 to N. Otherwise it
        means only that linearity is not enough.

    Examples
    --------
    >>> x = sp.IndexedBase("x")
    >>> equal(total(x[n] - mean(x[n])), 0)
    True
    """
    left_matrix, right_matrix = _convert_to_matrix(left), _convert_to_matrix(right)
    if left_matrix.shape != right_matrix.shape:
        return False
    differences = split(left_matrix - right_matrix)
    placeholders = {item: sp.Dummy() for item in differences.atoms(sp.Sum)}
    return all(sp.cancel(difference) == 0 for difference in differences.xreplace(placeholders))


def write_out(expression: Any, size: int) -> Any:
    """Return `expression` for N = `size`, with every sum written term by term.

    Parameters
    ----------
    expression : sympy.Expr or sympy.Matrix
    size : int

    Examples
    --------
    >>> x = sp.IndexedBase("x")
    >>> write_out(total(x[n]), 3)
    x[1] + x[2] + x[3]
    """

    def expand_sum(
        summand: sp.Expr, index: sp.Symbol, lower_limit: sp.Expr, upper_limit: sp.Expr
    ) -> sp.Expr:
        if not (
            lower_limit.is_Integer and upper_limit.is_Integer
        ):  # as in i < j: wait until j has a value
            return sp.Sum(summand, (index, lower_limit, upper_limit))
        values = (summand.subs(index, value) for value in range(lower_limit, upper_limit + 1))
        return sp.Add(*(_rewrite_sums(value, expand_sum) for value in values))

    return _rewrite_sums(expression.subs(N, size), expand_sum)


def to_function(expression: Any, *arguments: Any) -> Callable[..., Any]:
    """Return a NumPy function that evaluates `expression` in the form given.

    Parameters
    ----------
    expression : sympy.Expr or list of sympy.Expr
        Every sum must be a single sum from 1 to N.
    *arguments : sympy.IndexedBase or sympy.Symbol
        The function takes a list of numbers for each IndexedBase, and a number for each Symbol.
        N is the length of the lists.

    Examples
    --------
    >>> x = sp.IndexedBase("x")
    >>> print(to_function(mean(x[n]), x)([1, 2, 6]))
    3.0
    """
    arrays = {item: sp.Dummy() for item in arguments if isinstance(item, sp.IndexedBase)}

    def vectorize_sum(
        summand: sp.Expr, index: sp.Symbol, lower_limit: sp.Expr, upper_limit: sp.Expr
    ) -> sp.Expr:
        vectorized = summand.xreplace({base[index]: array for base, array in arrays.items()})
        if (lower_limit, upper_limit) != (1, N) or vectorized.has(index, sp.Indexed):
            raise ValueError(
                f"Cannot sum {summand} over {index}: it must be a single sum from 1 to N, of data "
                "that are among the arguments. Split a double sum first."
            )
        return sp.Function("sum_array")(vectorized, N)

    formula = sp.Tuple(*expression) if isinstance(expression, list | tuple) else expression
    evaluate = sp.lambdify(
        [N, *(arrays.get(item, item) for item in arguments)],
        _rewrite_sums(formula, vectorize_sum),
        [{"sum_array": lambda terms, size: np.broadcast_to(terms, size).sum()}, "numpy"],
    )

    def evaluate_on_arrays(*values: Any) -> Any:
        if len(values) != len(arguments):
            raise ValueError(f"Got {len(values)} value(s). Give one for each of {arguments}.")
        values_by_argument = dict(zip(arguments, values, strict=True))
        values_by_argument |= {
            base: validate_vector(values_by_argument[base], str(base)) for base in arrays
        }
        sizes = {len(values_by_argument[base]) for base in arrays}
        if len(sizes) != 1:
            raise ValueError(
                f"The lists have lengths {sorted(sizes)}. Give lists of one length, N."
            )
        return evaluate(sizes.pop(), *values_by_argument.values())

    return evaluate_on_arrays


@dataclass(repr=False)
class AlignedEquations:
    """Equations that a notebook renders as one aligned LaTeX block."""

    lines: list[tuple[Any, ...]]

    def __repr__(self) -> str:
        return "\n".join(" = ".join(map(str, sides)) for sides in self.lines)

    def _repr_latex_(self) -> str:
        latex = _SumPrinter({"mat_delim": "("}).doprint
        rows = (
            " &= ".join(side if isinstance(side, str) else latex(side) for side in sides)
            for sides in self.lines
        )
        return r"$\displaystyle \begin{aligned}" + r" \\[1ex] ".join(rows) + r"\end{aligned}$"


def show(*items: Any) -> AlignedEquations:
    """Typeset `items` one to a line, aligned at their equals signs.

    Parameters
    ----------
    *items : sympy.Expr, sympy.Eq or dict
        A dict gives a line `key = value` for each entry. A string in it is LaTeX.

    Examples
    --------
    >>> show({"m": N + 1})
    m = N + 1
    """
    lines: list[tuple[Any, ...]] = []
    for item in items:
        if isinstance(item, dict):
            lines += item.items()
        else:
            lines.append(item.args if isinstance(item, sp.Eq) else (item,))
    return AlignedEquations(lines)


class _SumPrinter(LatexPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: sp.Expr, order: Any = None) -> list[sp.Expr]:
        """Put added terms before subtracted ones, so that a residual reads y - ax - b."""
        return sorted(expr.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())

    def _print_Mul(self, expr: sp.Expr) -> Any:
        """Bracket every sum in a product of sums, so that none seems to lie inside another."""
        factors = [item for item in expr.args if isinstance(item, sp.Sum)]
        if len(factors) > 1:
            brackets = {item: sp.Symbol(rf"\left({self._print(item)}\right)") for item in factors}
            self._settings["symbol_names"] = {symbol: symbol.name for symbol in brackets.values()}
            expr = sp.Mul(*(brackets.get(item, item) for item in expr.args))
        return super()._print_Mul(expr)


def _rewrite_sums(expression: Any, rewrite: Callable[..., sp.Expr]) -> Any:
    """Apply rewrite(summand, index, lower_limit, upper_limit) to every sum, innermost first."""

    def rewrite_limits(summand: sp.Expr, *limits: sp.Tuple) -> sp.Expr:
        for limit in limits:
            summand = rewrite(summand, *limit)
        return summand

    return sp.sympify(expression, strict=True).replace(sp.Sum, rewrite_limits)


def _split_sum(
    summand: sp.Expr, index: sp.Symbol, lower_limit: sp.Expr, upper_limit: sp.Expr
) -> sp.Expr:
    result = sp.S.Zero
    for constant, varying in _expand_summand(summand, index):
        partial_sum = sp.Sum(varying, (index, lower_limit, upper_limit))
        if varying.free_symbols <= {index} and varying.is_polynomial(index):
            partial_sum = partial_sum.doit()  # no data in it: the sum of 1 is N
        elif not (partial_sum.has(n) or varying.has(sp.Sum)):
            # Use one name for the index, so that equal sums combine.
            partial_sum = partial_sum.xreplace({index: n})
        result += constant * partial_sum
    return result


def _expand_summand(summand: sp.Expr, index: sp.Symbol) -> list[tuple[sp.Expr, sp.Expr]]:
    """Return the terms of `summand`, as (factor free of `index`, factor that depends on it)."""
    if index not in summand.free_symbols:  # an inner sum's own index does not count as free
        return [(summand, sp.S.One)]
    if summand.is_Add:
        return [pair for term in summand.args for pair in _expand_summand(term, index)]
    if summand.is_Mul:
        factors = summand.args
    elif summand.is_Pow and summand.exp.is_Integer and summand.exp > 0:
        factors = [summand.base] * summand.exp
    else:
        return [(sp.S.One, summand)]
    term_combinations = product(*(_expand_summand(factor, index) for factor in factors))
    terms = []
    for pairs in term_combinations:
        constant_factors, varying_factors = zip(*pairs, strict=True)
        terms.append((sp.Mul(*constant_factors), sp.Mul(*varying_factors)))
    return terms


def _convert_to_matrix(value: Any) -> sp.Matrix:
    return sp.Matrix(value if isinstance(value, list | tuple | sp.MatrixBase) else [value])
