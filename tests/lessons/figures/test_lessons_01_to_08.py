"""The values in the live figures of lessons 1 to 8, against independent calculations."""

import statistics
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers import figures
from lsq_helpers.figures import ABSOLUTE, FIT, GUESS, INK, RESIDUAL
from lsq_helpers.figures.marks import Dots, Line, Rings, Segments, Squares
from tests.figures.interaction import (
    drag_handle,
    find_primitives,
    get_drawn_line,
    read_numbers,
    send_event,
)

X, Y = lsq.spring()
BEST_LINE = np.polyfit(X, Y, 1)


def compute_error(a, b, x=X, y=Y):
    return float(np.sum((y - np.polyval([a, b], x)) ** 2))


def test_fit_by_eye_hides_best_line_by_default():
    figure = figures.fit_by_eye(X, Y)
    assert not find_primitives(figure, Line, colour=FIT)
    assert "best" not in figure.still().alt and "4.99" not in figure.still().alt
    figure.show_best_line.value = True
    assert get_drawn_line(figure, FIT) == approx(BEST_LINE)
    assert read_numbers(figure, "best line y = #x #, score #") == approx(
        [4.992, 0.48, compute_error(*BEST_LINE)], 1e-5
    )


def test_fit_by_eye_handles_rotate_and_translate_line():
    figure = figures.fit_by_eye(X, Y)
    figure.show_best_line.value = True
    left, centre, right = (handle.x for handle in figure.scene().panels[0].handles)
    drag_handle(figure, left, 30, handle=0)
    drag_handle(figure, right, 120, handle=2)
    a, b = np.polyfit([left, right], [30, 120], 1)
    assert get_drawn_line(figure, GUESS) == approx([a, b])
    assert read_numbers(figure, "score #") == approx([compute_error(a, b)], 1e-5)
    assert (
        f"{100 * (compute_error(a, b) / compute_error(*BEST_LINE) - 1):.3g}% above"
        in figure.canvas.scene.note
    )
    drag_handle(figure, centre, 90, handle=1)
    assert get_drawn_line(figure, GUESS) == approx([a, 90 - a * centre])


def test_spread_follows_moved_added_and_removed_values():
    figure = figures.spread([10, 20, 30, 40, 50])

    def assert_statistics(values):
        centre = statistics.fmean(values)
        absolute = statistics.fmean(abs(value - centre) for value in values)
        assert read_numbers(figure, "(2.2) = #") == approx([centre], abs=1e-3)
        assert read_numbers(figure, "(2.3) = #") == approx([statistics.pvariance(values)], 1e-4)
        assert read_numbers(figure, "(2.4) = #") == approx([statistics.pstdev(values)], abs=1e-3)
        assert read_numbers(figure, "(2.5) = #") == [0]
        assert read_numbers(figure, "(2.6) = #") == approx([absolute], abs=1e-3)
        half_widths = [bar.x1 - centre for bar in find_primitives(figure, Segments, panel=1)]
        assert half_widths == approx([0, absolute, statistics.pstdev(values)])

    assert_statistics([10, 20, 30, 40, 50])
    drag_handle(figure, 65.1, 0, index=4)  # snaps to 65
    assert_statistics([10, 20, 30, 40, 65])
    send_event(figure, "step", index=1, delta=[-2, 0])
    assert_statistics([10, 19.5, 30, 40, 65])
    figure.buttons["Remove a point"].click()
    assert_statistics([10, 30, 40, 65])
    figure.buttons["Add a point"].click()
    assert_statistics([10, 30, 40, 65, 36.25])
    for index in range(5):
        drag_handle(figure, 30.1, 0, index=index)
    assert_statistics([30] * 5)
    assert "all equal" in figure.canvas.scene.note


