"""The live figures in real JupyterLab, by mouse, touch and keyboard."""

import statistics

import numpy as np
import pytest
from pytest import approx

from tests.browser.figure import Figure, get_centre
from tests.browser.harness import PANEL

X, Y = np.array([0.0, 1, 2, 3, 4]), np.array([1.0, 4, 4, 8, 9])
MARKUP = "<img src=x onerror=alert(1)> $x^2$"
SETUP_SOURCE = f"""
from lsq_helpers import figures
x, y = {X.tolist()}, {Y.tolist()}
functions = {{"1": lambda x: 1, "x": lambda x: x, "x²": lambda x: x**2}}

class Counting(figures.squares_and_bowl):
    moves = 0
    def set_guess(self, line):
        self.moves += 1
        super().set_guess(line)
    def scene(self):
        scene = super().scene()
        scene.note = f"{{self.moves}} moves"
        return scene
"""
CELLS = {
    "fit_by_eye": "figures.fit_by_eye(x, y)",
    "spread": "figures.spread([10, 20, 30, 40, 50])",
    "squares_and_bowl": "figures.squares_and_bowl(x, y)",
    "normal_equations": "figures.normal_equations(x, y)",
    "squeeze": "figures.squeeze(x, y)",
    "repeat_experiment": "figures.repeat_experiment(x, y, noise=1)",
    "two_lines": "figures.two_lines(x, y)",
    "basis_switches": "figures.basis_switches(x, y, functions)",
    "markup": f"figures.basis_switches(x, y, {{{MARKUP!r}: abs}}, labels=[{MARKUP!r}] * 2)",
    "counting": "Counting(x, y)",
}
IS_SCROLLING_FINISHED = """element => {
    const previousTop = element.previousTop;
    element.previousTop = element.getBoundingClientRect().top;
    return element.previousTop === previousTop;
}"""
for_mouse_and_touch = pytest.mark.parametrize("move", [Figure.drag, Figure.swipe])


def compute_error(a, b, y=Y):
    return np.sum((y - a * X - b) ** 2)


@pytest.fixture(scope="module")
def notebook(server):
    # The last cell changes every variable: no figure may notice.
    notebook = server.open_code(
        SETUP_SOURCE, *CELLS.values(), "x[0] = y[0] = functions = None", has_touch=True
    )
    notebook.run_all()
    yield notebook
    assert notebook.errors == []
    server.close_notebooks()


@pytest.fixture
def get_figure(notebook):
    """Yield a function that finds a figure by name. Afterwards, Reset must restore its readout."""
    used_figures = []

    def get_figure(name):
        figure = Figure(notebook.get_cell(1 + list(CELLS).index(name)))
        used_figures.append((figure, figure.get_readout()))
        return figure

    yield get_figure
    for figure, initial_readout in used_figures:
        if figure.get_readout() != initial_readout:
            figure.click_button("Reset")
        assert figure.get_readout() == initial_readout


@for_mouse_and_touch
def test_fit_by_eye(get_figure, move):
    figure = get_figure("fit_by_eye")
    move(figure, figure.get_handle_position("Left end"), figure.get_page_position(0.2976, 2))
    move(figure, figure.get_handle_position("Right end"), figure.get_page_position(3.7024, 8))
    a, b = np.polyfit([0.2976, 3.7024], [2, 8], 1)
    assert figure.read_numbers("y = #x #, score #") == approx([a, b, compute_error(a, b)], 0.02)
    assert "best" not in figure.get_readout()
    figure.click_button("Best line")
    assert figure.read_numbers("best line y = #x #, score #") == approx(
        [2, 1.2, compute_error(2, 1.2)]
    )


def test_arrow_keys_move_handle_without_changing_active_cell(get_figure, notebook):
    figure = get_figure("fit_by_eye")
    unit = figure.get_page_position(0, 0)[1] - figure.get_page_position(0, 1)[1]
    figure.get_handle("Left end").focus()
    notebook.page.keyboard.press("Tab")
    active = notebook.page.evaluate(f"{PANEL}.content.activeCellIndex")
    for key in ["Shift+ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown"]:
        notebook.page.keyboard.press(key)
    figure.wait_until_idle()
    assert figure.read_numbers("y = #x #") == approx([0, Y.mean() + 22 / unit], abs=0.02)
    assert notebook.page.evaluate(f"{PANEL}.content.activeCellIndex") == active
    figure.wait_for_text("Arrow keys")


@for_mouse_and_touch
def test_spread(get_figure, move):
    figure = get_figure("spread")
    start = figure.get_handle_position("Value")
    move(figure, start, (figure.get_page_position(0)[0], start[1]))
    assert figure.read_numbers("(2.2) = #; variance (2.3) = #") == [28, 296]
    figure.press_keys("Value", "p", "Shift+ArrowRight", "ArrowRight", "p", "Delete")
    values = [0, 20, 30, 55.5]
    assert figure.read_numbers("(2.3) = #") == approx([statistics.pvariance(values)], 1e-4)
    figure.wait_for_text(f"standard deviation (2.4) = {statistics.pstdev(values):.3f}")


