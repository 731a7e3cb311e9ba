"""The Python that the site runs: Pyodide, the kernel's packages and the course's libraries."""

import hashlib
import json
import shutil
import sys
import warnings
from importlib import metadata
from pathlib import Path
from typing import Any

from .archives import compute_short_hash
from .distribution import build_browser_wheel
from .module_archives import build_module_archives
from .npm import fetch_npm_package
from .pyodide import Lock, download_wheels, normalize_name, read_lock, resolve_dependencies
from .sources import SITE_SOURCE_DIRECTORY

RUNTIME_FILE_NAMES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]

# Import name -> package. These come from Pyodide's distribution, on first import.
PYODIDE_LIBRARIES = {
    "numpy": "numpy",
    "matplotlib": "matplotlib",
    "mpl_toolkits": "matplotlib",
    "PIL": "pillow",
    "pandas": "pandas",
    "scipy": "scipy",
    "bs4": "beautifulsoup4",
    "jinja2": "jinja2",
    "markupsafe": "markupsafe",
}
# Pyodide's distribution lacks these, so the site serves them, at the versions installed here.
SITE_LIBRARIES = {
    "openpyxl": ("openpyxl", ["et-xmlfile"]),
    "et_xmlfile": ("et-xmlfile", []),
    "markdown_it": ("markdown-it-py", ["mdurl"]),
    "mdurl": ("mdurl", []),
    "latex2mathml": ("latex2mathml", []),
}
# Pure Python, at the versions in Pyodide's lock file. module_archives.py repacks them.
COMPILED_PACKAGES = ["ipython", "micropip", "packaging", "sympy", "typing-extensions"]
# Each must match its JupyterLab extension, which is copied from this environment.
WIDGET_PACKAGES = ["ipywidgets", "anywidget", "psygnal", "comm"]

NUMPY_WHEEL_BYTES = 3_000_000  # an estimate, for the progress bar only


