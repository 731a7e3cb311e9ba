"""Runs in the browser's kernel: download a module or a library when it is first imported.

Pyodide itself loads only the libraries that a cell's own `import` statements name.
"""

import hashlib
import importlib
import json
import site
import sys
import zipfile
import zipimport
from collections.abc import Callable
from compression import zstd
from importlib.machinery import FrozenImporter, ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from typing import Any

BUILD_TIME_SUFFIXES = (".pyi", ".pxd", ".h", ".a")


class DownloadingFinder:
    """A meta path finder for the deferred modules and the libraries that `index` lists.

    `download(url)` returns a JavaScript buffer, synchronously, so that an import inside a widget's
    callback works too. `loaded_packages` is Pyodide's record of what it need not download.
    """

    def __init__(
        self,
        index: dict[str, Any],
        lock_packages: dict[str, Any],
        loaded_packages: Any,
        download: Callable[[str], Any],
    ) -> None:
        self.libraries: dict[str, str] = index["libraries"]
        self.archive_names = {
            module_name: archive_name
            for archive_name, module_names in index["archives"].items()
            for module_name in module_names
        }
        self.lock_packages = lock_packages
        self.loaded_packages = loaded_packages
        self.download = download

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self.archive_names and not FrozenImporter.find_spec(name):
            url = self.archive_names[name]
            archive_path = Path("/lib", url.removesuffix(".zst"))
            if not archive_path.exists():
                archive_path.write_bytes(zstd.decompress(self.read_url(url, name)))
            parent_path = archive_path.joinpath(*name.split(".")[:-1])
            return zipimport.zipimporter(str(parent_path)).find_spec(name)
        if name == "lsq_helpers":
            # sys.path has the browser's storage first, and listing that takes a request per file.
            return PathFinder.find_spec(name, site.getsitepackages())
        if name in self.libraries:
            self.install_package(self.libraries[name])
        return None  # the standard finders take it from here

    def install_package(self, name: str) -> None:
        """Install the lock file's package `name`, after its dependencies."""
        name = name.lower().replace("_", "-")
        if name not in self.lock_packages:
            raise ModuleNotFoundError(
                f"This site's copy of Pyodide has no {name}. Install the course on your computer, "
                "or ask for the site to be built with the full Pyodide distribution."
            )
        package = self.lock_packages[name]
        if hasattr(self.loaded_packages, package["name"]):
            return
        for dependency in package["depends"]:
            self.install_package(dependency)
        wheel = self.read_url(package["file_name"], name)
        if hashlib.sha256(wheel).hexdigest() != package["sha256"]:
            raise ImportError(f"The download of {name} has the wrong checksum. Reload the page.")
        with zipfile.ZipFile(BytesIO(wheel)) as archive:
            paths = [path for path in archive.namelist() if not path.endswith(BUILD_TIME_SUFFIXES)]
            archive.extractall(site.getsitepackages()[0], paths)
        setattr(self.loaded_packages, package["name"], "default channel")
        importlib.invalidate_caches()

    def read_url(self, url: str, name: str) -> bytes:
        buffer = self.download(url)
        if not buffer:
            raise ImportError(
                f"{name} could not be downloaded. Check the network, and run the cell again."
            )
        return bytes(buffer.to_bytes())


def start_kernel(lock_json: str, loaded_packages: Any, download: Callable[[str], Any]) -> None:
    """Install the finder and the course, and import the kernel."""
    startup_archive = zipfile.Path(Path(__file__).parent)
    index = json.loads((startup_archive / "index.json").read_text(encoding="utf-8"))
    finder = DownloadingFinder(index, json.loads(lock_json)["packages"], loaded_packages, download)
    sys.meta_path.insert(0, finder)
    finder.install_package("lsq-helpers")
    # Imported before the kernel mounts the browser's storage, where each lookup is a request.
    for name in ("pyodide_kernel", "piplite", "numpy", "anywidget"):
        importlib.import_module(name)
    # Completion from live objects needs no Jedi, which would be 1.7 MB more.
    sys.modules["pyodide_kernel"].ipython_shell.Completer.use_jedi = False
