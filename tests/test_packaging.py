"""Every way to install the course gives the same course."""

import os
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.build import build_editable, build_sdist, build_wheel

from lessons_lib.start.copies import course_files

ROOT = Path(__file__).resolve().parents[1]
# conda-forge's "matplotlib" would bring Qt with it.
CONDA_NAMES = {"matplotlib-base": "matplotlib"}


@pytest.mark.parametrize("file", ["environment.yml", "binder/environment.yml"])
def test_conda_packages_match_pyproject(file):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))
    packages = {line for line in environment["dependencies"] if isinstance(line, str)}
    for conda_name, name in CONDA_NAMES.items():
        packages = {line.replace(conda_name, name) for line in packages}
    (for_pip,) = (line["pip"] for line in environment["dependencies"] if isinstance(line, dict))
    # repo2docker ignores a Python version given as a bound.
    expected = [*project["dependencies"], "python=3.12", "pip"]
    assert sorted([*packages, *set(for_pip) - {"-e ."}]) == sorted(expected)
    assert environment["channels"] == ["conda-forge", "nodefaults"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An unpacked wheel. It is built from the sdist, so what it has, both have."""
    work = tmp_path_factory.mktemp("build")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        sdist = build_sdist(str(work))
        with tarfile.open(work / sdist) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(work)
        patch.chdir(work / sdist.removesuffix(".tar.gz"))
        with zipfile.ZipFile(work / build_wheel(str(work))) as wheel:
            wheel.extractall(work / "site")
    return work / "site"


def test_the_wheel_carries_every_template_and_data_file(installed):
    lessons = [f"notebooks/{name}" for name in course_files(ROOT / "notebooks")]
    expected = {*course_files(ROOT / "lessons_lib"), *lessons}
    assert set(course_files(installed / "lessons_lib")) == expected


def test_an_installed_course_copies_its_own_lessons(installed, tmp_path):
    code = "from lessons_lib.cli import course_folder, main; main(['copy']); print(course_folder())"
    output = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        text=True,
    )
    assert output.splitlines()[-1] == str(installed / "lessons_lib/notebooks")
    assert "00_start_here.ipynb" in course_files(tmp_path / "my-lessons")


def test_an_editable_install_holds_no_copy_that_could_go_stale(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build_editable(str(tmp_path))) as wheel:
        (only_file,) = (name for name in wheel.namelist() if ".dist-info/" not in name)
        assert wheel.read(only_file).decode().strip() == str(ROOT)
