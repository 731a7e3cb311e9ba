"""Validation and evaluation of user-supplied basis functions."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.core.cases import X, Y


@pytest.mark.parametrize(
    ("functions", "message"),
    [
        ([lambda x: x, lambda x: 0.3 * x], "index 1 .* combination"),
        ([lambda x: 1, lambda x: np.sin(x) ** 2 + np.cos(x) ** 2], "index 1 .* combination"),
        ([lambda x: 1, lambda x: x, lambda x: 0.1 * x + 1e9], "index 2 .* combination"),
        ({"nothing": lambda x: 0 * x}, "'nothing' is zero"),
        ([lambda x: 1, lambda x: np.sin(np.pi * x)], "index 1 .* zero"),
        ([np.log], "infinite value at index 0"),
        ([math.sin], "np.sin and not math.sin"),
        ([lambda x: x[:2]], "one number for each"),
        ([], "list of functions"),
        (np.sin, "list of functions"),
        ([1, np.sin], "list of functions"),
        ([np.sin] * 21, "at least 21 points"),
    ],
)
def test_fit_basis_rejects_invalid_functions(functions, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_basis(np.arange(20), np.arange(20) ** 2, functions)


def test_function_cannot_mutate_x():
    def double_in_place(x):
        x *= 2
        return x

    assert lsq.fit_basis(X, Y, [double_in_place, lambda x: 1]).x.tolist() == X


NON_POINTWISE_FUNCTIONS = [
    lambda x: x - x.mean(),
    lambda x: (x - x.mean()) / x.std(),
    lambda x: x - x[0],
    lambda x: x - x[-1],
    lambda x: x - x.min(),
    lambda x: x / x.max(),
    lambda x: x / len(x),
    lambda x: x / np.linalg.norm(x),
]


@pytest.mark.parametrize("function", NON_POINTWISE_FUNCTIONS)
def test_non_pointwise_function_predicts_at_fitted_x(function):
    x, y = np.arange(1, 7), [2.1, 3.9, 6.2, 7.8, 10.1, 12.2]
    fit = lsq.fit_basis(x, y, [function, lambda x: 1])
    assert_allclose(fit(x), np.polyval(np.polyfit(x, y, 1), x))


@pytest.mark.parametrize(
    "function",
    [lambda x: x - x[0], lambda x: x - x[-1], lambda x: x - x.min(), lambda x: x / x.max()],
)
def test_prediction_uses_endpoints_of_fitted_x(function):
    x, y = np.arange(1, 7), [2.1, 3.9, 6.2, 7.8, 10.1, 12.2]
    fit = lsq.fit_basis(x, y, [function, lambda x: 1])
    assert_allclose(fit([2.5, 4]), np.polyval(np.polyfit(x, y, 1), [2.5, 4]))


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x - x.mean(),
        lambda x: (x - x.mean()) / x.std(),
        lambda x: x / np.linalg.norm(x),
        np.cumsum,
        np.sort,
        lambda x: np.gradient(x**2),
        lambda x: np.arange(len(x)),
        lambda x: np.array([3, 1, 4, 1, 5, 9]),
    ],
)
@pytest.mark.parametrize("new_x", [6, [7, 8], np.arange(2.0, 8)])
def test_prediction_rejects_function_of_the_whole_array(function, new_x):
    fit = lsq.fit_basis(np.arange(1, 7), [2, 4, 6, 7, 10, 12], [function, lambda x: 1])
    for predict in (fit, fit.band):
        with pytest.raises(ValueError, match="not pointwise"):
            predict(new_x)


def test_prediction_rejects_function_whose_variable_changed():
    period = 5
    fit = lsq.fit_basis(X, Y, [lambda x: np.sin(x / period), lambda x: 1])
    period = 7
    with pytest.raises(ValueError, match="variable that changed"):
        fit(2.5)


def test_prediction_names_index_outside_function_domain():
    with pytest.raises(ValueError, match="missing value at index 1"):
        lsq.fit_basis(X, Y, [np.sqrt, lambda x: 1])([4, -1])
