"""`lsq export-slides`: the file's content, and its layout on screen and on paper."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from lsq_helpers.cli import main
from lsq_helpers.jupyter.working_copies import list_lessons
from lsq_helpers.publishing.slide_content import create_slides
from lsq_helpers.publishing.slides import export_slides, find_notebook
from tests.accessibility import find_accessibility_violations
from tests.browser.harness import TIMEOUT_SECONDS
from tests.browser.rendering import find_rendering_errors
from tests.browser.slides import SCREEN_SIZES

# Returns the number of each slide that has an element outside it or over its footer.
FIND_OVERFLOWS = """isPrinting => Reveal.getSlides().flatMap((section, index) => {
    if (!isPrinting) Reveal.slide(index);
    const {left, top, right} = section.getBoundingClientRect();
    const bottom = section.querySelector('footer').getBoundingClientRect().top;
    const isOutside = node => {
        const box = node.getBoundingClientRect();
        return box.width && (box.left < left - 1 || box.right > right + 1
            || box.top < top - 1 || box.bottom > bottom + 1);
    };
    const nodes = section.querySelectorAll('.content, .content :is(pre span, img, svg[role])');
    return [...nodes].some(isOutside) ? [index + 1] : [];
})"""


def render_html(notebook, directory=None, include_solutions=False):
    slides = create_slides(notebook, directory, include_solutions)
    return "".join(step for slide in slides for step in slide.steps)


def create_notebook(*cells):
    for cell in cells:
        cell.metadata["slideshow"] = {"slide_type": "slide"}
    return nbformat.v4.new_notebook(cells=list(cells))


def open_export(browser, path):
    page = browser.new_page(offline=True)
    page.set_default_timeout(TIMEOUT_SECONDS * 1000)
    page.goto(path.as_uri())
    page.locator(".reveal.ready").wait_for()
    return page


@pytest.mark.parametrize("lesson", ["4", "04", "04_normal_equations", "04_normal_equations.ipynb"])
def test_find_notebook_accepts_number_and_name(lesson):
    assert find_notebook(lesson) == list_lessons()[4]


@pytest.mark.parametrize("path", list_lessons(), ids=lambda path: path.stem)
def test_solutions_and_hints_are_omitted_by_default(path):
    html = render_html(nbformat.read(path, 4))
    assert not re.search("Worked solution|Model proof|<summary>Hint|Not answered", html)


def test_solutions_option_adds_a_slide_after_each_exercise():
    slides = create_slides(nbformat.read(list_lessons()[2], 4), None, include_solutions=True)
    index = next(index for index, slide in enumerate(slides) if "Exercise 2A" in slide.steps[0])
    assert "the fifth is 5" in slides[index + 1].steps[0]
    assert sum("Worked solution" in slide.steps[0] for slide in slides) == 5


def test_answer_in_own_copy_is_omitted():
    notebook = nbformat.read(list_lessons()[2], 4)
    (cell,) = (cell for cell in notebook.cells if '"missing_deviation"' in cell.source)
    cell.source = cell.source.replace("..., ...", "5, 3.2")
    cell.outputs = [nbformat.v4.new_output("stream", name="stdout", text="mean distance 3.2")]
    assert "3.2" not in render_html(notebook)


def test_code_and_printed_text_stay_text():
    markup = "<img src=x onerror=alert(1)>"
    cell = nbformat.v4.new_code_cell(f"print({markup!r})")
    cell.outputs = [nbformat.v4.new_output("stream", name="stdout", text=markup)]
    document = BeautifulSoup(render_html(create_notebook(cell)), "html.parser")
    assert document.text.count(markup) == 2 and not document.find("img")


def test_local_image_is_embedded_and_missing_image_is_named(tmp_path):
    notebook = create_notebook(nbformat.v4.new_markdown_cell("![Rig](my%20rig.png)"))
    with pytest.raises(ValueError, match="my rig.png"):
        render_html(notebook, tmp_path)
    Image.new("RGB", (1, 1)).save(tmp_path / "my rig.png")
    assert 'src="data:image/png;base64,iVBOR' in render_html(notebook, tmp_path)


@pytest.mark.parametrize(
    ("content", "pattern"),
    [
        (None, "LESSON.*talk"),
        ("text", "not a notebook"),
        (nbformat.writes(create_notebook()), "no slides"),
    ],
)
def test_invalid_lesson_is_refused(tmp_path, content, pattern):
    if content:
        (tmp_path / "talk.ipynb").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=pattern):
        export_slides(tmp_path / "talk.ipynb", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_command_replaces_only_an_earlier_export(tmp_path):
    arguments = ["export-slides", "2", "--out", str(tmp_path)]
    assert main([*arguments, "--solutions"]) == 0
    (path,) = tmp_path.iterdir()
    assert path.name == "02_mean_and_variance.html" and b"the fifth is 5" in path.read_bytes()
    assert main(arguments) == 0 and b"the fifth is 5" not in path.read_bytes()
    path.write_text("my own page", encoding="utf-8")
    assert main(arguments) == 1 and path.read_text(encoding="utf-8") == "my own page"


# Between them, these have every kind of formula, table and output, and the longest code lines.
@pytest.mark.parametrize("lesson", ["4", "6", "8", "13"])
def test_export_renders_offline_and_fits_screens_and_pages(browser, tmp_path, lesson):
    with open_export(browser, export_slides(lesson, tmp_path, include_solutions=True)) as page:
        assert find_rendering_errors(page, ".slides") == []
        assert page.locator("[data-mjx-error], [data-mml-node=mtext][fill=red]").count() == 0
        assert page.locator("[src]:not([src^='data:']), link[rel=stylesheet]").count() == 0
        # Layout depends only on the aspect ratio, and the other two sizes are 16:9 too.
        for width, height in SCREEN_SIZES[0], SCREEN_SIZES[2]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert page.evaluate(FIND_OVERFLOWS, False) == []
        page.emulate_media(media="print")
        assert page.evaluate(FIND_OVERFLOWS, True) == []


def test_export_is_accessible_and_prints_one_slide_per_page(browser, tmp_path):
    cells = nbformat.read(list_lessons()[3], 4).cells
    slide_count = sum(cell.metadata.slideshow.slide_type == "slide" for cell in cells)
    with open_export(browser, export_slides("3", tmp_path)) as page:
        page.keyboard.press("PageDown")
        assert page.evaluate("Reveal.getIndices().h") == 1
        assert find_accessibility_violations(page) == []
        pdf = page.pdf(prefer_css_page_size=True)
        page.emulate_media(media="print")  # every slide is visible
        page.evaluate("Reveal.getSlides().forEach(slide => { slide.ariaHidden = null })")
        assert find_accessibility_violations(page) == []
    assert len(re.findall(rb"/Type /Page\b", pdf)) == slide_count
