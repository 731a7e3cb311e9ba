"""Keeps the images of students' answers on disk, so that memory does not grow with their size."""

import base64
import binascii
import hashlib
from pathlib import Path
from typing import NamedTuple

IMAGE_MEDIA_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}


class Image(NamedTuple):
    media_type: str
    path: Path | None  # None if the image is invalid, or of a type that can hold a script


def store_image(media_type: str, encoded: str, image_directory: Path) -> Image:
    content = decode_image(media_type, encoded)
    if not content:
        return Image(media_type, None)
    digest = hashlib.sha256(content).hexdigest()[:16]
    path = image_directory / f"{digest}.{media_type.removeprefix('image/')}"
    image_directory.mkdir(exist_ok=True)
    path.write_bytes(content)
    return Image(media_type, path)


def decode_image(media_type: str, encoded: str) -> bytes:
    """Return the content of a base64 image, or nothing if a page must not show it."""
    if media_type not in IMAGE_MEDIA_TYPES:
        return b""
    try:
        return base64.b64decode(encoded.encode(errors="ignore"))
    except binascii.Error:
        return b""
