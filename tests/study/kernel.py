"""An in-process kernel that drives IPython as JupyterLite's kernel does.

It passes no cell ID to `run_cell`, offers the ID through `get_parent`, and reports a failure
exactly when `_showtraceback` was called.
"""

import os
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from unittest import mock
from uuid import uuid4

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from lsq_helpers.study.isolation import install_isolation


class PublishingDisplayHook(DisplayHook):
    """Publishes a cell's value as an output, where IPython's own hook would print it."""

    def write_output_prompt(self):
        pass

    def write_format_data(self, format_dict, md_dict=None):
        self.shell.display_pub.publish(format_dict, md_dict)

    def finish_displayhook(self):
        self._is_active = False


class Shell(InteractiveShell):
    has_failed = False

    def _showtraceback(self, etype, evalue, stb):
        self.has_failed = True


@dataclass
class Reply:
    is_ok: bool
    stdout: str
    bundles: list[dict]

    def get_text(self, media_type="text/markdown"):
        return "\n".join(bundle[media_type] for bundle in self.bundles if media_type in bundle)


class Kernel:
    def __init__(self, shell):
        self.shell, self.metadata = shell, {}
        shell.kernel = self
        install_isolation(shell)

    def get_parent(self):
        return {"metadata": self.metadata}

    def run(self, source, cell_id=None):
        self.metadata = {"cellId": cell_id} if cell_id else {}
        self.shell.has_failed = False
        with capture_output() as captured:
            result = self.shell.run_cell(source, store_history=True)
        is_ok = result.success and not self.shell.has_failed
        return Reply(is_ok, captured.stdout, [output.data for output in captured.outputs])

    def run_scratch(self, source):
        """Run `source` as a cell that was inserted in JupyterLab."""
        return self.run(source, str(uuid4()))


@contextmanager
def start_kernel():
    config = Config({"HistoryManager": {"enabled": False}})
    with tempfile.TemporaryDirectory() as directory:
        with mock.patch.dict(os.environ, IPYTHONDIR=directory):
            shell = Shell.instance(config=config, displayhook_class=PublishingDisplayHook)
        try:
            yield Kernel(shell)
        finally:
            if shell.lsq_session.namespace:  # undo what a last scratch cell did to the libraries
                shell.lsq_session.namespace.start_lesson_cell()
            shell.cleanup()
            Shell.clear_instance()
