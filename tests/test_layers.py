"""The import rules of docs/architecture.md."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
LAYERS = [
    "numerics",
    "formatting",
    "core",
    "figures exercises tables data sums jupyter setup_check",
    "lessons",
    "publishing classroom study lab_report",
    "cli __main__ __init__",
]
LAYER_INDEX = {name: index for index, names in enumerate(LAYERS) for name in names.split()}
# Fit.plot() is documented, and imports inside the function.
LAZY_UPWARD_IMPORTS = {("core", "figures")}


def find_imports(path):
    """Yield (absolute dotted name, whether it is imported at module level)."""
    tree = ast.parse(path.read_bytes())
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node in tree.body) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{module}.{alias.name}", node in tree.body) for alias in node.names)


def test_no_module_imports_from_higher_layer():
    violations = []
    for path in (ROOT / "lsq_helpers").rglob("*.py"):
        importer = path.relative_to(ROOT).parts[1].removesuffix(".py")
        for name, is_eager in find_imports(path):
            package, _, remainder = name.partition(".")
            if package != "lsq_helpers":
                continue
            imported = remainder.partition(".")[0]
            if imported not in LAYER_INDEX:  # the flat API, such as lsq.fit_line
                imported = "core"
            is_allowed = (importer, imported) in LAZY_UPWARD_IMPORTS and not is_eager
            if LAYER_INDEX[imported] > LAYER_INDEX[importer] and not is_allowed:
                violations.append(f"{path.relative_to(ROOT)} imports {name}")
    assert violations == []


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = sum(project["optional-dependencies"].values(), project["dependencies"])
    declared = {canonicalize_name(Requirement(text).name) for text in requirements}
    directories = {"lsq_helpers", "benchmarks", "tests", "tools"}
    imported = {
        name.partition(".")[0]
        for directory in directories
        for path in (ROOT / directory).rglob("*.py")
        for name, _ in find_imports(path)
    }
    distributions = packages_distributions()
    undeclared = {
        module
        for module in imported - directories - sys.stdlib_module_names
        if module in distributions  # the rest exist only in the browser, or are optional rivals
        and declared.isdisjoint(map(canonicalize_name, distributions[module]))
    }
    assert undeclared == set()
