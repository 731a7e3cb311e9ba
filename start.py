"""Set the course up in a private environment beside this file, and run it.

python start.py               open the lessons
python start.py test          run the tests
python start.py COMMAND ...   run `lsq COMMAND ...`
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 15):  # noqa: UP036 (an older Python must reach this message)
    sys.exit(
        f"The course needs Python 3.15 or newer, and this is Python {sys.version.split()[0]}.\n"
        "Install a newer one from https://www.python.org/downloads/ and run this file with it."
    )

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".lsq-env"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = "constraints.txt"  # relative to ROOT: uv splits this option's value at spaces
LOG = ROOT / "install.log"
LOG_TAIL_LINE_COUNT = 12

# Lists the installed targets. It is absent during an install, so an interruption is detected.
MANIFEST = ENVIRONMENT / "installed.txt"
VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 15))"


def run_logged(*command: str | Path) -> bool:
    """Run `command` with its output appended to LOG, and return whether it succeeded."""
    with LOG.open("ab") as log:
        return subprocess.call(command, cwd=ROOT, stdout=log, stderr=log) == 0


def can_run(source: str) -> bool:
    """Return whether the environment's Python runs `source` without an error."""
    try:
        return subprocess.run([PYTHON, "-c", source], cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def describe_failure(summary: str, remedy: str) -> str:
    log_lines = LOG.read_text(encoding="utf-8", errors="replace").splitlines()
    tail = "\n".join(log_lines[-LOG_TAIL_LINE_COUNT:])
    return f"\n{tail}\n\n{summary} The full log is in {LOG}.\n{remedy}"


def install_packages(target: str) -> bool:
    """Install `target` at the versions in CONSTRAINTS, and return whether that succeeded."""
    print("  Fetching the installer, uv...", flush=True)
    pip_options = ["--disable-pip-version-check", "--constraint", CONSTRAINTS]
    if not run_logged(PYTHON, "-m", "pip", "install", *pip_options, "uv"):
        return False
    print("  Installing JupyterLab and the libraries...", flush=True)
    uv_options = ["--constraints", CONSTRAINTS, "--build-constraints", CONSTRAINTS]
    uv_options.append("--system-certs")  # as pip does; a campus proxy may have its own certificate
    return run_logged(PYTHON, "-m", "uv", "pip", "install", *uv_options, "--editable", target)


def install_course(target: str) -> None:
    """Install "." or ".[test]", unless a working environment has it already."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes()
    digest = hashlib.sha256(requirements).hexdigest()
    is_usable = MANIFEST.exists() and can_run(VERSION_CHECK)
    installed = MANIFEST.read_text(encoding="utf-8").splitlines() if is_usable else []
    required = [f"{digest} .", f"{digest} {target}"]
    if set(required) <= set(installed):
        return

    print(f"Installing the course in {ENVIRONMENT}. This is done once.", flush=True)
    LOG.write_bytes(b"")
    MANIFEST.unlink(missing_ok=True)
    if not is_usable:
        print("  Creating a Python environment...", flush=True)
        if not run_logged(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
            summary = "Python could not make an environment."
            sys.exit(describe_failure(summary, "See docs/troubleshooting.md."))
    if not install_packages(target):
        if is_usable and can_run("import jupyterlab"):
            MANIFEST.write_text("\n".join(installed), encoding="utf-8")
        remedy = "Check the internet connection and run this again, or see docs/troubleshooting.md."
        sys.exit(describe_failure("The install failed.", remedy))
    # The installer records the course's absolute path. A relative path survives a move.
    for path_file in ENVIRONMENT.rglob("*lsq_helpers.pth"):
        path_file.write_text(os.path.relpath(ROOT, path_file.parent), encoding="utf-8")
    MANIFEST.write_text("\n".join(required), encoding="utf-8")


def run_module(module: str, arguments: list[str]) -> int:
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])
    # Python skips a .pth file that macOS has flagged as hidden, so name the course's path too.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the child process handles Ctrl+C
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install_course(".[test]")
        os.chdir(ROOT)
        options = ["-n", "auto", "--maxprocesses=4", "--dist=loadfile"]
        return run_module("pytest", [*options, *arguments[1:]])
    install_course(".[book]" if arguments[:1] == ["build-site"] else ".")
    return run_module("lsq_helpers", arguments or ["start"])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again when you are ready.")
    except PermissionError as error:
        sys.exit(f"{error}. Move the course to a directory that you can write to.")
