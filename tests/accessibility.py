"""Run axe-core, which npm supplies, on a Playwright page."""

import tempfile
from functools import cache
from pathlib import Path

from lsq_helpers.publishing.npm import fetch_npm_package

AXE_CORE = "axe-core@4.14.2"
WCAG_AA_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN_AXE = """async ([selector, tags]) => {
    const {violations} = await axe.run(selector ?? document, {runOnly: tags, preload: false});
    return violations.flatMap(rule => rule.nodes.map(
        node => `${rule.id} at ${node.target}: ${node.failureSummary}`));
}"""


@cache
def read_axe_source():
    with tempfile.TemporaryDirectory() as directory:
        package_directory = fetch_npm_package(AXE_CORE, Path(directory))
        return (package_directory / "axe.min.js").read_text(encoding="utf-8")


def find_accessibility_violations(page, selector=None):
    """Return one line for each WCAG 2.2 AA violation in `selector`, or in the whole page."""
    # Unlike a script element, evaluate() is not subject to the page's Content-Security-Policy.
    page.evaluate(read_axe_source())
    return page.evaluate(RUN_AXE, [selector, WCAG_AA_TAGS])