@for_mouse_and_touch
def test_squares_and_bowl(get_figure, move):
    figure = get_figure("squares_and_bowl")
    move(
        figure, figure.get_page_position(1.5, 0, panel=1), figure.get_page_position(2.5, 1, panel=1)
    )
    assert figure.read_numbers("y = #x #; E = #") == approx([2.5, 1, compute_error(2.5, 1)], 0.02)
    assert figure.get_handle_position("Middle") == approx(figure.get_page_position(2, 6), abs=1)
    move(figure, figure.get_handle_position("Middle"), figure.get_page_position(2, 5))
    assert figure.get_handle_position("point on the bowl") == approx(
        figure.get_page_position(2.5, 0, panel=1), abs=1
    )
    across, down = figure.get_handle_position("point on the bowl")
    figure.press_keys("point on the bowl", "Shift+ArrowLeft")
    a, b, shown = figure.read_numbers("y = #x #; E = #")
    assert figure.get_page_position(a, b, panel=1) == approx((across - 20, down), abs=1)
    assert shown == approx(compute_error(a, b), 0.01)


@for_mouse_and_touch
def test_normal_equations(get_figure, move):
    figure = get_figure("normal_equations")
    move(
        figure,
        figure.get_handle_position("point on the bowl"),
        figure.get_page_position(1.5, 1, panel=1),
    )
    residuals = Y - 1.5 * X - 1
    assert figure.read_numbers("xₙ = #; Σ rₙ = #") == approx([residuals @ X, residuals.sum()], 0.02)
    figure.get_button("Solve for b").press("Enter")
    figure.wait_for_text("Σ rₙ = 0 ✓")
    figure.press_keys("point on the bowl", "ArrowUp")
    assert figure.read_numbers("Σ rₙ = #")[0] < 0
    figure.get_button("Solve both").tap()
    figure.wait_for_text("Σ rₙxₙ = 0 ✓")
    assert figure.read_numbers("y = #x #") == [2, 1.2]


@for_mouse_and_touch
def test_squeeze(get_figure, move):
    figure = get_figure("squeeze")
    thumb = figure.get_slider("Spread of x")
    thumb.press("ArrowLeft")
    figure.wait_for_text(f"N²σ²ₓ = {50 * 0.99**2:g}")
    move(figure, get_centre(thumb), (figure.root.bounding_box()["x"], get_centre(thumb)[1]))
    figure.wait_for_text("All x are equal")
    assert figure.read_numbers("N²σ²ₓ = #; least E = #; rival line's E = #") == [0, 2.8, 2.8]


@for_mouse_and_touch
def test_repeat_experiment(get_figure, move):
    figure = get_figure("repeat_experiment")
    assert figure.read_numbers("of a #,") == approx([1 / np.sqrt(10)], 0.06)
    thumb = figure.get_slider("Range of x")
    move(figure, get_centre(thumb), (get_centre(thumb)[0] + 150, get_centre(thumb)[1]))
    figure.get_slider("Noise").press("End")
    noise = np.random.RandomState(0).normal(0, 3, (10_000, 5))
    figure.wait_for_text(f"of a {np.polyfit(2 * X, noise.T, 1)[0].std():.3g},")


@for_mouse_and_touch
def test_two_lines(get_figure, move):
    figure = get_figure("two_lines")
    move(figure, figure.get_page_position(4, 9), figure.get_page_position(4, 0))
    y = [1, 4, 4, 8, 0]
    assert figure.read_numbers("squares: y = #x #") == approx(np.polyfit(X, y, 1))
    (figure.page.mouse.click if move is Figure.drag else figure.page.touchscreen.tap)(
        *figure.get_page_position(0.5, 11)
    )
    figure.page.wait_for_function(
        "node => node.ariaLabel.startsWith('6 ')", arg=figure.svg.element_handle()
    )
    assert figure.read_numbers("squares: y = #x #") == approx(
        np.polyfit([*X, 0.5], [*y, 11], 1), abs=0.02
    )
    figure.press_keys("Point", "Delete")  # the new point
    figure.press_keys("Point", "n", "Delete")  # the second
    assert figure.read_numbers("squares: y = #x #") == approx(
        np.polyfit([0, 2, 3, 4], [1, 4, 8, 0], 1), abs=1e-3
    )


@pytest.mark.parametrize("method", ["click", "button"])
def test_delete_removes_the_point_just_added(get_figure, notebook, method):
    figure = get_figure("two_lines")
    initial_text = figure.get_readout()
    notebook.select_cell(0)
    if method == "click":
        figure.page.mouse.click(*figure.get_page_position(0.5, 11))
    else:
        figure.get_button("Add a point").click()
    figure.get_handle("Point 6 of 6").wait_for()
    figure.page.keyboard.press("Delete")
    figure.get_handle("of 5").wait_for()
    assert figure.get_readout() == initial_text


