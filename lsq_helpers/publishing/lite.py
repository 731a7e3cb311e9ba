"""The JupyterLite application of the site."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from .runtime import build_runtime, find_extension_directory
from .site_notebooks import METADATA_KEY, Json
from .sources import PACKAGE_DIRECTORY, SITE_SOURCE_DIRECTORY

COURSE_EXTENSION_DIRECTORY = PACKAGE_DIRECTORY / "jupyter" / "labextensions" / "lsq-helpers"
ICON_PATH = Path(__file__).with_name("book_source") / "static" / "icon.svg"
EXTENSION_NAMES = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "@deathbeds/jupyterlab-fonts",  # jupyterlab-slideshow requires it
    "anywidget",
    "jupyterlab-slideshow",
]
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
# The kernel installs these one after another, unless it is told that they are loaded.
PRELOADED_PACKAGES = [
    "micropip",
    "piplite",
    "ipykernel",
    "comm",
    "pyodide-kernel",
    "jedi",
    "ipython",
]
SETTINGS_OVERRIDES = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2}}


def build_lite(
    output_directory: Path,
    work_directory: Path,
    notebooks: dict[str, Json],
    book_pages: dict[str, str],
    pyodide_directory: Path | None,
) -> None:
    """Write JupyterLite with `notebooks` by file name. `book_pages` has each lesson's page."""
    runtime_directory = work_directory / "python"
    runtime_settings = build_runtime(runtime_directory, work_directory, pyodide_directory)

    source_directory = work_directory / "lite"
    (source_directory / "files").mkdir(parents=True)
    for name, notebook in notebooks.items():
        write_json(notebook, source_directory / "files" / name)
    checksums = {
        name: notebook["metadata"][METADATA_KEY]["checksum"] for name, notebook in notebooks.items()
    }
    configuration = {
        "faviconUrl": "./icon.svg",
        "exposeAppInBrowser": True,
        "lsqSite": {"checksums": checksums, "bookPages": book_pages},
        # A restored layout would start a kernel for every notebook that was ever opened.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "disabledExtensions": ["@jupyterlab/notebook-extension:cell-executor"],
        "settingsOverrides": SETTINGS_OVERRIDES,
        "litePluginSettings": {
            KERNEL_PLUGIN: {
                "pyodideUrl": "./python/runtime.js",
                "disablePyPIFallback": pyodide_directory is not None,
                "loadPyodideOptions": {"packages": PRELOADED_PACKAGES, "course": runtime_settings},
            }
        },
    }
    extension_directories = [*map(find_extension_directory, EXTENSION_NAMES)]
    extension_directories.append(COURSE_EXTENSION_DIRECTORY)
    run_jupyterlite(source_directory, output_directory, configuration, extension_directories)
    shutil.move(runtime_directory, output_directory / "python")
    # JupyterLite's own icon is 300 kB.
    shutil.copy(ICON_PATH, output_directory)
    insert_loading_message(
        output_directory / "lab" / "index.html", book_pages, runtime_settings["prefetchUrls"]
    )


def write_json(value: Json, path: Path) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")


def run_jupyterlite(
    source_directory: Path,
    output_directory: Path,
    configuration: dict[str, Any],
    extension_directories: list[Path],
) -> None:
    """Run `jupyter lite build` with only the given extensions, whatever else is installed."""
    write_json(
        {"jupyter-lite-schema-version": 0, "jupyter-config-data": configuration},
        source_directory / "jupyter-lite.json",
    )
    options = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(str, extension_directories)),
        "output_dir": str(output_directory),
    }
    write_json({"LiteBuildConfig": options}, source_directory / "jupyter_lite_config.json")
    result = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=source_directory,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode != 0:
        raise OSError(f"JupyterLite was not built:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")


def insert_loading_message(
    page_path: Path, book_pages: dict[str, str], prefetch_urls: list[str]
) -> None:
    environment = Environment(loader=FileSystemLoader(SITE_SOURCE_DIRECTORY), autoescape=True)
    message = environment.get_template("loading.html").render(
        book_pages=book_pages, prefetch_urls=prefetch_urls
    )
    page = page_path.read_text(encoding="utf-8")
    page = page.replace("<html>", '<html lang="en">').replace("</body>", f"{message}</body>")
    page_path.write_text(page, encoding="utf-8")
