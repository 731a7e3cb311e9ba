"""The standard library and the kernel's packages, repacked so that Python starts quickly.

Most of an import in a browser is spent compiling, so three archives are compiled here: "startup"
has what Pyodide and lsq_import_hook.py import, "kernel" what every lesson imports after them, and
"sympy" what `import sympy` needs. The remaining modules go in small archives of source. The hook
downloads and decompresses every archive but the first, which Pyodide must read as a plain ZIP file.
"""

import json
import shutil
import subprocess
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from .archives import compute_short_hash, pack_solid_zip, pack_zip, read_directory
from .distribution import find_standard_imports
from .sources import SITE_SOURCE_DIRECTORY

STARTUP_MODULES = ["pyodide_kernel", "piplite", "anywidget"]
# NumPy is not available during the build, so its imports cannot be traced.
NUMPY_STANDARD_IMPORTS = ["ctypes", "ctypes._layout", "numbers", "secrets"]


def build_module_archives(
    wheel_paths: Iterable[Path],
    libraries: dict[str, str],
    pyodide_directory: Path,
    work_directory: Path,
    output_directory: Path,
) -> dict[str, Path]:
    """Write the archives, and return their paths by group. "startup" replaces python_stdlib.zip.

    `libraries` has, by import name, the packages that the hook installs from the lock file.
    """
    package_directory = work_directory / "packages"
    for wheel_path in wheel_paths:
        with zipfile.ZipFile(wheel_path) as wheel:
            names = [name for name in wheel.namelist() if is_needed(name)]
            wheel.extractall(package_directory, names)
    shutil.copy(SITE_SOURCE_DIRECTORY / "lsq_import_hook.py", package_directory)

    groups: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, content in compile_modules(pyodide_directory, work_directory).items():
        group, _, name = path.partition("/")
        groups[group][name] = content
    bytecode_names = {name for files in groups.values() for name in files}
    with zipfile.ZipFile(pyodide_directory / "python_stdlib.zip") as archive:
        for name in filter(is_needed, archive.namelist()):
            if f"{name}c" not in bytecode_names:
                groups["stdlib"][name] = archive.read(name)
    for name, content in read_directory(package_directory).items():
        if f"{name}c" not in bytecode_names:
            groups[choose_group(name)][name] = content

    startup_files = groups.pop("startup")
    paths = {}
    for group, files in groups.items():
        # Level 19 saves 12% and takes 20 times as long, so only what everyone downloads gets it.
        content = pack_solid_zip(files, level=19 if group == "kernel" else 9)
        paths[group] = write_hashed_file(content, group, ".zip.zst", output_directory)
    module_names = {paths[group].name: list(map(get_module_name, groups[group])) for group in paths}
    index = {"archives": module_names, "libraries": libraries}
    startup_files["index.json"] = json.dumps(index).encode()
    startup_path = write_hashed_file(pack_zip(startup_files), "startup", ".zip", output_directory)
    return paths | {"startup": startup_path}


def is_needed(file_name: str) -> bool:
    if ".dist-info/" in file_name:
        return not file_name.endswith(("/", "RECORD"))
    return file_name.endswith(".py") and "/tests/" not in file_name


def choose_group(file_name: str) -> str:
    """Return the archive for a package's uncompiled file, such as "sympy.stats.source"."""
    if ".dist-info/" in file_name:
        return "startup"
    directory_names = PurePosixPath(file_name).parent.parts
    return ".".join([*directory_names[:2], "source"])


def get_module_name(file_name: str) -> str:
    return file_name.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def compile_modules(pyodide_directory: Path, work_directory: Path) -> dict[str, bytes]:
    """Start a kernel in Pyodide under Node.js, and return its bytecode by "GROUP/PATH"."""
    node = shutil.which("node")
    if node is None:
        raise FileNotFoundError("node is not on PATH, and the site needs it. Install Node.js.")
    names = [*STARTUP_MODULES, *NUMPY_STANDARD_IMPORTS, *find_standard_imports()]
    (work_directory / "modules.txt").write_text("\n".join(names), encoding="utf-8")
    script = SITE_SOURCE_DIRECTORY / "compile_startup.mjs"
    command = [node, str(script), str(pyodide_directory.resolve()), str(work_directory)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise OSError(f"Pyodide did not start under Node.js:\n{result.stderr[-2000:]}")
    return read_directory(work_directory / "bytecode")


def write_hashed_file(content: bytes, stem: str, suffix: str, output_directory: Path) -> Path:
    path = output_directory / f"{stem}-{compute_short_hash(content)}{suffix}"
    path.write_bytes(content)
    return path
