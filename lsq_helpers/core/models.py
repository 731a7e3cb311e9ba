"""Models that are linear in their coefficients, equation (1.1), as in lesson 8.

Their normal equations are AᵀA a = Aᵀy, where column k of A is function k at the points. Lesson 11
shows why the solver does not form AᵀA, and what it does instead.
"""

from collections.abc import Iterable, Mapping

from numpy.typing import ArrayLike

from lsq_helpers.numerics.basis import make_polynomial_basis
from lsq_helpers.numerics.function_basis import Function, make_function_basis
from lsq_helpers.numerics.solver import solve_least_squares
from lsq_helpers.numerics.validation import validate_count, validate_points, validate_sigma

from .least_squares_fit import LeastSquaresFit


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, sigma: ArrayLike | None = None
) -> LeastSquaresFit:
    """Fit a polynomial by least squares.

    Parameters
    ----------
    x, y, sigma
        As in `fit_line`.
    degree : int
        The highest power of x. Its coefficient comes first.

    Examples
    --------
    >>> lsq.fit_polynomial([0, 1, 2, 3], [1, 0, 3, 10], degree=2).equation
    'y = 2x^2 - 3x + 1'
    """
    x_values, y_values = validate_points(x, y)
    sigma_values = validate_sigma(sigma, x, y)
    basis = make_polynomial_basis(x_values, validate_count(degree, "degree", minimum=0))
    return LeastSquaresFit(solve_least_squares(basis, x_values, y_values, sigma_values))


def fit_basis(
    x: ArrayLike,
    y: ArrayLike,
    functions: Iterable[Function] | Mapping[str, Function],
    sigma: ArrayLike | None = None,
) -> LeastSquaresFit:
    """Fit a linear combination of functions by least squares.

    Parameters
    ----------
    x, y, sigma
        As in `fit_line`, except that x may have several columns.
    functions : list or dict of callable
        Each receives all of x as one array of floats. The coefficients are in this order, and a
        dictionary's keys name the functions in the printed equation.

    Examples
    --------
    >>> lsq.fit_basis([1, 4, 9], [3, 5, 7], {"√x": np.sqrt, "1": lambda x: 1}).equation
    'y = 2 √x + 1'
    """
    x_values, y_values = validate_points(x, y, allow_columns=True)
    sigma_values = validate_sigma(sigma, x, y)
    basis = make_function_basis(x_values, functions)
    return LeastSquaresFit(solve_least_squares(basis, x_values, y_values, sigma_values))
