"""The site's import hook, on CPython, with wheels in memory."""

import hashlib
import importlib
import site
import sys
from types import SimpleNamespace

import pytest

from lsq_helpers.exercises import execution
from lsq_helpers.publishing.archives import pack_zip
from lsq_helpers.publishing.sources import SITE_SOURCE_DIRECTORY

WHEELS = {
    "example-library": pack_zip({"example_library.py": b"from example_dependency import VALUE"}),
    "example-dependency": pack_zip({"example_dependency.py": b"VALUE = 7"}),
}


@pytest.fixture
def install_finder(monkeypatch, tmp_path):
    """Return a function that installs the hook, with `on_download` called at each download."""
    monkeypatch.syspath_prepend(SITE_SOURCE_DIRECTORY)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(tmp_path)])
    hook = importlib.import_module("lsq_import_hook")
    packages = {
        name: {"name": name, "file_name": name, "sha256": hashlib.sha256(wheel).hexdigest()}
        for name, wheel in WHEELS.items()
    }
    packages["example-library"]["depends"] = ["Example_Dependency"]
    packages["example-dependency"]["depends"] = []

    def install(on_download):
        def download(url):
            on_download(url)
            return SimpleNamespace(to_bytes=lambda: WHEELS[url])

        index = {"archives": {}, "libraries": {"example_library": "example-library"}}
        finder = hook.DownloadingFinder(index, packages, SimpleNamespace(), download)
        monkeypatch.setattr(sys, "meta_path", [finder, *sys.meta_path])

    yield install
    for name in ("lsq_import_hook", "example_library", "example_dependency"):
        sys.modules.pop(name, None)


def import_value():
    return importlib.import_module("example_library").VALUE


def test_library_is_installed_after_its_dependencies(install_finder):
    urls = []
    install_finder(urls.append)
    assert import_value() == 7
    assert urls == ["example-dependency", "example-library"]


def test_download_does_not_count_towards_answer_timeout(install_finder, monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(execution, "time", SimpleNamespace(monotonic=lambda: clock.seconds))

    def download_slowly(url):
        clock.seconds += 10 * execution.TIMEOUT_SECONDS

    install_finder(download_slowly)
    assert execution.call_with_timeout(import_value) == 7
