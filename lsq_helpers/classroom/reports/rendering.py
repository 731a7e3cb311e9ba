"""Renders the Jinja2 templates. Autoescaping is on, and only `markup` produces trusted HTML."""

import base64
import functools
from pathlib import Path
from typing import Any

import jinja2

from lsq_helpers.formatting.markup import render_markdown

from ..grading.images import Image, decode_image
from ..grading.statuses import Status


def write_page(path: Path, template_name: str, **context: Any) -> None:
    """Stream the page to `path`, so that a page for a whole class is never held in memory."""
    path.parent.mkdir(exist_ok=True)
    chunks = create_environment().get_template(template_name).generate(context)
    # A notebook's JSON can hold lone surrogates, which UTF-8 cannot encode.
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as stream:
        stream.writelines(chunks)


@functools.cache
def create_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"markdown": render_markdown, "points": "{:g}".format}
    environment.globals |= {"Status": Status, "embed_attachment": embed_attachment}
    return environment


def embed_image(image: Image) -> str:
    return _format_data_url(image.media_type, image.path.read_bytes() if image.path else b"")


def embed_attachment(media_type: str, encoded: str) -> str:
    return _format_data_url(media_type, decode_image(media_type, encoded))


def _format_data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}" if content else ""
