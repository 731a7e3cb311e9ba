"""Where the files to publish are, in a clone and in an installed package."""

from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
SITE_SOURCE_DIRECTORY = PACKAGE_DIRECTORY / "publishing" / "site_source"

if (PACKAGE_DIRECTORY / "notebooks").is_dir():  # installed from a wheel
    NOTEBOOK_DIRECTORY = PACKAGE_DIRECTORY / "notebooks"
    PROJECT_DIRECTORY = PACKAGE_DIRECTORY / "publishing" / "project"
else:
    NOTEBOOK_DIRECTORY = PACKAGE_DIRECTORY.parent / "notebooks"
    PROJECT_DIRECTORY = PACKAGE_DIRECTORY.parent


def find_notebooks() -> list[Path]:
    """Return the students' notebooks. The problem sets are in a subdirectory, and are left out."""
    return sorted(NOTEBOOK_DIRECTORY.glob("*.ipynb"))
