"""A Pyodide distribution assembled from npm and PyPI, so that no test contacts a CDN.

PyPI has no WebAssembly build of matplotlib, pandas or SciPy, so this distribution has none.
"""

import hashlib
import json
import zipfile
from importlib import metadata
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from lsq_helpers.publishing.archives import write_zip
from lsq_helpers.publishing.npm import fetch_npm_package
from lsq_helpers.publishing.pyodide import download_wheels, read_lock, resolve_dependencies


def assemble_pyodide(parent_directory: Path, libraries: tuple[str, ...] = ()) -> Path:
    """Return a directory for --pyodide that has NumPy, `libraries` and their dependencies."""
    directory = fetch_npm_package(f"pyodide@{PYODIDE_VERSION}", parent_directory)
    lock = read_lock(directory)
    packages = lock["packages"]
    names = resolve_dependencies(lock, libraries) - {"numpy"}
    # PyPI's WebAssembly builds of NumPy are newer than the version in the lock file.
    requirements = ["numpy", *(f"{name}=={packages[name]['version']}" for name in names)]
    wheel_paths = download_wheels(requirements, lock, directory)
    wheel_paths["markupsafe"] = pack_markupsafe(directory)
    for name, path in wheel_paths.items():
        remove_tests(path)
        packages[name] |= {
            "file_name": path.name,
            "version": path.name.split("-")[1],
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        }
    (directory / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return directory


def pack_markupsafe(directory: Path) -> Path:
    """PyPI has MarkupSafe only with its optional C extension. Pack it without."""
    distribution = metadata.distribution("markupsafe")
    paths = [path for path in distribution.files or [] if path.suffix in (".py", "")]
    files = {path.as_posix(): path.read_binary() for path in paths}
    return write_zip(files, directory / f"markupsafe-{distribution.version}-py3-none-any.whl")


def remove_tests(wheel_path: Path) -> None:
    """Pyodide's own wheels have no tests, and the benchmark counts bytes."""
    with zipfile.ZipFile(wheel_path) as wheel:
        names = [name for name in wheel.namelist() if "/tests/" not in name and name[-1] != "/"]
        files = {name: wheel.read(name) for name in names}
    write_zip(files, wheel_path)
