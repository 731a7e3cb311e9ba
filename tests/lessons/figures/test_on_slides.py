"""Each lesson's own figure, used while the lesson is being presented."""

import nbformat
import numpy as np
import pytest
from pytest import approx

import lsq_helpers as lsq
from lsq_helpers.jupyter import working_copies
from tests.browser.figure import Figure, get_centre
from tests.browser.harness import PANEL
from tests.browser.slides import start_presenting

X, Y = lsq.spring()


def operate_fit_by_eye(figure):
    figure.drag(figure.get_handle_position("Left end"), figure.get_page_position(7, 40))
    figure.press_keys("Right end", "Shift+ArrowUp", "ArrowRight")
    a, b, score = figure.read_numbers("y = #x #, score #")
    assert a > 2 and score == approx(np.sum((Y - a * X - b) ** 2), 0.01)


def operate_spread(figure):
    (before,), (count,) = figure.read_numbers("(2.2) = #"), figure.read_numbers("N = #")
    page_x, page_y = figure.get_handle_position("Value")
    figure.drag((page_x, page_y), (page_x + 60, page_y))
    figure.press_keys("Value", "ArrowRight", "ArrowRight", "ArrowLeft")
    moved = (figure.get_handle_position("Value")[0] - page_x) / (
        figure.get_page_position(1)[0] - figure.get_page_position(0)[0]
    )
    assert moved > 0 and figure.read_numbers("(2.2) = #") == approx(
        [before + moved / count], abs=0.02
    )


def operate_squares_and_bowl(figure):
    page_x, page_y = np.add(get_centre(figure.svg), (250, 0)).tolist()
    figure.drag(figure.get_handle_position("point on the bowl"), (page_x, page_y))
    figure.press_keys("point on the bowl", "Shift+ArrowDown")
    position = figure.get_page_position(*figure.read_numbers("y = #x #"), panel=1)
    scale = figure.svg.bounding_box()["width"] / 900
    assert position == approx((page_x, page_y + 20 * scale), abs=2)


def operate_normal_equations(figure):
    operate_squares_and_bowl(figure)
    figure.get_button("Solve for b").press("Enter")
    figure.wait_for_text("Σ rₙ = 0 ✓")


def operate_squeeze(figure):
    figure.get_slider("Spread of x").press("ArrowLeft")
    figure.wait_for_text(f"N²σ²ₓ = {100**2 * np.var(0.99 * X):.0f}")


def operate_repeat_experiment(figure):
    figure.get_slider("Noise").press("ArrowRight")
    slopes = np.polyfit(X, np.random.RandomState(0).normal(0, 4.2, (10_000, 100)).T, 1)[0]
    figure.wait_for_text(f"of a {slopes.std():.3g},")


def operate_two_lines(figure):
    before = figure.read_numbers("squares: y = #x #")
    page_x, page_y = figure.get_handle_position("Point")
    figure.drag((page_x, page_y), (page_x, page_y - 100))
    figure.press_keys("Point", "Shift+ArrowUp")
    assert figure.read_numbers("squares: y = #x #")[0] < before[0]  # its left end was lifted
    squares, absolute = (
        text.split("E = ")[1].split(", E_abs = ") for text in figure.get_readout().split("; ")
    )
    assert float(squares[0]) < float(absolute[0]) and float(absolute[1]) < float(squares[1])


def operate_basis_switches(figure):
    for switch in figure.root.locator(".widget-toggle-button").all()[2:5]:
        switch.press("Enter")
    figure.wait_for_text("K = 5")
    assert figure.read_numbers("y = # #") == approx([337.621, 1.3355], 1e-4)


OPERATIONS = [
    operate_fit_by_eye,
    operate_spread,
    operate_squares_and_bowl,
    operate_normal_equations,
    operate_squeeze,
    operate_repeat_experiment,
    operate_two_lines,
    operate_basis_switches,
]


@pytest.mark.parametrize("operate", OPERATIONS)
def test_figure_is_interactive_on_its_slide(lab, operate):
    path = working_copies.list_lessons()[1 + OPERATIONS.index(operate)]
    index = next(
        index
        for index, cell in enumerate(nbformat.read(path, 4).cells)
        if f"figures.{operate.__name__.removeprefix('operate_')}(" in cell.source
        and cell.cell_type == "code"
        and cell.metadata.slideshow.slide_type != "skip"
    )
    notebook = lab.open_copy(path)
    notebook.run_all()
    start_presenting(notebook, index)
    figure = Figure(notebook.page.locator(".jp-Notebook .jp-Cell").nth(index))
    initial_readout = figure.get_readout()
    operate(figure)
    assert notebook.page.evaluate(f"{PANEL}.content.activeCellIndex") == index
    figure.click_button("Reset")
    assert figure.get_readout() == initial_readout

    # The mouse leaves the focus in the figure, but the lecturer's next key must still move on.
    notebook.page.keyboard.press("Space")
    notebook.page.wait_for_function(f"{PANEL}.content.activeCellIndex > {index}")
    assert notebook.errors == []
