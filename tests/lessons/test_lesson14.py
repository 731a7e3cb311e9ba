"""Lesson 14's formulas, its figure, and the numbers in its prose that no output shows."""

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import linalg, stats

import lsq_helpers as lsq
from lsq_helpers import figures
from lsq_helpers.lessons import registry
from tests.figures.interaction import drag_handle, read_numbers
from tests.lessons.prose import assert_quoted

X = np.arange(1.0, 6.0)


@pytest.mark.parametrize(("point_count", "function_count"), [(3, 1), (5, 2), (6, 4)])
def test_general_theorem_and_divisor_in_exact_arithmetic(point_count, function_count):
    random = np.random.RandomState(point_count)
    design = sp.Matrix(random.randint(-9, 10, (point_count, function_count)))
    weights = (design.T * design).inv() * design.T
    null_vectors = sp.Matrix.hstack(*design.T.nullspace())
    gap = sp.Matrix(random.randint(-3, 4, (function_count, null_vectors.cols))) * null_vectors.T
    rival = weights + gap
    assert rival * design == sp.eye(function_count)
    assert rival * rival.T == weights * weights.T + gap * gap.T

    noise = sp.Matrix(sp.symbols(f"e:{point_count}"))
    residuals = noise - design * weights * noise
    error = residuals.dot(residuals).expand()
    assert sum(error.coeff(value, 2) for value in noise) == point_count - function_count


def test_densities_have_unit_area_and_stated_variance(lesson):
    for density in lesson.densities.values():
        half = density.subs(abs(lesson.r), lesson.r)
        moments = [2 * sp.integrate(lesson.r**k * half, (lesson.r, 0, sp.oo)) for k in (0, 2)]
        assert [sp.simplify(moment) for moment in moments] == [1, lesson.sigma**2]


def test_quoted_tail_probabilities():
    laplace = 2 * stats.laplace(scale=np.sqrt(0.5)).sf(3)
    assert_quoted("14", f"{laplace:.1%} of the time, against {2 * stats.norm.sf(3):.2%}")


def test_quoted_numbers_about_correlated_noise(lesson):
    weights = np.linalg.pinv(lesson.A)[1]
    correlations = linalg.toeplitz(0.9 ** np.arange(len(weights)))
    variance_ratio = weights @ correlations @ weights / (weights @ weights)
    assert variance_ratio == pytest.approx(19, rel=0.02)
    residuals = sm.OLS(lesson.co2, lesson.A).fit().resid
    measured = stats.pearsonr(residuals[52:], residuals[:-52]).statistic
    assert_quoted(
        "14",
        f"worth about {len(weights) / 19:.0f} independent",
        f"correlation is {measured:.2f}, where ours is {0.9**52:.3f}",
    )


def test_efficiencies_quoted_in_solution():
    x, _ = lsq.spring()
    efficiency = (1 / np.sum((x - x.mean()) ** 2)) / (2 / np.ptp(x) ** 2)
    assert f"score {efficiency:.2f}" in registry.find_exercise("rival_efficiency").explanation


@pytest.mark.parametrize(
    ("button", "square_sum"), [("End points", 1 / 8), ("Two halves", 1 / 9), ("Least squares", 0.1)]
)
def test_figure_buttons_give_recipes_of_table(button, square_sum):
    figure = figures.rival_weights(X, noise=4)
    figure.buttons[button].click()
    assert read_numbers(figure, "your SE #") == pytest.approx([4 * np.sqrt(square_sum)], abs=6e-4)


def test_using_middle_reading_raises_standard_error():
    figure = figures.rival_weights(X, noise=4)
    figure.buttons["Least squares"].click()
    drag_handle(figure, 3, 0.2, index=2)
    assert figure.weights[2] == pytest.approx(0.2)
    assert read_numbers(figure, "Σd² = # = # + #") == pytest.approx([0.15, 0.1, 0.05])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    x=st.lists(st.integers(-20, 20), min_size=4, max_size=4).filter(lambda x: len(set(x)) > 1),
    drags=st.lists(st.tuples(st.integers(0, 3), st.floats(-2, 2)), max_size=5),
)
def test_dragged_weights_stay_unbiased_visible_and_no_better(x, drags):
    figure = figures.rival_weights(x)
    for index, weight in drags:
        figure.move_weight(index, 0, weight)
    weights = figure.weights
    assert [weights.sum(), weights @ x] == pytest.approx([0, 1], abs=1e-9)
    assert figure.scene().panels[0].y.contains(weights).all()
    assert weights @ weights >= np.sum(np.linalg.pinv(np.vander(x, 2))[0] ** 2) - 1e-12
