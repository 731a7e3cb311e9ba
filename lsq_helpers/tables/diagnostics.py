"""Warnings that are attributed to the caller of `read_table`."""

import warnings
from pathlib import Path

PACKAGE_DIRECTORY = str(Path(__file__).parent)


def emit_warning(message: str) -> None:
    """Issue a UserWarning from the first stack frame outside this package."""
    warnings.warn(message, stacklevel=2, skip_file_prefixes=(PACKAGE_DIRECTORY,))
