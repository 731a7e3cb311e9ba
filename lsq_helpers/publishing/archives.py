"""ZIP files that are the same, byte for byte, whenever their contents are."""

import hashlib
import zipfile
from compression import zstd
from io import BytesIO
from pathlib import Path


def compute_short_hash(content: bytes) -> str:
    """Return a part for a file's name, so that no cache serves the file of an earlier build."""
    return hashlib.sha256(content).hexdigest()[:10]


def read_directory(directory: Path) -> dict[str, bytes]:
    """Return each file under `directory` by its relative POSIX path, except caches."""
    files = {}
    for path in sorted(directory.rglob("*")):
        relative_path = path.relative_to(directory)
        is_cache = any(part == "__pycache__" or part[0] == "." for part in relative_path.parts)
        if path.is_file() and not is_cache:
            files[relative_path.as_posix()] = path.read_bytes()
    return files


def pack_zip(files: dict[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Return a ZIP file of `files`, with a constant timestamp."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, compression, compresslevel=9)
    return buffer.getvalue()


def pack_solid_zip(files: dict[str, bytes], level: int) -> bytes:
    """Return a ZIP file compressed as a whole with Zstandard, which is smaller than by member."""
    return zstd.compress(pack_zip(files, zipfile.ZIP_STORED), level=level)


def write_zip(files: dict[str, bytes], path: Path) -> Path:
    path.write_bytes(pack_zip(files))
    return path
