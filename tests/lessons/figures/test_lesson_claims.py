"""Each lesson's guess_contour figure does what the lesson's text says."""

import ast

import nbformat
import numpy as np
import pytest
from pytest import approx

from lsq_helpers import figures
from lsq_helpers.figures import ABSOLUTE, DATA, FIT, GUESS, RESIDUAL
from lsq_helpers.figures.layout import create_layers
from lsq_helpers.figures.marks import Dots, Line, Rings
from lsq_helpers.jupyter import working_copies
from tests.figures.interaction import (
    drag_handle,
    find_primitives,
    get_drawn_line,
    read_numbers,
    send_event,
)


def create_lesson_figure(lesson_number, name, occurrence=0):
    """Evaluate a lesson's call of `figures.<name>`, after the statements that it depends on."""
    cells = nbformat.read(working_copies.list_lessons()[lesson_number], 4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    statements = [statement for source in sources for statement in ast.parse(source).body]
    indices = [
        index
        for index, statement in enumerate(statements)
        if ast.unparse(statement).startswith(f"figures.{name}(")
    ]
    call = statements[indices[occurrence]]
    required_names, dependencies = find_names(call, ast.Load), []
    for statement in reversed(statements[: indices[occurrence]]):
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        targets = statement.targets if isinstance(statement, ast.Assign) else []
        if isinstance(statement, ast.AugAssign):
            targets = [statement.target]
        if is_import or any(find_names(target) & required_names for target in targets):
            dependencies.insert(0, statement)
            required_names |= find_names(statement, ast.Load)
    namespace = {}
    exec("\n".join(map(ast.unparse, dependencies)), namespace)
    return eval(ast.unparse(call), namespace)


def find_names(tree, context=ast.expr_context):
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return {node.id for node in names if isinstance(node.ctx, context)}


def test_lesson_2_dragging_keeps_absolute_deviation_and_raises_standard_deviation():
    figure = create_lesson_figure(2, "spread")
    for index, value in enumerate([0, 30, 30, 30, 60]):
        drag_handle(figure, value, 0, index=index)
    assert read_numbers(figure, "(2.5) = #;") == [0]
    assert read_numbers(figure, "(2.6) = #; standard deviation (2.4) = #") == approx(
        [12, 19], abs=0.05
    )


def test_lesson_3_point_outside_the_map_is_an_arrowhead_with_its_coordinates():
    figure = create_lesson_figure(3, "squares_and_bowl")
    drag_handle(figure, 2.5, 7, handle=1)
    (point,) = figure.canvas.scene.panels[1].handles
    assert (point.x, point.y) == approx((2, 2)) and figure.canvas.scene.note == ""

    drag_handle(figure, figure.canvas.scene.panels[0].handles[0].x, 8, handle=0)
    slope, intercept = get_drawn_line(figure, GUESS)
    assert f"off the map, at ({slope:.3f}, {intercept:.3f})" in figure.canvas.scene.note
    (arrowhead,) = create_layers(figure.canvas.scene, figure.canvas.views)[-1].shapes
    assert arrowhead.points.shape == (1, 3, 2)


def test_lesson_4_centring_reaches_the_minimum_in_two_steps():
    figure = create_lesson_figure(4, "normal_equations")
    for is_centred in (False, True):
        figure.reset()
        figure.centred.value = is_centred
        figure.buttons["Solve for a"].click()
        figure.buttons["Solve for b"].click()
        assert (get_drawn_line(figure, GUESS) == approx([0.6, 1.8])) == is_centred


def test_lesson_5_half_the_spread_leaves_a_quarter_of_the_determinant():
    figure = create_lesson_figure(5, "squeeze")
    figure.spread.value = 0.5
    assert read_numbers(figure, "N²σ²ₓ = #") == [333300 / 4]
    figure.spread.value = 0
    assert read_numbers(figure, "least E = #; rival line's E = #") == [1476.6, 1476.6]


def test_lesson_6_miss_rate_does_not_depend_on_the_point_count():
    figure = create_lesson_figure(6, "repeat_experiment")
    assert read_numbers(figure, "miss (#%)") == [5]
    for point_count in [3, 5, 10, 25, 49, 50, 150, 200]:
        figure.point_count.value = point_count
        assert read_numbers(figure, "# of 10,000 intervals") == approx([500], abs=60)


def test_lesson_6_halving_the_range_does_more_harm_than_halving_the_point_count():
    figure = create_lesson_figure(6, "repeat_experiment")
    (initial,) = read_numbers(figure, "of a #,")
    figure.point_count.value = 50
    assert read_numbers(figure, "of a #,") == approx([np.sqrt(2) * initial], rel=0.02)
    figure.reset()
    figure.x_scale.value = 0.5
    assert read_numbers(figure, "of a #,") == approx([2 * initial], rel=0.01)
    figure.x_scale.value = 0.1
    assert "outside the plot" in figure.canvas.scene.note


def test_lesson_6_noise_does_not_change_the_miss_count():
    figure = create_lesson_figure(6, "repeat_experiment", occurrence=1)
    miss_count = read_numbers(figure, "# of 10,000 intervals")
    figure.noise.index = 3
    assert read_numbers(figure, "# of 10,000 intervals") == miss_count


def test_lesson_7_absolute_line_shifts_only_while_the_outlier_crosses_it():
    figure = create_lesson_figure(7, "two_lines")
    points = find_primitives(figure, Dots)[0]
    index = int(np.argmax(points.y))
    lines, ringed_x = [], []
    for height in (220, 150, 60, 0):
        drag_handle(figure, points.x[index], height, index=index)
        lines.append(get_drawn_line(figure, ABSOLUTE))
        ringed_x.append(set(find_primitives(figure, Rings)[0].x))
    assert lines[0] == approx(lines[1]) and lines[2] == approx(lines[3])
    assert lines[1][0] - lines[2][0] > 0.2 and ringed_x[1] != ringed_x[2]


def test_lesson_8_curve_stays_in_view_without_the_constant():
    figure = create_lesson_figure(8, "basis_switches")
    assert figure.canvas.scene.note == ""
    figure.switches[0].value = False
    (curve,) = find_primitives(figure, Line, colour=FIT)
    assert figure.canvas.scene.panels[0].y.contains(curve.y).all()
    assert "widened" in figure.canvas.scene.note


def test_basis_switches_reports_a_curve_that_leaves_the_plot_between_points():
    figure = figures.basis_switches([-1, 1, 2], [-1, 1, 0.5], {"1/x": lambda x: 1 / x})
    assert "leaves the plot" in figure.canvas.scene.note


def test_lesson_11_explains_a_wrong_line_with_a_correct_slope():
    figure = create_lesson_figure(11, "shifted_line")
    figure.exponent.value = 7.3
    assert read_numbers(figure, "as printed: slope #,") == [0.48]
    assert "intercept is wrong" in figure.canvas.scene.note


def test_lesson_12_caption_describes_point_size_which_no_theme_changes():
    figure = create_lesson_figure(12, "overfitting")
    held_out, training = find_primitives(figure, Dots, colour=DATA)
    assert len(training.x) == 12 and training.radius >= 2 * held_out.radius
    assert figure.canvas.scene.panels[0].title.startswith("Large points are fitted")
    assert "leaves the plot" in figure.canvas.scene.note
    figure.degree.value = 1
    assert read_numbers(figure, "held-out points: #;") == [4.2] and figure.canvas.scene.note == ""


def test_lesson_13_longest_bar_releases_the_line():
    figure = create_lesson_figure(13, "error_bars")
    send_event(figure, "drag", index=5, position=[500, -500])
    assert read_numbers(figure, "weighted slope # ± #;") == [0.98, 0.13]


@pytest.mark.parametrize(("scale", "has_note"), [(1, False), (0.25, True)])
def test_lesson_13_residuals_are_drawn_unclipped(scale, has_note):
    figure = create_lesson_figure(13, "error_bars")
    figure.scale.value = scale
    (residuals,) = find_primitives(figure, Dots, 1, RESIDUAL)
    assert read_numbers(figure, "χ² = #,") == approx([np.sum(residuals.y**2)], abs=0.05)
    assert ("leave the plot" in figure.canvas.scene.note) == has_note
