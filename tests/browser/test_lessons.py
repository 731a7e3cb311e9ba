"""Every lesson in real JupyterLab: as it arrives, run, presented, and reopened the next day."""

import nbformat
import pytest
from nbconvert import HTMLExporter

from lsq_helpers.jupyter import save_hook, working_copies
from tests.browser.rendering import find_rendering_errors
from tests.browser.slides import iterate_slides, select_screen_sizes

STATIC_IMAGE_SELECTOR = ".jp-RenderedImage img"
LIVE = ".jp-OutputArea-output > .jupyter-widgets"


def count_pictures(path):
    outputs = save_hook.iterate_outputs(nbformat.read(path, as_version=4))
    return sum("image/png" in output.get("data", {}) for output in outputs)


def assert_stills_show(page, count):
    assert page.locator(STATIC_IMAGE_SELECTOR).filter(visible=True).count() == count
    assert page.locator(LIVE).count() == 0
    assert find_rendering_errors(page, ".jp-Notebook") == []


@pytest.mark.parametrize("path", working_copies.list_lessons(), ids=lambda path: path.stem)
def test_lesson_reads_runs_and_presents(lab, path):
    notebook = lab.open_copy(path)
    assert_stills_show(notebook.page, count_pictures(path))

    notebook.run_all()
    assert find_rendering_errors(notebook.page, ".jp-Notebook") == []
    assert notebook.page.locator(LIVE).count() > 0 or path.name[:2] in ("00", "09")

    for size in select_screen_sizes(int(path.name[:2])):
        shown = list(iterate_slides(notebook, size))
        assert [slide for slide in shown if not (slide.fits and slide.fills)] == [], size
    types = [cell.metadata.slideshow.slide_type for cell in nbformat.read(path, 4).cells]
    meant = [index for index, kind in enumerate(types) if kind in ("slide", "fragment")]
    assert [index for slide in shown for index in slide.cells] == meant
    assert notebook.errors == []

    notebook.save()
    saved = nbformat.read(notebook.path, as_version=4)
    assert not any(
        save_hook.WIDGET_VIEW in output.get("data", {})
        for output in save_hook.iterate_outputs(saved)
    )
    assert count_pictures(notebook.path) == count_pictures(path)


def test_stills_show_after_run_save_restart_and_reopen_and_in_exported_html(lab):
    lesson = working_copies.list_lessons()[3]
    notebook = lab.open_copy(lesson)
    notebook.run_all()
    notebook.save()
    lab.restart()
    notebook = lab.open(lesson.name)
    # Only a trusted notebook tries to draw widgets, so this is the case that could go wrong.
    assert notebook.is_trusted()
    assert_stills_show(notebook.page, count_pictures(lesson))

    html, _ = HTMLExporter().from_filename(str(notebook.path))
    with lab.browser.new_page(offline=True) as page:
        page.set_content(html)
        widths = page.locator(STATIC_IMAGE_SELECTOR).evaluate_all(
            "all => all.map(image => image.naturalWidth)"
        )
    assert len(widths) == count_pictures(lesson) > 0
    assert all(widths)


def test_stills_show_in_a_fresh_copy_that_is_trusted(lab):
    lesson = working_copies.list_lessons()[1]
    (lab.directory / lesson.name).write_bytes(lesson.read_bytes())
    lab.trust(lesson.name)
    notebook = lab.open(lesson.name)
    assert notebook.is_trusted()
    assert_stills_show(notebook.page, count_pictures(lesson))


def test_faults_are_noticed(lab):
    notebook = lab.open_code(
        "from IPython.display import Markdown\nMarkdown(r'$x^2$ is fine')",
        r"Markdown(r'$\nosuch$')",
        r"Markdown(r'$x^2^3$')",
        r"Markdown(r'\frac{1}{2}')",
        "1 / 0",
    )
    notebook.run_all()
    kinds = sorted(
        fault.partition(":")[0] for fault in find_rendering_errors(notebook.page, ".jp-Notebook")
    )
    assert kinds == ["MathJax error", "error", "raw markup", "unknown command"]
