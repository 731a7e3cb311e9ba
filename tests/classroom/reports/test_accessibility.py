"""The feedback and the summary fit a phone and meet WCAG AA, in both colour schemes."""

import pytest

from lsq_helpers.cli import main
from tests.accessibility import find_accessibility_violations

PHONE_VIEWPORT = {"width": 320, "height": 640}
WIDE_CONTENT = (
    f"$${' + '.join(['x_n^2'] * 40)}$$ and ${' + '.join(['y_n'] * 40)}$ in {'word' * 40}\n\n"
    f"|{'column|' * 12}\n|{'-|' * 12}\n|{'1234.5|' * 12}"
)


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("example")
    assert main(["example-class", str(directory)]) == 0
    (directory / "submissions" / f"{'long_name' * 20}.pdf").touch()
    (directory / "marks").mkdir()
    (directory / "marks" / "by-hand.csv").write_text(
        f'student;part;mark;comment\ns003;inequality;2;"{WIDE_CONTENT}"', encoding="utf-8"
    )
    paths = [str(directory / name) for name in ("assignment", "submissions", "marks", "roster.csv")]
    assert main(["grade", *paths[:2], "--out", paths[2], "--roster", paths[3]]) == 0
    return directory / "marks"


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
@pytest.mark.parametrize("page_name", ["summary.html", "feedback/s003.html"])
def test_page_fits_phone_and_has_no_wcag_violation(
    browser, output_directory, page_name, color_scheme
):
    with browser.new_context(viewport=PHONE_VIEWPORT, color_scheme=color_scheme) as context:
        page = context.new_page()
        page.goto((output_directory / page_name).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE_VIEWPORT["width"]
        assert find_accessibility_violations(page) == []
