"""Remove the widget views of live figures from a notebook when it is saved.

A live figure's output holds a widget view and a static image. The view is invalid once its kernel
stops, and Jupyter would then show "model not found" in preference to the image.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def iterate_outputs(notebook: Json) -> Iterator[Json]:
    for cell in notebook["cells"]:
        yield from cell.get("outputs", [])


def get_alt_text(output: Json) -> str:
    """Return the alt text in the metadata of `output`, or "" if it has none."""
    metadata = output.get("metadata", {})
    return str(metadata.get("image/png", {}).get("alt") or metadata.get("alt", ""))


def remove_widget_views(notebook: Json) -> None:
    """Remove the view of each widget whose output has alt text. Other widgets keep theirs."""
    for output in iterate_outputs(notebook):
        if get_alt_text(output):
            output["data"].pop(WIDGET_VIEW, None)
    if not any(WIDGET_VIEW in output.get("data", {}) for output in iterate_outputs(notebook)):
        notebook["metadata"].pop("widgets", None)


def prepare_for_save(model: Json, **_: object) -> None:
    """The server's pre-save hook. `model` can be any kind of file."""
    if model.get("type") == "notebook":
        remove_widget_views(model["content"])
