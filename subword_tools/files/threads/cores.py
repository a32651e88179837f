"""How many cores this process may use."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from subword_tools.files import system

_MEMBERSHIP = "/proc/self/cgroup"
_GROUPS = "/sys/fs/cgroup"
# The files that hold the CPU time allowed and its period, in versions 2 and 1 of control groups.
_QUOTA_FILES = (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"])


def usable_cores() -> int:
    """Return how many cores this process may run on, within any quota of CPU time."""
    return min([system.cores_allowed(), *_quotas()])


@cache
def _quotas() -> list[int]:
    """Return the number of cores that each control group with a quota allows.

    A container sees all of its machine's cores, even when it may use only a few.
    """
    quotas = []
    for folder in _control_groups():
        for names in _QUOTA_FILES:
            with suppress(OSError, ValueError):  # no such file, or the time is `max`
                numbers = " ".join(_read(f"{folder}/{name}") for name in names)
                time, period = map(int, numbers.split())
                if time > 0:
                    quotas.append(math.ceil(time / period))
    return quotas


def _control_groups() -> Iterator[str]:
    """Yield the folders of this process's groups, and of all the groups that contain them."""
    with suppress(OSError, ValueError):
        for line in _read(_MEMBERSHIP).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                parts = path.rstrip("/").split("/")
                for mount in _mount_names(controllers):
                    for depth in range(len(parts)):
                        yield f"{_GROUPS}/{mount}{'/'.join(parts[: depth + 1])}"


def _mount_names(controllers: str) -> set[str]:
    """Return the names that the folder of these controllers may have.

    Version 2 lists no controllers, and has no such folder. Version 1 may list `cpuacct,cpu` for a
    folder that is called `cpu,cpuacct`, or just `cpu`.
    """
    if not controllers:
        return {""}
    return {controllers, ",".join(sorted(controllers.split(","))), "cpu"}


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()
