"""Presenting in real JupyterLab. test_lessons.py checks that every lesson's slides fit."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from pytest import approx

from lsq_helpers import jupyter
from lsq_helpers.jupyter.working_copies import list_lessons
from tests.accessibility import find_accessibility_violations
from tests.browser.figure import Figure, get_centre
from tests.browser.harness import PANEL, TIMEOUT_SECONDS
from tests.browser.slides import (
    SCREEN_SIZES,
    iterate_slides,
    measure_slide,
    start_presenting,
    wait_for_presentation,
)

LECTURES_PATH = (
    Path(jupyter.__file__).parent / "labextensions/lsq-helpers/modules/slides/lectures.json"
)
LECTURES = json.loads(LECTURES_PATH.read_text(encoding="utf-8"))
# Each cell is (slide type, source). A source that starts with ">>> " is code.
CELLS = [
    ("slide", "# Title"),
    ("skip", ">>> from lsq_helpers import figures"),
    ("notes", r"Say that $\sqrt{x^2}$ is positive."),
    ("fragment", "second step"),
    ("slide", "## Figures"),
    ("slide", ">>> figures.squares_and_bowl([0, 1, 2, 3, 4], [1, 4, 4, 8, 9])"),
    ("slide", ">>> figures.squeeze([0, 1, 2, 3, 4], [1, 4, 4, 8, 9])"),
    ("slide", ">>> figures.show(figures.axes(), alt='Empty axes.')"),
    ("notes", "filler\n\n" * 60),
    ("slide", "## Sizes\n\n" + "tall\n\n" * 12),
    ("slide", ">>> for name in 'ab': total = " + " + ".join(["1"] * 18) + "  # sum"),
    ("slide", "<details><summary>Open</summary>\n\n" + "hidden\n\n" * 16 + "</details>"),
    ("notes", "filler\n\n" * 60),
]


def open_deck(lab, cells, **options):
    notebook = nbformat.v4.new_notebook(metadata=nbformat.read(list_lessons()[0], 4).metadata)
    notebook.metadata.pop("lsq_version", None)
    for slide_type, source in cells:
        metadata = {"slideshow": {"slide_type": slide_type}}
        if slide_type == "notes":
            metadata["jupyterlab-slideshow"] = {"layer": "notes"}
        if source.startswith(">>> "):
            notebook.cells.append(nbformat.v4.new_code_cell(source[4:], metadata=metadata))
        else:
            notebook.cells.append(nbformat.v4.new_markdown_cell(source, metadata=metadata))
    name = f"deck-{notebook.cells[0].id}.ipynb"
    nbformat.write(notebook, lab.directory / name)
    return lab.open(name, **options)


def click_present(notebook):
    notebook.page.locator("[data-jp-item-name='lsq-helpers:present']").click()
    wait_for_presentation(notebook)
    # Chromium refuses to resize a full-screen window.
    notebook.page.evaluate("document.fullscreenElement && document.exitFullscreen()")


def get_active_index(notebook):
    return notebook.page.evaluate(f"{PANEL}.content.activeCellIndex")


def show_cell(notebook, index):
    notebook.select_cell(index)
    measure_slide(notebook)  # waits for the layout
    return notebook.page.locator(".jp-Deck .jp-Cell").nth(index)


def expect_text(locator, text):
    expect(locator).to_have_text(text, timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture(scope="module")
def running_deck(server):
    notebook = open_deck(server, CELLS, has_touch=True)
    click_present(notebook)
    yield notebook
    assert notebook.errors == []


@pytest.fixture
def deck(running_deck):
    """CELLS, run and presented by one click, at its first slide."""
    running_deck.page.set_viewport_size({"width": 1280, "height": 720})
    if not running_deck.page.locator(".lsq-slide-bar").count():
        start_presenting(running_deck)
    show_cell(running_deck, 0).focus()
    return running_deck


@pytest.mark.parametrize("size", SCREEN_SIZES)
def test_slides_fit_and_fill_screen(deck, size):
    slides = list(iterate_slides(deck, size))
    assert [slide.cells for slide in slides] == [[0, 3], [4], [5], [6], [7], [9], [10], [11]]
    assert [slide for slide in slides if not (slide.fits and slide.fills)] == []


@pytest.mark.parametrize("size", SCREEN_SIZES)
@pytest.mark.parametrize("move", [Figure.drag, Figure.swipe])
def test_dragging_is_exact_at_each_size(deck, size, move):
    deck.page.set_viewport_size({"width": size[0], "height": size[1]})
    figure = Figure(show_cell(deck, 5))
    target = figure.get_page_position(2.5, 1, panel=1)
    move(figure, figure.get_handle_position("point on the bowl"), target)
    assert figure.get_handle_position("point on the bowl") == approx(target, abs=1)
    assert figure.read_numbers("y = #x #") == approx([2.5, 1], abs=0.01)
    figure.click_button("Reset")

    figure = Figure(show_cell(deck, 6))
    track = figure.root.locator(".noUi-base")
    move(figure, get_centre(figure.get_slider("Spread of x")), get_centre(track))
    expect_text(figure.root.locator(".widget-readout"), re.compile("^(49|50|51)%$"))
    figure.click_button("Reset")


def test_static_figure_is_a_vector_image_with_alt_text(deck):
    image = show_cell(deck, 7).get_by_alt_text("Empty axes.")
    assert image.get_attribute("src").startswith("data:image/svg+xml")


def test_slide_is_refitted_when_its_content_grows(deck):
    summary = show_cell(deck, 11).locator("summary")
    closed = measure_slide(deck)
    summary.click()
    deck.wait_for_stable_dom()
    opened = measure_slide(deck)
    summary.click()
    assert opened.overflow <= 1 and opened.text_size_fraction < 0.8 * closed.text_size_fraction


@pytest.mark.parametrize(
    ("forward", "back"),
    [("PageDown", "PageUp"), ("Space", "Shift+Space"), ("ArrowRight", "ArrowLeft")],
)
def test_keys_step_over_notes_and_skipped_cells(deck, forward, back):
    indices = []
    for key in [back, forward, forward, back, back]:
        deck.page.keyboard.press(key)
        indices.append(get_active_index(deck))
    assert indices == [0, 3, 4, 3, 0]


def test_page_down_advances_from_a_slider_and_from_an_editor(deck):
    figure = Figure(show_cell(deck, 6))
    figure.get_slider("Spread of x").press("PageDown")
    assert get_active_index(deck) == 7
    assert figure.root.locator(".widget-readout").text_content() == "100%"
    show_cell(deck, 10).locator(".cm-content").click()
    deck.page.keyboard.press("PageDown")
    assert get_active_index(deck) == 11


def test_notebook_shortcuts_do_not_edit_cells(deck):
    get_cells = f"{PANEL}.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
    cells = deck.page.evaluate(get_cells)
    deck.page.keyboard.type("axddy3b")
    assert deck.page.evaluate(get_cells) == cells
    assert deck.page.locator("body.lsq-mod-blank").count() == 1
    deck.page.keyboard.press("PageDown")
    assert deck.page.locator("body.lsq-mod-blank").count() == 0


def test_status_bar_shows_position_and_jumps_to_section(deck):
    number, sections = (
        deck.page.locator(".lsq-slide-number"),
        deck.page.get_by_label("Section", exact=True),
    )
    assert sections.locator("option").all_text_contents() == ["Title", "Figures", "Sizes"]
    sections.select_option(label="Sizes")
    expect_text(number, "6 / 8")
    deck.page.get_by_label("Previous (Page Up)").tap()
    expect_text(number, "5 / 8")
    expect_text(sections.locator("option:checked"), "Figures")


def test_presenter_window_shows_notes_next_step_and_time(deck):
    with deck.page.expect_popup() as popup_info:
        deck.page.keyboard.press("s")
    popup = popup_info.value
    expect_text(popup.locator(".lsq-notes"), re.compile("^Say that.*is positive", re.S))
    assert popup.locator(".lsq-notes mjx-container").bounding_box()["width"] > 20
    expect_text(popup.locator(".lsq-next"), "second step")
    expect_text(popup.get_by_role("timer"), re.compile(r"^\d+:\d\d elapsed$"))
    assert find_accessibility_violations(popup) == []
    for _ in range(2):
        popup.keyboard.press("PageDown")
    expect_text(popup.locator("header h1"), "2 / 8 · Figures")
    assert popup.locator(".lsq-next .lsq-canvas > svg").is_visible()
    assert get_active_index(deck) == 4
    popup.close()


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_slides_have_no_accessibility_violations(deck, theme):
    deck.set_theme(theme)
    for index in (0, 5, 6, 7, 10):
        show_cell(deck, index)
        deck.wait_for_stable_dom()
        assert find_accessibility_violations(deck.page) == []


def test_escape_returns_to_current_cell(deck):
    cell = show_cell(deck, 10).element_handle()
    deck.page.keyboard.press("Escape")
    deck.page.locator(".jp-Deck").wait_for(state="detached")
    deck.page.wait_for_function(
        """cell => {
            const {top, bottom} = cell.getBoundingClientRect();
            return top > 0 && bottom < innerHeight && cell.contains(document.activeElement);
        }""",
        arg=cell,
    )
    assert get_active_index(deck) == 10


def test_measurement_detects_a_slide_that_cannot_fit(lab):
    notebook = open_deck(lab, [("slide", "tall\n\n" * 80), ("slide", ">>> " + "x" * 400)])
    assert [slide.overflow > 1 for slide in iterate_slides(notebook)] == [True, True]


def test_presenting_from_a_note_shows_its_slide(lab):
    cells = [("slide", "alpha"), ("notes", "hidden"), ("slide", "beta"), ("notes", "hidden")]
    notebook = open_deck(lab, cells)
    notebook.select_cell(3)
    click_present(notebook)
    visible = notebook.page.locator(".jp-deck-mod-visible .jp-RenderedMarkdown")
    expect_text(visible, "beta")
    notebook.page.keyboard.press("PageUp")
    expect_text(visible, "alpha")


def test_link_to_next_lesson_continues_presentation(lab):
    cells = [("slide", f"[Next]({list_lessons()[0].name})")]
    notebook = open_deck(lab, cells)
    click_present(notebook)
    notebook.page.get_by_role("link", name="Next").click()
    expect_text(notebook.page.locator(".lsq-slide-bar option:checked"), "0. Start here")
    notebook.page.locator(".jp-Deck .lsq-figure").wait_for(state="attached")  # its cells were run
    notebook.wait_until_idle()
    notebook.page.keyboard.press("End")
    slide = measure_slide(notebook)
    assert slide.title.startswith("## Recap") and slide.fits and slide.fills


def test_lecture_runs_its_lessons_and_omits_other_slides(lab):
    notebook = lab.open(list_lessons()[0].name)
    page = notebook.page
    page.locator("[data-jp-item-name='lsq-helpers:present-lecture']").click()
    page.locator(".jp-Dialog select").select_option("Three lectures, 2: the normal equations")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    wait_for_presentation(notebook)
    page.evaluate("document.fullscreenElement && document.exitFullscreen()")
    number = page.locator(".lsq-slide-number")
    slide_count = int(number.text_content().split("/")[1])
    titles = []
    for index in range(slide_count):
        while not number.text_content().startswith(f"{index + 1} /"):
            page.keyboard.press("PageDown")
        page.locator(".jp-Deck:not(.lm-mod-hidden) .jp-deck-mod-visible").first.wait_for()
        slide = measure_slide(notebook)
        assert slide.fits, slide
        titles.append(slide.title.partition("\n")[0])
    assert titles[0] == "# 4. The normal equations"
    step_10 = titles.index("### Step 10: substitute and cancel")
    assert titles[step_10 + 1] == "## When is the determinant zero?"
    assert not any("Exercise" in title or "Counting pairs" in title for title in titles)
    page.keyboard.press("Home")
    expect_text(
        page.locator(".jp-Deck:not(.lm-mod-hidden) .jp-deck-mod-visible h1"), re.compile("^4. ")
    )
    assert page.locator(".jp-Deck .lsq-figure").count() == 1  # the cells were run
    assert notebook.errors == []


@pytest.mark.parametrize("lecture", LECTURES.values(), ids=LECTURES)
def test_lecture_ranges_match_slides_in_order(lecture):
    paths = {path.stem: path for path in list_lessons()}
    for stem, ranges in lecture.items():
        slides = []
        for cell in nbformat.read(paths[stem], 4).cells:
            if cell.metadata.slideshow.slide_type == "slide":
                slides.append(cell.source)
            elif cell.metadata.slideshow.slide_type == "fragment":
                slides[-1] += "\n" + cell.source
        markers = [marker for pair in ranges for marker in pair]
        matches = [
            [index for index, text in enumerate(slides) if marker in text] for marker in markers
        ]
        assert all(len(indices) == 1 for indices in matches), dict(
            zip(markers, matches, strict=True)
        )
        assert all(first < second for first, second in zip(matches, matches[1:], strict=False))
