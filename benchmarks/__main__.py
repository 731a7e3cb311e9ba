"""Print the table of docs/performance.md. `python -m benchmarks.NAME` prints one part of it."""

import argparse
import pkgutil
from importlib import import_module
from itertools import chain

import benchmarks
from benchmarks.comparison import print_comparisons


def list_benchmark_names() -> list[str]:
    module_names = {module.name for module in pkgutil.iter_modules(benchmarks.__path__)}
    return sorted(module_names - {"__main__", "comparison"})


def main() -> None:
    all_names = list_benchmark_names()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", choices=all_names, help="default: all")
    names = parser.parse_args().names or all_names
    modules = (import_module(f"benchmarks.{name}") for name in names)
    print_comparisons(chain.from_iterable(module.run_benchmark() for module in modules))


if __name__ == "__main__":
    main()
