"""The index for the book's search page: the prose of each section, and nothing else.

Sphinx's own search ignores how often a word occurs, quotes the whole page's text, and cannot
quote anything when the book is opened from disk.
"""

import json
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

EXCLUDED_SELECTOR = ".headerlink, .lsq-actions, .cell_output, .tag_exercise, details, div.math"
PASSAGE_SELECTOR = "p:not(td p, th p), tbody tr"


def write_search_index(book_directory: Path) -> None:
    paths = [*sorted(book_directory.glob("*.html")), *sorted(book_directory.glob("manual/*.html"))]
    pages = [
        {"url": path.relative_to(book_directory).as_posix(), "sections": extract_sections(path)}
        for path in paths
        if path.stem not in ("index", "search")
    ]
    script = f"const SEARCH_PAGES = {json.dumps(pages, ensure_ascii=False)};"
    (book_directory / "searchindex.js").write_text(script, encoding="utf-8")


def extract_sections(page_path: Path) -> list[dict[str, Any]]:
    """Return each section's anchor, heading and passages. The first heading is the title."""
    page = BeautifulSoup(page_path.read_bytes(), "html.parser")
    for element in page.select(EXCLUDED_SELECTOR):
        element.extract()
    sections = []
    for section in page.select("article section"):
        heading = section.select("h1, h2, h3, h4, h5, h6")[0]
        elements = section.select(PASSAGE_SELECTOR)
        passages = [get_text(item) for item in elements if item.find_parent("section") is section]
        sections.append({"id": section["id"], "heading": get_text(heading), "passages": passages})
    return sections


def get_text(element: Tag) -> str:
    """Return the text on one line. Inline formulas keep the delimiters that MathJax looks for."""
    return " ".join(element.get_text().split())
