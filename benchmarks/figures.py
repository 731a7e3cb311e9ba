"""Pointer-to-picture latency in JupyterLab: the squares and the bowl, against `interact`."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator

from benchmarks.comparison import Comparison, print_comparisons
from tests.browser import harness
from tests.browser.figure import Figure, Point, get_centre

ROUND_COUNT = 4
MOVE_COUNT = 10
STEP_PIXELS = 4

DATA_SOURCE = """
import numpy as np
import lsq_helpers as lsq
x = np.linspace(5, 25, {point_count})
y = lsq.simulate(x, 5, 0, 4, repeats=1)[0]
"""
COURSE_SOURCE = """
from lsq_helpers import figures
figures.squares_and_bowl(x, y)
"""
# Written for speed: one collection for all the squares, the bowl computed once, no layout engine.
INTERACT_SOURCE = """
import matplotlib.pyplot as plt
from ipywidgets import fixed, interact
from matplotlib.collections import PolyCollection

slopes, intercepts = np.meshgrid(np.linspace(1.5, 8.5, 60), np.linspace(-55, 55, 60))
bowl = np.sqrt(lsq.squared_error(slopes, intercepts, x, y))

@interact(a=(2.0, 6.0, 0.01))
def draw_figure(a=3.4, b=fixed(30)):
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6))
    fitted, error = a * x + b, lsq.squared_error(a, b, x, y)
    side = x + (fitted - y) / 7
    corners = np.array([[x, y], [x, fitted], [side, fitted], [side, y]]).transpose(2, 0, 1)
    left.add_collection(PolyCollection(corners, color="orange", alpha=0.2))
    left.plot(x, y, ".", x[[0, -1]], fitted[[0, -1]])
    left.set(xlim=(4, 26), ylim=(10, 140), xlabel="x", ylabel="y", title=f"E = {error:.6g}")
    right.contourf(slopes, intercepts, bowl, 8, cmap="Blues_r")
    right.contour(slopes, intercepts, bowl, [np.sqrt(error)])
    right.plot(a, b, "o")
    right.set(xlabel="slope a", ylabel="intercept b", title="The bowl")
    plt.show()
"""

# Sets window.latency to the milliseconds from the next pointer event until the output is repainted.
START_TIMER = """output => {
    const getContent = () =>
        output.querySelector('img')?.src ?? output.querySelector('.lsq-readout')?.textContent;
    const initialContent = getContent();
    let startTime;
    const recordStartTime = event => { startTime = event.timeStamp };
    addEventListener('pointermove', recordStartTime, {once: true, capture: true});
    window.latency = new Promise(resolve => {
        const observer = new MutationObserver(async () => {
            if (!getContent() || getContent() === initialContent) return;
            observer.disconnect();
            await output.querySelector('img')?.decode();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - startTime)));
        });
        observer.observe(output, {subtree: true, childList: true, attributes: true});
    });
}"""


def measure_drag_latencies(output: Locator, start: Point, step: Point) -> list[float]:
    """Drag from `start` by `step` at a time, and return the seconds that each took to show."""
    page = output.page
    x, y = start
    latencies = []
    page.mouse.move(x, y)
    page.mouse.down()
    for step_count in range(1, MOVE_COUNT + 1):
        page.wait_for_timeout(60)  # for the status messages that follow the previous reply
        output.evaluate(START_TIMER)
        page.mouse.move(x + step_count * step[0], y + step_count * step[1])
        latencies.append(page.evaluate("window.latency") / 1000)
    page.mouse.up()
    return latencies


def compare_latencies(lab: harness.Lab, point_count: int) -> Comparison:
    data_source = DATA_SOURCE.format(point_count=point_count)
    notebook = lab.open_code(data_source, COURSE_SOURCE, INTERACT_SOURCE)
    notebook.run_all()
    course_latencies = []
    interact_latencies = []
    for round_index in range(ROUND_COUNT):
        step = STEP_PIXELS * (-1) ** round_index, 0

        output = notebook.get_cell(1).locator(".jp-Cell-outputArea")
        figure = Figure(output)
        start = figure.get_handle_position("point on the bowl")
        course_latencies += measure_drag_latencies(output, start, step)
        notebook.wait_until_idle()

        output = notebook.get_cell(2).locator(".jp-Cell-outputArea")
        slider_handle = output.locator(".noUi-handle")
        slider_handle.scroll_into_view_if_needed()
        interact_latencies += measure_drag_latencies(output, get_centre(slider_handle), step)
        notebook.wait_until_idle()
    lab.close_notebooks()
    return Comparison(
        f"pointer to picture, {point_count:,} points",
        "`interact` with matplotlib",
        median(course_latencies),
        median(interact_latencies),
    )


def run_benchmark() -> Iterator[Comparison]:
    with harness.launch_chromium() as browser, harness.run_jupyterlab(browser) as lab:
        for point_count in (100, 2000):
            yield compare_latencies(lab, point_count)


if __name__ == "__main__":
    print_comparisons(run_benchmark())
