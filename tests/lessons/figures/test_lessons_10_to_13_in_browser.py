"""The live figures of lessons 10 to 16 in real JupyterLab, by mouse, touch and keyboard."""

import numpy as np
import pytest
from pytest import approx

from tests.browser.figure import Figure

X, Y = np.array([0.0, 1, 2, 3, 4]), np.array([20.1, 20.6, 20.9, 21.6, 22.0])
CELLS = {
    "projection": "figures.projection([0, 1, 2], [3, -1, 7])",
    "shifted_line": "figures.shifted_line(x, y)",
    "leverage": "figures.leverage(x, y)",
    "overfitting": "figures.overfitting(x, y, [True, False, True, False, True])",
    "error_bars": "figures.error_bars(x, y, 0.2)",
    "gauss_newton": "figures.gauss_newton([0, 1, 2], [8, 4, 2])",
    "attenuation": "figures.attenuation(x, y)",
    "error_directions": "figures.error_directions([0, 1, 2, 3], [0, 2, 1, 3])",
}
for_mouse_and_touch = pytest.mark.parametrize("move", [Figure.drag, Figure.swipe])


@pytest.fixture(scope="module")
def notebook(server):
    set_up = f"from lsq_helpers import figures\nx, y = {X.tolist()}, {Y.tolist()}"
    notebook = server.open_code(set_up, *CELLS.values(), "x[0] = y[0] = None", has_touch=True)
    notebook.run_all()
    yield notebook
    assert notebook.errors == []
    server.close_notebooks()


@pytest.fixture
def figure(notebook, request):
    """The figure that the test is named after. Reset must restore its initial readout."""
    (index,) = (n for n, name in enumerate(CELLS, 1) if name in request.node.name)
    figure = Figure(notebook.get_cell(index))
    initial_readout = figure.get_readout()
    yield figure
    if figure.get_readout() != initial_readout:
        figure.click_button("Reset")
    assert figure.get_readout() == initial_readout


def measure_height(figure):
    """Return the vertical distance in pixels between the labels of y and its projection."""
    top, foot = (figure.svg.get_by_text(name, exact=True).last for name in "yŷ")
    return foot.bounding_box()["y"] - top.bounding_box()["y"]


@for_mouse_and_touch
def test_projection_turns(figure, move):
    figure.click_button("From above")
    overhead = measure_height(figure)
    figure.click_button("Edge on")
    full = measure_height(figure) - overhead
    assert full > 100
    x, y = figure.get_handle_position("Turn the picture")
    scale = figure.svg.bounding_box()["width"] / 900
    move(figure, (x, y), (x, y + 120 * scale))  # 60 degrees
    assert measure_height(figure) - overhead == approx(full / 2, abs=3)
    figure.press_keys("Turn the picture", "Shift+ArrowUp", "Shift+ArrowUp")  # and back
    assert measure_height(figure) - overhead == approx(full, abs=3)


@for_mouse_and_touch
def test_projection_follows_the_data(figure, move):
    figure.click_button("Level line")
    assert figure.read_numbers("your line: E = # = # + #;") == [32, 8, 24]
    move(figure, figure.get_page_position(1, -1), figure.get_page_position(1, 8))
    assert figure.read_numbers("best line: E = #;") == approx([6], abs=0.2)
    figure.click_button("Best line")
    figure.wait_for_text("90° to x, 90° to 1")


def test_shifted_line(figure):
    for _ in range(5):
        figure.get_slider("Shift: 10 to the").press("ArrowRight")
    figure.wait_for_text("x shifted by 1e8")
    assert figure.read_numbers("printed: slope #, correct digits #; centred: slope #,") == [
        0.375,
        0.7,
        0.48,
    ]
    figure.page.touchscreen.tap(*figure.get_page_position(8.2, 8, panel=1))
    figure.wait_for_text("divides by zero")


@for_mouse_and_touch
def test_leverage(figure, move):
    move(figure, figure.get_handle_position("Your point"), figure.get_page_position(7, 21))
    slope = np.polyfit([*X, 7], [*Y, 21], 1)[0]
    assert figure.read_numbers("leverage #;") == approx(
        [1 / 6 + (25 / 6) ** 2 / (185 / 6)], abs=0.01
    )
    assert figure.read_numbers("; slope #;") == approx([slope], abs=0.01)
    figure.press_keys("Your point", "Shift+ArrowUp")
    assert figure.read_numbers("; slope #;")[0] > slope + 0.02


@for_mouse_and_touch
def test_error_bars(figure, move):
    move(figure, figure.get_page_position(2, 21.1), figure.get_page_position(2, 21.9))
    weights = 1 / np.array([0.2, 0.2, 1, 0.2, 0.2])
    _, (chi_squared,), *_ = np.polyfit(X, Y, 1, w=weights, full=True)
    assert figure.read_numbers("χ² = #,") == approx([chi_squared], abs=0.06)
    figure.get_slider("All bars ×").press("Home")
    figure.wait_for_text("± 0.016")


def test_overfitting(figure):
    assert figure.read_numbers("3 training points: #;") == [0]
    figure.get_slider("Degree").press("ArrowLeft")
    figure.wait_for_text("degree 1")
    misses = Y[1::2] - np.polyval(np.polyfit(X[::2], Y[::2], 1), X[1::2])
    assert figure.read_numbers("held-out points: #") == approx(
        [np.sqrt(np.mean(misses**2))], abs=0.001
    )
    figure.page.mouse.click(*figure.get_page_position(0, 0.5, panel=1))
    figure.wait_for_text(f"training points: {np.std(Y[::2]):.3f}")


@for_mouse_and_touch
def test_gauss_newton(figure, move):
    move(figure, figure.get_handle_position("Your guess"), figure.get_page_position(1, 6, panel=1))
    assert figure.read_numbers("A = #, k = #") == approx([6, 1], abs=0.1)
    for _ in range(5):
        figure.click_button("Step")
    figure.wait_for_text("A = 8, k = 0.693")


def test_attenuation(figure):
    figure.get_slider("Noise in x").press("Home")
    figure.wait_for_text(f"with noisy x {np.polyfit(X, Y, 1)[0]:.2f}")


def test_error_directions(figure):
    figure.get_slider("Blame on x").press("End")
    figure.wait_for_text("slope 1.25")
