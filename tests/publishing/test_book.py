"""The built book, opened from disk in a browser that has no network."""

import shutil
import warnings

import nbformat
import pytest

from lsq_helpers.jupyter.save_hook import get_alt_text, iterate_outputs
from lsq_helpers.jupyter.working_copies import list_lessons
from lsq_helpers.publishing.book import build_book
from tests.accessibility import find_accessibility_violations
from tests.browser.rendering import find_rendering_errors

PHONE_VIEWPORT = {"width": 375, "height": 740}
DESKTOP_VIEWPORT = {"width": 1440, "height": 900}
WAIT_FOR_LAYOUT = """async () => {
    await window.MathJax?.startup.promise;
    await document.fonts.ready;
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
}"""
DESCRIBE_FORMULAS = """formulas => formulas.map(formula => ({
    overflows: formula.scrollWidth > formula.clientWidth + 1,
    hasCue: getComputedStyle(formula, "::after").content.includes("scroll"),
    left: formula.querySelector("mjx-math").getBoundingClientRect().left,
}))"""


@pytest.fixture(scope="module")
def book_directory(browser, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed, and the book needs it for MathJax")
    directory = tmp_path_factory.mktemp("book") / "html"
    with warnings.catch_warnings(action="error", category=UserWarning):  # Sphinx's warnings
        build_book(directory, {"Set <i>1</i> & more": "lite/lab/index.html?path=set-1.ipynb"})
    return directory


@pytest.fixture
def page(browser):
    with browser.new_page(viewport=PHONE_VIEWPORT, offline=True) as page:
        page.set_default_timeout(120_000)
        page.add_init_script("localStorage.setItem('lsq-ask-predictions', 'false')")
        failures = []
        page.on("requestfailed", lambda request: failures.append(request.url))
        page.on("pageerror", lambda error: failures.append(str(error)))
        yield page
        assert failures == []


def open_page(page, book_directory, url):
    page.goto(f"{book_directory.as_uri()}/{url}")
    page.evaluate(WAIT_FOR_LAYOUT)


def expand_disclosures(page):
    page.locator("article details").evaluate_all("all => all.forEach(item => item.open = true)")
    page.evaluate(WAIT_FOR_LAYOUT)


@pytest.mark.parametrize("lesson_path", list_lessons(), ids=lambda path: path.stem)
def test_lesson_page_renders_at_phone_width(book_directory, page, lesson_path):
    open_page(page, book_directory, f"{lesson_path.stem}.html")
    article = page.locator("article")
    assert article.locator(".math mjx-container").count() == article.locator(".math").count() > 0

    outputs = iterate_outputs(nbformat.read(lesson_path, as_version=4))
    expected = [get_alt_text(output) for output in outputs if "image/png" in output.get("data", {})]
    assert article.locator("img").evaluate_all("images => images.map(i => i.alt)") == expected

    assert article.locator("details > p").count() > 0
    assert article.locator("details > p").filter(visible=True).count() == 0
    expand_disclosures(page)
    assert find_rendering_errors(page, "article") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_VIEWPORT["width"]
    for formula in article.locator("div.math").evaluate_all(DESCRIBE_FORMULAS):
        assert formula["hasCue"] == formula["overflows"]
        assert formula["left"] >= 0


def test_equation_3_13_fits_phone(book_directory, page):
    open_page(page, book_directory, "04_normal_equations.html")
    formulas = page.locator(".lsq-numbered", has_text="(3.13)").locator("div.math")
    (formula,) = formulas.evaluate_all(DESCRIBE_FORMULAS)
    assert not formula["overflows"]


def test_download_saves_notebook_from_disk(book_directory, page):
    lesson_path = list_lessons()[4]
    open_page(page, book_directory, f"{lesson_path.stem}.html")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the notebook").click()
    assert download.value.suggested_filename == lesson_path.name
    assert download.value.path().read_bytes() == lesson_path.read_bytes()


def test_front_page_has_picture_routes_and_homework(book_directory, page):
    open_page(page, book_directory, "index.html")
    article = page.locator("article")
    assert article.locator("img").bounding_box()["y"] < PHONE_VIEWPORT["height"]
    targets = article.locator("a").evaluate_all("links => links.map(a => a.getAttribute('href'))")
    assert {"00_start_here.html", "manual/teaching.html", "manual/assignments.html"} <= set(targets)
    assert article.get_by_role("link", name="Set <i>1</i> & more").count() == 1


def test_navigation_opens_at_phone_width(book_directory, page):
    open_page(page, book_directory, "01_the_problem.html")
    page.locator(".primary-toggle").filter(visible=True).click()
    page.locator(".bd-links a[href^='05_']").click()
    page.wait_for_url("**/05_determinant.html")


@pytest.mark.parametrize(
    ("query", "expected_page"),
    [
        ("determinant", "05_"),
        ("Anscombe", "12_"),
        ("normal+equations", "04_"),
        ("floating+point", "11_"),
    ],
)
def test_search_ranks_lesson_first_with_clean_excerpts(book_directory, page, query, expected_page):
    open_page(page, book_directory, f"search.html?q={query}")
    results = page.locator("#search-results li")
    assert results.first.locator("a").get_attribute("href").startswith(expected_page)
    assert results.first.locator("mark").count() > 0
    assert find_rendering_errors(page, "#search-results") == []
    assert "Run in your browser" not in page.locator("#search-results").inner_text()


def test_search_treats_query_as_text(book_directory, page):
    open_page(page, book_directory, "search.html?q=<img src=x>(zzzz")
    assert page.locator("#search-summary").inner_text().startswith("No page")


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(
    ("url", "viewport"),
    [
        ("index.html", DESKTOP_VIEWPORT),
        ("search.html?q=variance", DESKTOP_VIEWPORT),
        ("04_normal_equations.html", PHONE_VIEWPORT),
        ("13_your_own_data.html", DESKTOP_VIEWPORT),
        ("manual/assignments.html", PHONE_VIEWPORT),
    ],
)
def test_page_meets_wcag_aa(book_directory, page, url, viewport, theme):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(viewport)
    open_page(page, book_directory, url)
    assert page.locator("html").get_attribute("data-theme") == theme
    expand_disclosures(page)
    assert find_accessibility_violations(page) == []


def test_result_is_hidden_until_prediction_is_committed(book_directory, browser):
    with browser.new_page(offline=True) as page:
        page.goto((book_directory / "01_the_problem.html").as_uri())
        first, second = (
            page.locator("p", has_text=text) for text in ("three stiffnesses", "Of the 99 pairs")
        )
        assert not first.is_visible()
        page.get_by_label("Your prediction").first.fill("<b>5%</b>")
        page.keyboard.press("Enter")
        page.reload()
        assert page.get_by_text("Your prediction: <b>5%</b>").is_visible()
        assert first.is_visible() and not second.is_visible()
        assert find_accessibility_violations(page, ".lsq-prediction") == []
        page.get_by_role("button", name="Show every result").click()
        assert second.is_visible()


@pytest.mark.parametrize("paper_format", ["A4", "Letter"])
def test_formula_sheet_prints_on_two_pages(book_directory, page, paper_format):
    page.set_viewport_size(DESKTOP_VIEWPORT)
    page.goto((book_directory / "manual" / "formula-sheet.html").as_uri())
    page.evaluate(WAIT_FOR_LAYOUT)
    assert page.pdf(format=paper_format).count(b"/Type /Page\n") == 2
