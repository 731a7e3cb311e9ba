"""Edit a working copy as a student in JupyterLab would."""

import os
from contextlib import contextmanager
from uuid import uuid4

import nbformat


@contextmanager
def edit_copy(path, modification_time=None):
    notebook = nbformat.read(path, as_version=4)
    yield notebook
    notebook.metadata.language_info.version = "3.15.0"
    nbformat.write(notebook, path)
    if modification_time:
        os.utime(path, (modification_time, modification_time))


def find_cell_index(notebook, text):
    return next(index for index, cell in enumerate(notebook.cells) if text in cell.source)


def answer_exercise(notebook, name, verdict="✓ Correct."):
    cell = notebook.cells[find_cell_index(notebook, f'check("{name}"')]
    cell.source = f"# my answer to {name}\n{cell.source}"
    cell.outputs = [nbformat.v4.new_output("display_data", {"text/plain": verdict})]
    return cell


def insert_cell(notebook, index, source):
    notebook.cells.insert(index, nbformat.v4.new_code_cell(source, id=str(uuid4())))
