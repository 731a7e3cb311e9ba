"""Download packages with the npm client."""

import shutil
import subprocess
import tempfile
from pathlib import Path


def fetch_npm_package(specifier: str, parent_directory: Path) -> Path:
    """Unpack the package `name@version` in `parent_directory`, and return its directory."""
    npm = shutil.which("npm")
    if npm is None:
        raise FileNotFoundError(
            f"npm is not on PATH, and is needed to download {specifier}. Install Node.js."
        )
    download_directory = Path(tempfile.mkdtemp(dir=parent_directory))
    command = [npm, "pack", "--loglevel=error", "--prefer-offline", specifier]
    result = subprocess.run(command, cwd=download_directory, capture_output=True, text=True)
    if result.returncode != 0:
        raise OSError(f"npm could not download {specifier}:\n{result.stderr}Check the network.")
    (archive_path,) = download_directory.glob("*.tgz")
    shutil.unpack_archive(archive_path, download_directory, filter="data")
    return download_directory / "package"
