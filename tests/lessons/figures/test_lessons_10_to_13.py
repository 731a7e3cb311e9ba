"""The values in the live figures of lessons 10 to 13, against independent calculations."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

import lsq_helpers as lsq
from lsq_helpers import figures
from lsq_helpers.figures import DATA, FIT, GUESS, INK
from lsq_helpers.figures.marks import Dots, Line
from tests.figures.interaction import (
    drag_handle,
    find_primitives,
    get_drawn_line,
    read_numbers,
    send_event,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

SECONDS, CELSIUS = [0, 1, 2, 3, 4], [20.1, 20.6, 20.9, 21.6, 22.0]


def get_point_positions(figure):
    """Return the panel coordinates of y, its projection and the guess."""
    dots = [find_primitives(figure, Dots, 1, colour)[0] for colour in (DATA, FIT, GUESS)]
    return np.array([[dot.x[0], dot.y[0]] for dot in dots])


@pytest.mark.parametrize("seed", range(5))
def test_projection_draws_true_lengths_and_angles(seed):
    x, y = np.random.RandomState(seed).normal(size=(2, 3))
    figure = figures.projection(x, y)
    fitted, rival = np.polyval(np.polyfit(x, y, 1), x), np.polyval(get_drawn_line(figure, GUESS), x)
    total, floor, least = (u @ u for u in (y - rival, fitted - rival, y - fitted))
    assert read_numbers(figure, "your line: E = # = # + #;") == approx([total, floor, least], 1e-3)
    cosines = [(y - rival) @ v / np.sqrt(total * (v @ v)) for v in (x, np.ones(3))]
    assert read_numbers(figure, "at #° to x, #° to 1") == approx(
        np.degrees(np.arccos(cosines)), abs=0.5
    )
    assert read_numbers(figure, "det M = #") == approx([np.sum(np.cross(x, np.ones(3)) ** 2)], 1e-3)

    figure.buttons["From above"].click()
    top, foot, other = get_point_positions(figure)
    assert top == approx(foot) and np.sum((other - foot) ** 2) == approx(floor)
    figure.buttons["Edge on"].click()
    top, foot, other = get_point_positions(figure)
    assert top - foot == approx([0, np.sqrt(least)]) and other[1] == approx(foot[1])


def test_projection_shows_the_triangle_of_r_squared_and_the_right_angles():
    figure = figures.projection([0, 1, 2], [3, -1, 7])
    figure.buttons["Level line"].click()
    assert read_numbers(figure, "your line: E = # = # + #;") == [32, 8, 24]
    figure.buttons["Best line"].click()
    assert read_numbers(figure, "= # + #; residual at #° to x, #° to 1") == [0, 24, 90, 90]
    drag_handle(figure, 1, 5, handle=3, index=1)  # onto the line through the other two
    assert read_numbers(figure, "best line: E = #") == [0]


def test_projection_drag_right_rotates_near_side_right():
    figure = figures.projection([0, 1, 2], [3, -1, 7])
    _, far, near = get_point_positions(figure)
    send_event(figure, "turn", 1, delta=[20, 0])
    _, new_far, new_near = get_point_positions(figure)
    assert near[1] < far[1] and (new_near - new_far)[0] > (near - far)[0]


def test_projection_rejects_other_than_three_points():
    with pytest.raises(ValueError, match="3 points.*5"):
        figures.projection(SECONDS, CELSIUS)


def test_shifted_line_counts_digits_against_the_exact_slope():
    figure = figures.shifted_line(SECONDS, CELSIUS)
    figure.exponent.value = 8
    # The two terms of det M are near 2.5e17, where floats are 32 apart: 50 comes out as 64.
    slope = Fraction(24, 64)
    digits = -np.log10(float(1 - slope / Fraction(24, 50)))
    assert read_numbers(figure, "as printed: slope #, correct digits #") == [
        slope,
        round(digits, 1),
    ]
    assert get_drawn_line(figure, INK)[0] == approx(slope)
    assert get_drawn_line(figure, FIT) == approx(np.polyfit(SECONDS, CELSIUS, 1))
    assert "left the plot" in figure.scene().note


def test_shifted_line_explains_an_impossible_determinant():
    figure = figures.shifted_line(SECONDS, CELSIUS)
    figure.exponent.value = 8.2
    assert "divides by zero" in figure.scene().note and not find_primitives(
        figure, Line, colour=INK
    )
    send_event(figure, "tap", 1, position=figure.canvas.views[1].pixels(8.9, 5)[0].tolist())
    assert "−2048, though it cannot be negative" in figure.scene().note


@pytest.mark.parametrize("seed", range(3))
def test_printed_formula_loses_two_digits_per_decade(seed):
    x, noise = np.random.RandomState(seed).normal(size=(2, 50))
    figure = figures.shifted_line(x, x + noise)
    printed = [result.printed_digits for result in figure.results]
    assert np.polyfit(figure.exponents[10:70], printed[10:70], 1)[0] == approx(-2, abs=0.2)
    assert min(result.centred_digits for result in figure.results) > 14.5


@pytest.mark.parametrize("point", [(9, 2), (28, 17), (4, 12)])
def test_leverage_agrees_with_statsmodels(point):
    x, y = lsq.load("anscombe")[["x1", "y1"]].to_numpy().T
    figure = figures.leverage(x, y)
    drag_handle(figure, *point)
    fit = sm.OLS(np.append(y, point[1]), sm.add_constant(np.append(x, point[0]))).fit()
    leverage = fit.get_influence().hat_matrix_diag[-1]
    assert read_numbers(figure, "leverage #;") == approx([leverage], abs=0.005)
    assert read_numbers(figure, "residual #;") == approx([fit.resid[-1]], abs=0.05)
    assert read_numbers(figure, "slope #; without the point (dashed): slope #;") == approx(
        [fit.params[1], np.polyfit(x, y, 1)[0]], abs=0.0005
    )


def test_leverage_reduces_residual_of_distant_point():
    figure = figures.leverage(SECONDS, CELSIUS)
    (distant_residual,) = read_numbers(figure, "residual #;")
    figure.buttons["In the middle"].click()
    leverage, central_residual = read_numbers(figure, "leverage #; residual #;")
    assert leverage == 0.17 and central_residual < 3 * distant_residual < 0


def test_overfitting_agrees_with_numpy_at_every_degree():
    x, y = lsq.spring()
    training = np.arange(100) % 9 == 0
    figure = figures.overfitting(x, y, training)
    assert figure.degree.max == 11
    for degree in range(12):
        figure.degree.value = degree
        squares = (y - np.polynomial.Chebyshev.fit(x[training], y[training], degree)(x)) ** 2
        errors = [np.sqrt(squares[part].mean()) for part in (training, ~training)]
        shown = read_numbers(figure, "12 training points: #; error on 88 held-out points: #;")
        assert shown == approx(errors, abs=0.05)


@pytest.mark.parametrize("training", [[0, 2, 4], [1, 0, 1, 0, 1], [True] * 5, [True, False]])
def test_overfitting_rejects_invalid_training_mask(training):
    with pytest.raises(ValueError, match="training.* 5 "):
        figures.overfitting(SECONDS, CELSIUS, training)


def test_error_bars_agree_with_statsmodels_after_dragging_and_scaling():
    sigma = np.array([0.1, 0.1, 0.2, 0.2, 0.3])
    figure = figures.error_bars(SECONDS, CELSIUS, sigma)
    drag_handle(figure, 2, CELSIUS[2] + 0.5, index=2)
    figure.scale.value = 0.5
    sigma[2] = 0.5
    model = sm.WLS(CELSIUS, sm.add_constant(SECONDS), weights=(0.5 * sigma) ** -2)
    fit = model.fit(cov_type="fixed scale")
    expected = [fit.params[1], fit.bse[1]]
    assert read_numbers(figure, "weighted slope # ± #;") == approx(expected, abs=0.0005)
    assert read_numbers(figure, "χ² = #,") == approx([fit.ssr], abs=0.05)
