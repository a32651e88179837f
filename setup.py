"""The native engine. It is optional: without a compiler, the Python engine does the work."""

from glob import glob

import pybind11
from setuptools import Extension, setup

native = Extension(
    "subword_tools.engine._native",
    sources=["subword_tools/engine/native/bindings.cpp"],
    depends=sorted(glob("subword_tools/engine/native/*.h")),
    include_dirs=[pybind11.get_include()],
    extra_compile_args=["-std=c++17", "-O3", "-g0", "-DNDEBUG", "-fvisibility=hidden"],
    language="c++",
    optional=True,
)

setup(ext_modules=[native])
