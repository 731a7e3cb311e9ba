"""Lets one run at a time use an output directory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

LOCK_FILE_NAME = ".lock"
LOCK_FILE_MODE = 0o666  # the next run may be another assistant's


@contextmanager
def lock_output_directory(output_directory: Path) -> Iterator[None]:
    """Create and lock `output_directory`. Raise ValueError if another run has locked it."""
    is_new = not output_directory.exists()
    lock_path = output_directory / LOCK_FILE_NAME
    try:
        acquired_lock = FileLock(lock_path, mode=LOCK_FILE_MODE).acquire(blocking=False)
    except Timeout:
        raise ValueError(
            f"Another run of lsq grade is using --out {output_directory}, so this one changed "
            "nothing. Grade again when it has finished."
        ) from None
    try:
        with acquired_lock:
            yield
    finally:
        if is_new and set(output_directory.iterdir()) <= {lock_path}:  # the first run failed
            lock_path.unlink(missing_ok=True)
            output_directory.rmdir()
