"""Runs in Pyodide while the site is built: compile the modules that every lesson imports.

Reads /build/packages and /build/modules.txt, and writes .pyc files in /build/bytecode/GROUP.
"""

import importlib
import importlib.util
import marshal
import sys
from contextlib import suppress
from pathlib import Path

PACKAGES_DIRECTORY = "/build/packages"
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED_HASH_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

sys.path.append(PACKAGES_DIRECTORY)
importlib.import_module("lsq_import_hook")
importlib.import_module("encodings.cp437")  # for the names in a ZIP file
startup_modules = list(sys.modules.values())

for name in Path("/build/modules.txt").read_text(encoding="utf-8").split():
    # The list has standard modules that Pyodide omits, such as multiprocessing's.
    with suppress(*[ImportError] if name.split(".")[0] in sys.stdlib_module_names else []):
        importlib.import_module(name)

# These operations import further modules on first use.
shell = sys.modules["pyodide_kernel"].ipython_shell
shell.run_cell("[1]")
shell.run_cell("1 / 0")
shell.run_cell("import ast; ast.unparse(ast.parse('1'))")
# SymPy imports parts of itself on first use.
shell.run_cell(
    """
from sympy import IndexedBase, Matrix, Sum, lambdify, simplify, solve, symbols
a, n = symbols("a n")
lambdify(a, solve(a * n - 1, n))
simplify(Matrix([Sum(IndexedBase("x")[n] * a, (n, 1, 2)).diff(a).doit() / (a + 1)]))
"""
).raise_error()

for module in list(sys.modules.values()):
    source_path = getattr(module, "__file__", None) or ""
    loader = getattr(module, "__loader__", None)
    if source_path.endswith(".py") and loader is not None and hasattr(loader, "get_data"):
        relative_path = source_path.removeprefix(PACKAGES_DIRECTORY).removeprefix(STANDARD_LIBRARY)
        source = loader.get_data(source_path)
        code = compile(source, STANDARD_LIBRARY + relative_path, "exec", dont_inherit=True)
        group = "sympy" if relative_path.startswith(("/sympy/", "/mpmath/")) else "kernel"
        if module in startup_modules:
            group = "startup"
        bytecode_path = Path(f"/build/bytecode/{group}{relative_path}c")
        bytecode_path.parent.mkdir(parents=True, exist_ok=True)
        bytecode_path.write_bytes(UNCHECKED_HASH_HEADER + marshal.dumps(code))
