"""The hot loops, which exist twice: `python/` defines them and `native/` makes them fast.

`kernels` is whichever module is in use. `marks.py` has the marker bytes that both understand.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from subword_tools.errors import BpeError, warn
from subword_tools.forks import importing

if TYPE_CHECKING:
    from subword_tools.engine import python as kernels

_MODULES = {"native": "subword_tools.engine._native", "python": "subword_tools.engine.python"}


@cache
def name() -> str:
    """Return the name of the engine in use, `native` or `python`. It is chosen once a process."""
    wanted = os.environ.get("SUBWORD_TOOLS_ENGINE")
    if wanted and wanted not in _MODULES:
        raise BpeError(f"SUBWORD_TOOLS_ENGINE: {wanted!r} is no engine; use native or python")
    if wanted == "python":
        return "python"
    # Fall back only if the native module is absent. If it fails to load, the user should see why.
    if find_spec(_MODULES["native"]):
        return "native"
    problem = "the native engine was not built; reinstall with a C++17 compiler"
    if wanted:
        raise BpeError(f"SUBWORD_TOOLS_ENGINE: {problem}")
    warn(f"using the slower Python engine, as {problem}, or set SUBWORD_TOOLS_ENGINE=python")
    return "python"


class _Kernels:
    """Stands for the chosen engine's module, which loads on first use."""

    def __getattr__(self, attribute: str) -> Any:
        """Fetch a function or class from the engine, and keep it for the next use."""
        with importing():
            value = getattr(import_module(_MODULES[name()]), attribute)
        setattr(self, attribute, value)
        return value


if not TYPE_CHECKING:
    kernels = _Kernels()

__all__ = ["kernels", "name"]
