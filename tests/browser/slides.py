"""Step through a presentation, and measure each slide on the screen."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from tests.browser.harness import PANEL, Notebook

SCREEN_SIZES = [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]

# Measures in screen pixels, so it does not depend on how the slide was scaled.
MEASURE_SCRIPT = f"""async () => {{
    await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const {{widgets}} = {PANEL}.content;
    const cells = widgets.filter(cell => cell.hasClass('jp-deck-mod-onscreen'));
    const findAll = selector => cells.flatMap(cell => [...cell.node.querySelectorAll(selector)])
        .filter(node => node.closest('.jp-Cell-inputWrapper')?.clientHeight !== 0);
    const getRectangle = node => node.getBoundingClientRect();
    const first = getRectangle(cells[0].node);
    const last = getRectangle(cells.at(-1).node);
    const availableHeight = getRectangle(document.querySelector('.lsq-slide-bar')).top;
    const panes = findAll('.jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller');
    const figures = findAll('.jp-RenderedImage img, .jp-RenderedSVG img, .lsq-canvas > svg');
    return {{
        cells: cells.map(cell => widgets.indexOf(cell)),
        title: cells[0].model.sharedModel.source.slice(0, 50),
        overflow: Math.max(
            -first.top, -first.left, first.right - innerWidth, last.bottom - availableHeight,
            ...panes.map(pane => pane.scrollWidth - pane.clientWidth)),
        width_fraction: first.width / innerWidth,
        height_fraction: (last.bottom - first.top) / availableHeight,
        figure_width_fraction: figures.length
            ? Math.max(...figures.map(node => getRectangle(node).width / innerWidth)) : null,
        text_size_fraction: 22 * first.width / cells[0].node.offsetWidth / innerWidth,
    }};
}}"""

# Returns the index of each slide's last cell, at which the whole slide is visible.
LAST_CELLS_SCRIPT = f"""() => {{
    const indices = [];
    [...{PANEL}.model.cells].forEach((cell, index) => {{
        const type = cell.getMetadata('slideshow').slide_type;
        if (type === 'fragment') indices.pop();
        if (type === 'fragment' || type === 'slide') indices.push(index);
    }});
    return indices;
}}"""


@dataclass
class Slide:
    cells: list[int]  # indices in the notebook
    title: str
    overflow: float  # in pixels
    width_fraction: float
    height_fraction: float
    figure_width_fraction: float | None
    text_size_fraction: float

    @property
    def fits(self) -> bool:
        """Whether nothing is cut off, with body text of at least 15 pixels on a 1024 screen."""
        return self.overflow <= 1 and self.text_size_fraction >= 15 / 1024

    @property
    def fills(self) -> bool:
        """Whether the slide spans the screen, and its figure could not be much larger."""
        if self.figure_width_fraction is None:
            return self.width_fraction > 0.99
        return max(self.figure_width_fraction, self.height_fraction) > 0.85


def start_presenting(notebook: Notebook, cell: int = 0) -> None:
    """Show the slide of `cell`, without running any cell."""
    notebook.select_cell(cell)
    notebook.run_command("deck:start")
    wait_for_presentation(notebook)


def wait_for_presentation(notebook: Notebook) -> None:
    notebook.page.locator(".lsq-slide-bar").wait_for()
    notebook.page.locator(".jp-Deck .jp-deck-mod-visible").first.wait_for()
    notebook.wait_for_stable_dom()


def measure_slide(notebook: Notebook) -> Slide:
    return Slide(**notebook.page.evaluate(MEASURE_SCRIPT))


def iterate_slides(notebook: Notebook, size: tuple[int, int] | None = None) -> Iterator[Slide]:
    """Yield each slide from the first, while it is shown on a screen of `size`."""
    page = notebook.page
    if not page.locator(".lsq-slide-bar").count():
        start_presenting(notebook)
    if size:
        page.set_viewport_size({"width": size[0], "height": size[1]})
    for index in page.evaluate(LAST_CELLS_SCRIPT):
        notebook.select_cell(index)
        yield measure_slide(notebook)


def select_screen_sizes(lesson_number: int) -> list[tuple[int, int]]:
    """Return the 4:3 size and one 16:9 size, or all sizes if LSQ_ALL_SCREEN_SIZES is set.

    The layout depends only on the aspect ratio, so the lessons take the 16:9 sizes in rotation.
    """
    if os.environ.get("LSQ_ALL_SCREEN_SIZES"):
        return SCREEN_SIZES
    return [SCREEN_SIZES[0], SCREEN_SIZES[1 + lesson_number % 3]]