def test_squares_and_bowl_synchronizes_both_panels():
    figure = figures.squares_and_bowl(X, Y, start=(4, 10))
    assert read_numbers(figure, "E = #") == approx([compute_error(4, 10)], 1e-5)
    drag_handle(figure, 6, -10, panel=1)
    assert get_drawn_line(figure, GUESS) == approx([6, -10])
    drag_handle(figure, 15.1, 70, handle=1)
    (point,) = figure.canvas.scene.panels[1].handles
    assert (point.x, point.y) == approx((6, 70 - 6 * 15.1))
    figure.buttons["Go to the bottom"].click()
    assert read_numbers(figure, "E = #") == approx([compute_error(*BEST_LINE)], 1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_contours_have_constant_error_and_square_areas_sum_to_error(seed):
    random = np.random.RandomState(seed)
    x, y = random.normal(seed - 2, 1, (2, 12))
    figure = figures.squares_and_bowl(x, y)
    expected = compute_error(*get_drawn_line(figure, GUESS), x, y)
    (guess_contour,), (contours,) = (
        find_primitives(figure, Line, 1, colour) for colour in (GUESS, FIT)
    )
    assert [
        compute_error(a, b, x, y)
        for a, b in zip(guess_contour.x[0], guess_contour.y[0], strict=True)
    ] == approx([expected] * 121)
    for contour in np.stack([contours.x, contours.y], axis=-1):
        heights = [compute_error(a, b, x, y) for a, b in contour]
        assert min(heights) == approx(max(heights))

    view = figure.canvas.views[0]
    (squares,) = find_primitives(figure, Squares)[0].shapes(view)
    sides = np.ptp(squares.points, axis=1) * np.ptp(view.y_range) / view.height
    assert sides[:, 0] == approx(sides[:, 1])
    assert sides.prod(axis=1).sum() == approx(expected)


def test_each_normal_equation_holds_along_its_line():
    figure = figures.normal_equations(X, Y, start=(4, 20))
    residuals = Y - 4 * X - 20
    assert read_numbers(figure, "Σ rₙxₙ = #; Σ rₙ = #") == approx(
        [residuals @ X, residuals.sum()], 1e-3
    )
    dashed, solid = find_primitives(figure, Line, 1, INK)[:2]
    for line, weights in [(dashed, X), (solid, np.ones(100))]:
        for a, b in zip(line.x, line.y, strict=True):
            assert (Y - a * X - b) @ weights == approx(0, abs=1e-7)
    assert dashed.dashed and not solid.dashed


def test_alternate_solving_converges_in_two_steps_only_when_centred():
    figure = figures.normal_equations(X, Y, start=(4, 20))
    figure.buttons["Solve for a"].click()
    a = X @ (Y - 20) / (X @ X)
    assert get_drawn_line(figure, GUESS) == approx([a, 20])
    assert read_numbers(figure, "Σ rₙxₙ = # ✓") == [0]
    figure.buttons["Solve for b"].click()
    assert get_drawn_line(figure, GUESS) == approx([a, np.mean(Y - a * X)])
    assert read_numbers(figure, "Σ rₙ = # ✓") == [0] and read_numbers(figure, "Σ rₙxₙ = #") != [0]
    figure.centred.value = True
    figure.buttons["Solve for a"].click()
    assert get_drawn_line(figure, GUESS) == approx(BEST_LINE)


@pytest.mark.parametrize("spread", [1, 0.4, 0.01, 0])
def test_squeeze_scales_determinant_and_preserves_min_error(spread):
    figure = figures.squeeze(X, Y)
    figure.spread.value = spread
    (dots,) = find_primitives(figure, Dots)
    determinant = spread**2 * sum((p - q) ** 2 for p, q in combinations(X, 2))
    assert np.ptp(dots.x) == approx(spread * np.ptp(X))
    assert read_numbers(figure, "N²σ²ₓ = #") == approx([determinant], 1e-5)
    assert read_numbers(figure, "least E = #") == approx([compute_error(*BEST_LINE)], 1e-5)
    rival = compute_error(*get_drawn_line(figure, GUESS), dots.x, dots.y)
    assert read_numbers(figure, "line's E = #") == approx([rival], 1e-5)
    assert ("All x are equal" in figure.canvas.scene.note) == (spread == 0)


def test_squeeze_handle_rotates_guess_about_means():
    figure = figures.squeeze(X, Y)
    drag_handle(figure, figure.handle_x, 60)
    assert get_drawn_line(figure, GUESS) == approx(
        np.polyfit([15.1, figure.handle_x], [Y.mean(), 60], 1)
    )


def test_squeeze_draws_line_of_minima_across_map_at_zero_spread():
    figure = figures.squeeze(X, Y, spread=0)
    (dots,), floor = find_primitives(figure, Dots), find_primitives(figure, Line, 1, FIT)[-1]
    for a, b in zip(floor.x, floor.y, strict=True):
        assert compute_error(a, b, dots.x, dots.y) == approx(compute_error(*BEST_LINE))
    window = figure.canvas.scene.panels[1].x
    assert min(floor.x) < window.low and max(floor.x) > window.high


@pytest.mark.parametrize(("count", "noise", "x_scale"), [(100, 4, 1), (10, 8, 1), (50, 2, 0.5)])
def test_repeated_experiments_agree_with_theory_and_with_scipy(count, noise, x_scale):
    figure = figures.repeat_experiment(X, Y, noise=4, truth=(5, 0), level=0.9)
    figure.point_count.value, figure.noise.value, figure.x_scale.value = count, noise, x_scale
    x = 15.1 + x_scale * np.linspace(-9.9, 9.9, count)
    design = np.vander(x, 2)
    theory = noise * np.sqrt(np.diag(np.linalg.inv(design.T @ design)))
    assert read_numbers(figure, "of a #, of b #") == approx(theory, 0.03)

    ys = 5 * x + np.random.RandomState(0).normal(0, noise, (10_000, count))
    fits = stats.linregress(x, ys, axis=1)
    is_miss = abs(fits.slope - 5) > stats.t.ppf(0.95, count - 2) * fits.stderr
    cloud = find_primitives(figure, Dots, 1, FIT)[0]
    assert cloud.x == approx(fits.slope[:1000]) and cloud.y == approx(fits.intercept[:1000])
    assert read_numbers(figure, "# of 10,000 intervals") == [is_miss.sum()]
    assert list(find_primitives(figure, Segments, 2, RESIDUAL)[0].y0) == list(
        np.flatnonzero(is_miss[:50])
    )


def test_repeat_experiment_reseeds_and_explains_degenerate_slider_values():
    figure = figures.repeat_experiment(X, Y)
    first = read_numbers(figure, "of a #, of b #")
    figure.buttons["Run again"].click()
    assert read_numbers(figure, "of a #, of b #") != first
    figure.noise.value = 0
    assert "no noise" in figure.canvas.scene.note and read_numbers(
        figure, "# of 10,000 intervals"
    ) == [0]
    figure.x_scale.value = 0
    assert "All x are equal" in figure.canvas.scene.note


def test_two_lines_follow_dragged_added_and_removed_points():
    figure = figures.two_lines([0, 1, 2, 3, 4], [1, 3, 5, 7, 9])
    drag_handle(figure, 4, 0, index=4)
    assert get_drawn_line(figure, FIT) == approx(np.polyfit(range(5), [1, 3, 5, 7, 0], 1))
    assert read_numbers(figure, "absolute errors: y = #x #, E = #, E_abs = #") == [2, 1, 81, 9]
    assert list(find_primitives(figure, Rings)[0].x) == [0, 1, 2, 3]

    send_event(figure, "tap", position=figure.canvas.views[0].pixels(0.5, 11)[0].tolist())
    send_event(figure, "remove", index=1)
    x, y = np.array([[0, 2, 3, 4, 0.5], [1, 5, 7, 0, 11]])
    assert get_drawn_line(figure, FIT) == approx(np.polyfit(x, y, 1))
    two_point_lines = (np.polyfit(x[[*pair]], y[[*pair]], 1) for pair in combinations(range(5), 2))
    least = min(abs(y - np.polyval(line, x)).sum() for line in two_point_lines)
    assert abs(y - np.polyval(get_drawn_line(figure, ABSOLUTE), x)).sum() == approx(least)

    for _ in range(9):
        figure.buttons["Remove a point"].click()
    assert (
        len(find_primitives(figure, Dots)[0].x) == 1
        and "two different x" in figure.canvas.scene.note
    )


def test_basis_switches_fit_the_functions_that_are_on():
    scale = 1
    functions = {"1": lambda x: 1, "x": lambda x: x, "sin": lambda x: np.sin(scale * x)}
    figure = figures.basis_switches(X, Y, functions | {"2x": lambda x: 2 * x})
    scale = 7  # a later cell changes a variable that a function reads
    assert read_numbers(figure, "K = #, E = #") == approx([2, compute_error(*BEST_LINE)], 1e-5)
    one, line, sine, twice = figure.switches
    one.value, sine.value = False, True
    design = np.column_stack([X, np.sin(X)])
    coefficients = np.linalg.lstsq(design, Y)[0]
    assert read_numbers(figure, "y = # x # sin") == approx(coefficients, 1e-3)
    assert find_primitives(figure, Dots, 1)[0].y == approx(Y - design @ coefficients)
    (curve,) = find_primitives(figure, Line)
    assert curve.y == approx(coefficients @ [curve.x, np.sin(curve.x)])

    twice.value = True
    assert "dependent" in figure.canvas.scene.note and not find_primitives(figure, Line)
    line.value = sine.value = twice.value = False
    assert "No function" in figure.canvas.scene.note
    assert read_numbers(figure, "E = #") == approx([Y @ Y], 1e-5)
