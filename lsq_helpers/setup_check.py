"""The set-up check of lesson 0: diagnose the installation and the browser, and print remedies."""

import sys
from collections.abc import Iterator
from importlib import import_module, metadata

from IPython.display import display

IMPORTED_LIBRARIES = {"anywidget", "ipywidgets", "matplotlib", "numpy", "pandas", "scipy", "sympy"}

LIBRARIES_READY = "✓ Python has the course and all its libraries."
NOT_INSTALLED = (
    "✗ The course's files are here, but it is not installed.\n"
    "  Stop Jupyter, and run `python start.py` in the course's directory."
)
INSTALL_INSTRUCTIONS = (
    "Run each such line in a new cell. Then save, stop Jupyter and start it again."
)
FIGURES_READY = "✓ Live figures work in this browser."
FIGURES_NOT_RESPONDING = (
    "○ Live figures: no answer from the browser yet.\n"
    "  If this line stays after you run the cell, reload the page and run it again.\n"
    "  If it still stays, stop Jupyter and start it with `python start.py` or `lsq start`."
)

# A browser runs this module only if it can show widgets. It renders nothing.
PROBE_MODULE = "export default { initialize({ model }) { model.send({}) } }"


def report() -> None:
    """Check the libraries and then, if they are all usable, the browser.

    Examples
    --------
    >>> report()
    ✓ Python has the course and all its libraries.
    ...
    """
    # JupyterLite downloads each library on its first import, so none can be missing.
    problems = [] if sys.platform == "emscripten" else find_installation_problems()
    if problems:
        print(*problems, sep="\n")
    else:
        print(LIBRARIES_READY)
        probe_browser()


def find_installation_problems() -> list[str]:
    """Return the lines to print for a faulty installation, or an empty list."""
    try:
        requirements = metadata.requires("lsq-helpers") or []
    except metadata.PackageNotFoundError:
        return [NOT_INSTALLED]
    problems = list(find_library_problems(requirements))
    return [*problems, INSTALL_INSTRUCTIONS] if problems else []


def find_library_problems(requirements: list[str]) -> Iterator[str]:
    """Yield a cause and a remedy for each library that is missing, outdated or not importable."""
    from packaging.requirements import Requirement

    for requirement in map(Requirement, requirements):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        name, specifier = requirement.name, requirement.specifier
        remedy = f'\n    %pip install "{name}{specifier}"'
        try:
            version = metadata.version(name)
            if not specifier.contains(version, prereleases=True):
                yield f"✗ {name} is version {version}, and the course needs {specifier}.{remedy}"
            elif name in IMPORTED_LIBRARIES:
                import_module(name)
        except metadata.PackageNotFoundError:
            yield f"✗ {name} is missing.{remedy}"
        except Exception as error:  # a corrupt library can raise any exception
            yield f"✗ {name} is installed but will not load: {error}{remedy} --force-reinstall"


def probe_browser() -> None:
    """Display FIGURES_NOT_RESPONDING, and replace it when a widget in the browser replies."""
    from anywidget import AnyWidget

    class Probe(AnyWidget):
        _esm = PROBE_MODULE

    handle = display({"text/plain": FIGURES_NOT_RESPONDING}, raw=True, display_id=True)
    Probe().on_msg(lambda *_: handle.update({"text/plain": FIGURES_READY}, raw=True))
