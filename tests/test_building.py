"""What a build asks of the compiler, and which dependencies the wheel check takes."""

import os
import runpy
import shutil
import sys
import sysconfig
from unittest.mock import Mock, patch
from zipfile import ZipFile

import pytest
from support import ROOT

pytestmark = pytest.mark.one_engine

TARGET = "MACOSX_DEPLOYMENT_TARGET"


@pytest.mark.parametrize(
    ("system", "of_python", "of_user", "expected"),
    [
        ("darwin", "10.9", None, "10.15"),
        ("darwin", "10.9", "", "10.15"),
        ("darwin", "10.9", "10.14", "10.15"),
        ("darwin", "10.9", "13.3", "13.3"),
        ("darwin", "11.0", None, "11.0"),
        ("darwin", 14, None, "14"),  # sysconfig may give a whole number as an int
        ("darwin", "14.0", "11.0", "11.0"),
        ("darwin", None, None, "10.15"),
        ("linux", None, None, None),
    ],
)
def test_a_build_asks_for_a_macos_that_can_run_the_engine(system, of_python, of_user, expected):
    environment = {} if of_user is None else {TARGET: of_user}
    targets_of_builds = []
    setuptools = Mock(setup=lambda **_: targets_of_builds.append(os.environ.get(TARGET)))
    with (
        patch.dict(sys.modules, setuptools=setuptools, pybind11=Mock()),
        patch.dict(os.environ, environment, clear=True),
        patch.object(sys, "platform", system),
        patch.object(sysconfig, "get_config_var", {TARGET: of_python}.get),
    ):
        runpy.run_path(str(ROOT / "setup.py"))
    assert targets_of_builds == [expected]


def write_wheel(folder, name, platform="any", requirements=()):
    """Write a wheel that holds nothing but its metadata, and return its path."""
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1"]
    metadata += [f"Requires-Dist: {requirement}" for requirement in requirements]
    path = folder / f"{name}-1-py3-none-{platform}.whl"
    with ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", "\n".join(metadata))
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0")
    return path


@pytest.mark.parametrize(
    ("version", "platform", "expected"),
    [
        ("3.10", "manylinux_2_17_x86_64", {"backport", "compiled"}),
        ("3.14", "manylinux_2_28_aarch64", {"compiled"}),
        ("3.14", "win_amd64", {"colors", "compiled"}),
    ],
)
def test_dependencies_are_chosen_for_the_target(
    shell, folder, monkeypatch, version, platform, expected
):
    if not (shutil.which("uv") and shutil.which("pip")):
        pytest.skip("it needs uv and pip")
    index = folder / "index"
    index.mkdir()
    for name in ["backport", "colors", "pip"]:
        write_wheel(index, name)
    for tag in ["manylinux2014_x86_64", "manylinux_2_27_aarch64", "win_amd64"]:
        write_wheel(index, "compiled", tag)
    requirements = [
        'backport; python_version < "3.14"',
        'colors; sys_platform == "win32"',
        "compiled",
    ]
    wheel = write_wheel(folder, "product", requirements=requirements)
    (folder / "uv.toml").write_text(f"no-index = true\nfind-links = ['{index}']")
    monkeypatch.setenv("UV_CONFIG_FILE", str(folder / "uv.toml"))
    monkeypatch.setenv("UV_NO_CACHE", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))

    shell(f"bash '{ROOT}/.ci/download-dependencies' {wheel.name} {version} {platform} chosen")

    chosen = {path.name.split("-")[0] for path in folder.glob("chosen/*.whl")}
    assert chosen == expected | {"pip", "product"}
