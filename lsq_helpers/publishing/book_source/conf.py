"""Sphinx's settings for the book. publishing/book.py supplies the pages and MathJax."""

from pathlib import Path

from lsq_helpers.publishing.book_extension import setup  # noqa: F401 (Sphinx calls it)

project = html_title = "The Method of Least Squares"
author = "the course's authors"
copyright = "2027 the course's authors. Text CC BY 4.0, code MIT"
language = "en"

extensions = ["myst_nb", "lsq_helpers.publishing.book_predictions"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
myst_update_mathjax = False
nb_execution_mode = "off"  # the saved outputs are the ones that nbval has checked
nb_render_markdown_format = "myst"  # hints and solutions hold mathematics
suppress_warnings = ["misc.highlighting_failure"]
highlight_language = "text"  # the manual's indented blocks are commands

mathjax_path = "mathjax/startup.js"
mathjax_config_path = str(Path(__file__).with_name("mathjax_config.js"))
templates_path = ["templates"]
html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_fullscreen_button": False,
    "use_download_button": False,
    "navbar_persistent": [],
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["book.css"]
html_js_files = ["book.js"]
html_copy_source = html_use_index = html_scaled_image_link = False
