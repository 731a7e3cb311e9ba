"""Lists every file in a directory or ZIP of submissions, with its content or why it has none."""

import io
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from .notices import Cause, Notice
from .statuses import Status

MAX_FILE_BYTES = 25_000_000  # uncompressed; enough for a few photographs
MAX_NESTED_FILE_COUNT = 200  # in a student's own ZIP
ZIP_UTF8_FLAG = 0x800
IGNORED_FILE_NAMES = {"__MACOSX", ".DS_Store", ".ipynb_checkpoints", "Thumbs.db", "desktop.ini"}


class SubmittedFile(NamedTuple):
    name: str  # for display and matching; never used as a path
    content: bytes = b""
    notice: Notice | None = None  # why the file was not read


def discover_files(submissions_path: Path, excluded_directory: Path) -> Iterator[SubmittedFile]:
    """Yield the files in order of name, one at a time, with those in a student's own ZIP."""
    if submissions_path.is_dir():
        files = _read_directory(submissions_path, excluded_directory)
    elif zipfile.is_zipfile(submissions_path):
        files = _read_archive(submissions_path)
    else:
        raise ValueError(
            f"SUBMISSIONS is {submissions_path}, which is neither a directory nor a complete ZIP "
            "file. Check the path, or download it again."
        )
    first_file = next(files, None)
    if first_file is None:
        raise ValueError(f"There are no files in {submissions_path}. Check SUBMISSIONS.")
    yield first_file
    yield from files


def _read_directory(directory: Path, excluded_directory: Path) -> Iterator[SubmittedFile]:
    excluded_directory = excluded_directory.resolve()
    has_exclusion = excluded_directory.is_relative_to(directory.resolve())
    for name in sorted(path.relative_to(directory).as_posix() for path in directory.rglob("*")):
        path = directory / name
        if path.is_dir() and not path.is_symlink():
            continue
        if has_exclusion and path.resolve().is_relative_to(excluded_directory):
            continue
        if path.is_symlink() or not path.is_file():
            yield _reject_file(name, Status.NOT_A_NOTEBOOK, "It is a link or special file.")
        else:
            yield from _read_file(name, path.stat().st_size, partial(io.FileIO, path))


def _read_archive(path: Path) -> Iterator[SubmittedFile]:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise ValueError(f"{path} is damaged ({error}). Download it again.") from None
    with archive:
        yield from _read_members(archive, prefix="")


def _read_members(archive: zipfile.ZipFile, prefix: str) -> Iterator[SubmittedFile]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = prefix + _decode_member_name(member).replace("\\", "/")
        if not name.endswith("/"):
            open_member = partial(archive.open, member)
            yield from _read_file(name, member.file_size, open_member, is_nested=bool(prefix))


def _decode_member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    # macOS stores UTF-8 without setting the flag, so zipfile has decoded it as cp437.
    if not member.flag_bits & ZIP_UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name)


def _read_file(
    name: str, byte_count: int, open_file: Callable[[], IO[bytes]], is_nested: bool = False
) -> Iterator[SubmittedFile]:
    components = name.split("/")
    if IGNORED_FILE_NAMES.intersection(components) or components[-1].startswith("._"):
        yield _reject_file(name, Cause.IGNORED, "The system or Jupyter made this file.")
        return
    if byte_count > MAX_FILE_BYTES:
        yield _reject_large_file(name)
        return
    try:
        with open_file() as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
        is_archive = name.lower().endswith(".zip") and not is_nested
        archive = zipfile.ZipFile(io.BytesIO(content)) if is_archive else None
    except Exception as error:  # a corrupt or encrypted ZIP raises many types
        yield _reject_file(name, Status.DAMAGED, f"It cannot be read: {error}")
        return
    if archive is None:
        yield SubmittedFile(name, content)
    else:
        yield from _read_nested_archive(name, archive)


def _read_nested_archive(name: str, archive: zipfile.ZipFile) -> Iterator[SubmittedFile]:
    members = archive.infolist()
    if len(members) > MAX_NESTED_FILE_COUNT:
        detail = f"It holds more than {MAX_NESTED_FILE_COUNT} files."
        yield _reject_file(name, Cause.TOO_LARGE, detail)
    elif sum(member.file_size for member in members) > MAX_FILE_BYTES:
        yield _reject_large_file(name)
    elif all(member.is_dir() for member in members):
        yield _reject_file(name, Status.NOT_A_NOTEBOOK, "It is an empty ZIP file.")
    else:
        yield from _read_members(archive, prefix=f"{name}/")


def _reject_file(name: str, cause: Cause | Status, detail: str) -> SubmittedFile:
    return SubmittedFile(name, notice=Notice(name, cause, detail))


def _reject_large_file(name: str) -> SubmittedFile:
    detail = f"The limit is {MAX_FILE_BYTES / 1e6:g} MB, uncompressed."
    return _reject_file(name, Cause.TOO_LARGE, detail)