@pytest.mark.parametrize(
    ("text", "key"), [("50%", "Enter"), ("50", "Enter"), ("50 %", "Tab"), ("50,0%", "Enter")]
)
def test_percentage_slider_accepts_typed_value(get_figure, text, key):
    figure = get_figure("squeeze")
    readout = figure.root.locator(".widget-readout")
    readout.fill(text)
    readout.press(key)
    figure.wait_for_text("N²σ²ₓ = 12.5")
    readout.focus()
    readout.blur()
    assert readout.text_content() == "50%"


def test_basis_switches(get_figure):
    figure = get_figure("basis_switches")
    figure.get_button("x²").tap()
    figure.wait_for_text("K = 3")
    assert figure.read_numbers("E = #") == approx(np.polyfit(X, Y, 2, full=True)[1], 1e-5)
    figure.get_button("x").press("Space")
    figure.wait_for_text("K = 2")
    assert figure.read_numbers("y = # # x²") == approx(np.polyfit(X**2, Y, 1)[::-1], 1e-3)


def test_markup_in_labels_is_shown_as_text(get_figure):
    figure = get_figure("markup")
    assert figure.svg.locator("text").all_text_contents().count(MARKUP) == 2
    assert MARKUP in figure.get_readout() and figure.get_button(MARKUP).is_visible()
    assert figure.root.locator("img, mjx-container").count() == 0


def test_drag_events_are_merged_while_a_reply_is_pending(get_figure):
    figure = get_figure("counting")
    start = figure.get_handle_position("point on the bowl")
    path = np.linspace(start, figure.get_page_position(2.5, -1, panel=1), 200).tolist()
    figure.page.mouse.move(*start)
    figure.page.mouse.down()
    # One task dispatches all the events, so no reply from the kernel can come between them.
    figure.svg.evaluate(
        """(svg, path) => path.forEach(([clientX, clientY]) => svg.dispatchEvent(
            new PointerEvent("pointermove", {clientX, clientY, isPrimary: true})))""",
        path,
    )
    figure.page.mouse.up()
    figure.wait_until_idle()
    assert figure.read_numbers("y = #x #") == approx([2.5, -1], 0.02)
    assert figure.note.text_content() == "2 moves"  # the first event, and the other 199 as one


def test_delete_before_reply_removes_the_added_point(get_figure):
    figure = get_figure("two_lines")
    initial_text = figure.get_readout()
    # One task dispatches both events, so no reply from the kernel can come between them.
    figure.svg.evaluate(
        """(svg, [clientX, clientY]) => {
            svg.dispatchEvent(new PointerEvent("pointerdown", {clientX, clientY, isPrimary: true}));
            svg.dispatchEvent(new MouseEvent("click", {clientX, clientY}));
            const options = {key: "Delete", bubbles: true};
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", options));
        }""",
        figure.get_page_position(0.5, 11),
    )
    figure.wait_until_idle()
    assert figure.get_readout() == initial_text


def test_touch_outside_handles_scrolls_page(get_figure):
    figure = get_figure("fit_by_eye")
    before, top = figure.get_readout(), figure.root.bounding_box()["y"]
    figure.swipe(figure.get_page_position(1, 2), figure.get_page_position(1, 9))
    assert figure.root.bounding_box()["y"] < top - 50 and figure.get_readout() == before
    figure.page.wait_for_function(
        IS_SCROLLING_FINISHED, arg=figure.root.element_handle(), polling=300
    )


def test_figures_fit_slide_height_and_follow_theme(get_figure, notebook):
    for name in list(CELLS)[:8]:
        assert get_figure(name).root.bounding_box()["height"] <= 480
    label = get_figure("fit_by_eye").svg.locator("text").last
    fill = "node => getComputedStyle(node).fill"
    assert label.evaluate(fill) == "rgb(31, 36, 41)"
    notebook.set_theme("Dark")
    assert label.evaluate(fill) == "rgb(236, 239, 241)"
    notebook.set_theme("Light")


def test_figure_warns_after_kernel_restart(notebook):
    figure = Figure(notebook.get_cell(1))
    notebook.restart_kernel()
    figure.get_handle("Middle").press("ArrowUp")
    figure.root.get_by_text("Python is not answering").wait_for()


def test_figure_responds_after_its_module_loads_slowly(lab):
    notebook = lab.open_code("from lsq_helpers import figures\nfigures.fit_by_eye([0, 1], [1, 3])")
    # anywidget imports a widget's module from a blob URL. This blocks for longer than it allows.
    notebook.page.evaluate(
        """() => {
            const createObjectURL = URL.createObjectURL;
            URL.createObjectURL = blob => {
                const end = performance.now() + 2500;
                while (performance.now() < end);
                return createObjectURL(blob);
            };
        }"""
    )
    notebook.run_all()
    assert notebook.errors == []
    figure = Figure(notebook.get_cell(0))
    figure.click_button("Best line")
    assert figure.read_numbers("best line y = #x #") == [2, 1]
