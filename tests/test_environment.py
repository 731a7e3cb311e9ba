import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


def test_conda_environment_installs_project_on_required_python():
    python_version = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    dependencies = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert dependencies == [f"python={python_version}", "pip", {"pip": ["--editable ."]}]


def test_constraints_pin_every_declared_requirement():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pinned_versions = {}
    for pin in map(Requirement, lines):
        (specifier,) = pin.specifier
        assert (specifier.operator, pin.url) == ("==", None)
        pinned_versions[canonicalize_name(pin.name)] = specifier.version
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = sum(project["optional-dependencies"].values(), project["dependencies"])
    for requirement in map(Requirement, requirements):
        if requirement.name != project["name"]:
            assert pinned_versions[canonicalize_name(requirement.name)] in requirement.specifier
