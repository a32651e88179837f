"""The native engine. It is optional: without a compiler, the Python engine does the work."""

import os
import sys
import sysconfig
from glob import glob

import pybind11
from setuptools import Extension, setup

# The first macOS whose C++ library has std::to_chars for integers. All else in the engine is older.
OLDEST_MACOS = "10.15"


def version_numbers(version: str) -> list[int]:
    """Return the numbers of a version, so that "10.9" sorts before "10.15"."""
    return [int(number) for number in version.split(".")]


def raise_macos_target() -> None:
    """Build for OLDEST_MACOS, unless the user or Python already asks for a later macOS.

    By default an extension is built for the same macOS as Python was, which may be 10.9.
    """
    variable = "MACOSX_DEPLOYMENT_TARGET"
    target = os.environ.get(variable) or sysconfig.get_config_var(variable) or OLDEST_MACOS
    os.environ[variable] = max(str(target), OLDEST_MACOS, key=version_numbers)


if sys.platform == "darwin":
    raise_macos_target()

native = Extension(
    "subword_tools.engine._native",
    sources=["subword_tools/engine/native/bindings/bindings.cpp"],
    depends=sorted(glob("subword_tools/engine/native/*/*.h")),
    include_dirs=[pybind11.get_include()],
    extra_compile_args=["-std=c++17", "-O3", "-g0", "-DNDEBUG", "-fvisibility=hidden"],
    language="c++",
    optional=True,
)

setup(ext_modules=[native])