def build_runtime(
    output_directory: Path, work_directory: Path, pyodide_directory: Path | None
) -> dict[str, Any]:
    """Write the kernel's files, and return the settings that runtime.js needs to load them."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

    output_directory.mkdir(parents=True)
    shutil.copy(SITE_SOURCE_DIRECTORY / "runtime.js", output_directory)
    if pyodide_directory is None:
        pyodide_directory = fetch_npm_package(f"pyodide@{PYODIDE_VERSION}", work_directory)
        lock = read_lock(pyodide_directory)
        settings: dict[str, Any] = {"distribution": f"{PYODIDE_CDN_URL}/", "moduleSuffix": "mjs"}
    else:
        lock = read_lock(pyodide_directory)
        bundle_path = bundle_pyodide(pyodide_directory, lock, output_directory)
        settings = {"distribution": f"{bundle_path.name}/", "moduleSuffix": "js"}

    compiled_names = resolve_dependencies(lock, COMPILED_PACKAGES)
    library_names = [name for name, _ in SITE_LIBRARIES.values()]
    versions = {name: lock["packages"][name]["version"] for name in compiled_names}
    versions |= {name: metadata.version(name) for name in WIDGET_PACKAGES + library_names}
    requirements = [f"{name}=={version}" for name, version in versions.items()]
    wheel_paths = download_wheels(requirements, lock, work_directory / "wheels")

    course_wheel_path = build_browser_wheel(work_directory)
    packages = {
        "lsq-helpers": publish_wheel(course_wheel_path, "lsq_helpers", [], output_directory)
    }
    for import_name, (name, dependencies) in SITE_LIBRARIES.items():
        wheel_path = wheel_paths.pop(name)
        packages[name] = publish_wheel(wheel_path, import_name, dependencies, output_directory)

    site_libraries = {import_name: name for import_name, (name, _) in SITE_LIBRARIES.items()}
    archive_paths = build_module_archives(
        [*wheel_paths.values(), *find_kernel_wheels()],
        PYODIDE_LIBRARIES | site_libraries,
        pyodide_directory,
        work_directory / "startup",
        output_directory,
    )
    startup_path, kernel_path = archive_paths["startup"], archive_paths["kernel"]
    wasm_path = pyodide_directory / "pyodide.asm.wasm"
    startup_files = [startup_path, kernel_path, course_wheel_path, wasm_path]
    distribution_names = [
        wasm_path.name,
        f"pyodide.asm.{settings['moduleSuffix']}",
        lock["packages"]["numpy"]["file_name"],
    ]
    distribution_urls = [settings["distribution"] + name for name in distribution_names]
    course_wheel_url = packages["lsq-helpers"]["file_name"]
    return settings | {
        "prefetchUrls": [startup_path.name, *distribution_urls, kernel_path.name, course_wheel_url],
        "packages": packages,
        "startupArchive": startup_path.name,
        "kernelArchive": kernel_path.name,
        "startupPackages": sorted(wheel_paths),
        "startupBytes": NUMPY_WHEEL_BYTES + sum(path.stat().st_size for path in startup_files),
    }


def bundle_pyodide(pyodide_directory: Path, lock: Lock, output_directory: Path) -> Path:
    """Copy the runtime and the course's libraries, with a lock file that lists only those."""
    packages: dict[str, Any] = {}
    missing_names = []
    for library in sorted(set(PYODIDE_LIBRARIES.values())):
        names = resolve_dependencies(lock, [library])
        entries = {name: lock["packages"][name] for name in names}
        if all((pyodide_directory / entry["file_name"]).is_file() for entry in entries.values()):
            packages |= entries
        else:
            missing_names.append(library)
    if "numpy" in missing_names:
        raise ValueError(
            f"--pyodide {pyodide_directory} has no NumPy wheel. Give the directory of the full "
            "distribution, pyodide-VERSION.tar.bz2, not that of pyodide-core or of npm's package."
        )
    if missing_names:
        warnings.warn(
            f"--pyodide {pyodide_directory} lacks {', '.join(missing_names)}. "
            "Cells that need them will fail on the site.",
            stacklevel=2,
        )

    lock_json = json.dumps({"info": lock["info"], "packages": packages})
    bundle_path = output_directory / f"pyodide-{compute_short_hash(lock_json.encode())}"
    bundle_path.mkdir()
    (bundle_path / "pyodide-lock.json").write_text(lock_json, encoding="utf-8")
    for name in [*RUNTIME_FILE_NAMES, *(entry["file_name"] for entry in packages.values())]:
        # Browsers refuse a module without a JavaScript media type, which some hosts omit for .mjs.
        shutil.copyfile(pyodide_directory / name, bundle_path / name.replace(".mjs", ".js"))
    return bundle_path


def publish_wheel(
    wheel_path: Path, import_name: str, dependencies: list[str], output_directory: Path
) -> dict[str, Any]:
    """Copy a wheel into the site, and return its entry for Pyodide's lock file."""
    content = wheel_path.read_bytes()
    file_name = f"{compute_short_hash(content)}/{wheel_path.name}"
    (output_directory / file_name).parent.mkdir()
    (output_directory / file_name).write_bytes(content)
    name, version, *_ = wheel_path.name.split("-")
    return {
        "name": normalize_name(name),
        "version": version,
        "file_name": file_name,
        "sha256": hashlib.sha256(content).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [import_name],
        "depends": dependencies,
    }


def find_extension_directory(name: str) -> Path:
    """Return the directory of the installed JupyterLab extension `name`."""
    from jupyter_core.paths import jupyter_path

    for parent in [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]:
        if Path(parent, name, "package.json").is_file():
            return Path(parent, name)
    raise FileNotFoundError(f'The extension {name} is not installed. Run: pip install ".[book]"')


def find_kernel_wheels() -> list[Path]:
    """Return the wheels that jupyterlite-pyodide-kernel ships, but for an obsolete mock."""
    directory = find_extension_directory("@jupyterlite/pyodide-kernel-extension") / "static/pypi"
    return [path for path in directory.glob("*.whl") if "widgetsnbextension-3" not in path.name]
