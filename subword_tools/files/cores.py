"""How many cores this process may use."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from subword_tools.files import system

_MEMBERSHIP, _GROUPS = "/proc/self/cgroup", "/sys/fs/cgroup"


def usable_cores() -> int:
    return min([system.cores_allowed(), *_quotas()])


@cache
def _quotas() -> list[int]:
    """A container sees all of its machine's cores, but its control groups may allow it fewer."""
    quotas = []
    for folder in _control_groups():
        for names in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:  # versions 2 and 1
            with suppress(OSError, ValueError):  # no such file, or `max`
                time, period = (int(n) for name in names for n in _read(f"{folder}/{name}").split())
                quotas += [math.ceil(time / period)] if time > 0 else []
    return quotas


def _control_groups() -> Iterator[str]:
    """The folders of this process's groups, and of all the groups that contain them."""
    with suppress(OSError, ValueError):
        for line in _read(_MEMBERSHIP).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                parts = path.rstrip("/").split("/")
                for depth in range(len(parts)):
                    yield f"{_GROUPS}/{controllers}{'/'.join(parts[: depth + 1])}"


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()
