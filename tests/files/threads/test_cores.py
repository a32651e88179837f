"""How many cores a process may use."""

from pathlib import Path

import pytest

from subword_tools.files.threads import cores

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/\n", {"cpu.max": "250000 100000\n"}, 3),
        ("0::/a/b\n", {"a/cpu.max": "400000 100000\n", "a/b/cpu.max": "max 100000\n"}, 4),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 64),
        (
            "3:cpu,cpuacct:/docker/1\n2:memory:/\n",
            {
                "cpu,cpuacct/cpu.cfs_quota_us": "50000\n",
                "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
            },
            1,
        ),
        *[
            (
                "3:cpuacct,cpu:/job\n",
                {
                    f"{mount}/job/cpu.cfs_quota_us": "200000\n",
                    f"{mount}/job/cpu.cfs_period_us": "100000\n",
                },
                2,
            )
            for mount in ("cpu,cpuacct", "cpuacct,cpu", "cpu")
        ],
        ("3:cpu:/\n", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_a_containers_quota_limits_the_cores(membership, files, expected, folder, monkeypatch):
    for name, content in {"membership": membership, **files}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    monkeypatch.setattr(cores, "_MEMBERSHIP", "membership")
    monkeypatch.setattr(cores, "_GROUPS", ".")
    monkeypatch.setattr(cores, "_quotas", cores._quotas.__wrapped__)
    monkeypatch.setattr(cores.system, "cores_allowed", lambda: 64)
    assert cores.usable_cores() == expected
