"""Write constraints.txt, the versions that `python start.py` installs. Needs uv."""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def pin_versions(upgrade: bool) -> None:
    """Resolve pyproject.toml for every platform. Existing pins are kept unless `upgrade` is set."""
    python_version = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--all-extras", "--universal", f"--python-version={python_version}"]
    command += ["--no-annotate", "--no-header", "--output-file=constraints.txt"]
    if upgrade:
        command.append("--upgrade")
    subprocess.run(command, cwd=ROOT, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take each library's latest release")
    pin_versions(parser.parse_args().upgrade)
