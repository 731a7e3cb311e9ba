"""Run lessons in new kernels and save them in place, with their outputs."""

import argparse
import sys
import tempfile
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import nbformat
import numpy as np
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from lsq_helpers.jupyter.lesson_format import clean_lesson
from lsq_helpers.jupyter.save_hook import Json, iterate_outputs
from lsq_helpers.jupyter.working_copies import list_notebooks

PIXEL_TOLERANCE = 16  # of 255; antialiasing differs slightly between library versions

# Isolation would turn an error in an exercise or a new cell into ordinary output.
DISABLE_ISOLATION = "get_ipython().lsq_session = None"


def list_image_bundles(notebook: Json) -> list[Json]:
    bundles = (output.get("data", {}) for output in iterate_outputs(notebook))
    return [bundle for bundle in bundles if "image/png" in bundle]


def decode_pixels(bundle: Json) -> np.ndarray:
    image = Image.open(BytesIO(b64decode(bundle["image/png"])))
    return np.asarray(image.convert("RGB"), dtype=int)


def restore_unchanged_images(notebook: Json, saved_notebook: Json) -> None:
    """Keep each saved image that is within PIXEL_TOLERANCE of the new one at the same index."""
    pairs = zip(list_image_bundles(notebook), list_image_bundles(saved_notebook), strict=False)
    for bundle, saved_bundle in pairs:
        pixels, saved_pixels = decode_pixels(bundle), decode_pixels(saved_bundle)
        if pixels.shape != saved_pixels.shape:
            continue
        if np.abs(pixels - saved_pixels).max() <= PIXEL_TOLERANCE:
            bundle["image/png"] = saved_bundle["image/png"]


def write_clean_copies(source_directory: Path, target_directory: Path) -> None:
    """Copy the lessons as they will be committed, or show_progress reports an author's edits."""
    for path in source_directory.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        clean_lesson(notebook)
        nbformat.write(notebook, target_directory / path.name)


def run_notebook(notebook: nbformat.NotebookNode, working_directory: Path) -> None:
    # With no kernel directories, the only kernel is the running Python.
    kernel_manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    NotebookClient(
        notebook,
        km=kernel_manager,
        extra_arguments=["--log-level=ERROR", "--IPKernelApp.code_to_run=" + DISABLE_ISOLATION],
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": working_directory}},
    ).execute(cleanup_kc=True)


def refresh_lesson(path: Path) -> bool:
    """Return whether the file changed. If a cell fails, the file is not written."""
    saved_bytes = path.read_bytes()
    notebook = nbformat.reads(saved_bytes.decode("utf-8"), as_version=4)
    with tempfile.TemporaryDirectory() as directory:
        write_clean_copies(path.parent, Path(directory))
        run_notebook(notebook, Path(directory))
    clean_lesson(notebook)
    restore_unchanged_images(notebook, nbformat.reads(saved_bytes.decode("utf-8"), as_version=4))
    new_bytes: bytes = (nbformat.writes(notebook) + "\n").encode("utf-8")
    if path.read_bytes() != saved_bytes:
        raise ValueError("The file changed while it was running. Refresh it again.")
    if new_bytes != saved_bytes:
        path.write_bytes(new_bytes)
    return new_bytes != saved_bytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    exit_code = 0
    for path in parser.parse_args().notebooks or list_notebooks():
        try:
            status = "updated" if refresh_lesson(path) else "unchanged"
            print(f"{path.name}: {status}", flush=True)
        except (CellExecutionError, OSError, ValueError) as error:
            print(f"{path.name}: not saved: {error}", file=sys.stderr)
            exit_code = 1
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
