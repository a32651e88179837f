import compileall
import json
import os
import shlex
import subprocess
import sys
import sysconfig
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import CALLERS, CODES, PUBLIC, ROOT, SAMPLES, tiny_blocks, use_engine
from tiny_sizes import TINY_BLOCK

import subword_tools

# LONG_FUZZ=N runs every property on N fresh examples, in place of the quick seeded run.
examples = int(os.environ.get("LONG_FUZZ", 0))
settings.register_profile(
    "project",
    max_examples=examples or 50,
    derandomize=not examples,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")


def pytest_configure(config):
    """Compile the package once, for the thousands of commands that the tests start.

    Where Python is told to write no bytecode, each of them would compile it anew.
    """
    if not hasattr(config, "workerinput"):  # which marks a worker of pytest-xdist
        compileall.compile_dir(Path(subword_tools.__file__).parent, quiet=2)


def is_needless(item):
    """Return whether this is the Python engine's run of a test that needs only one engine."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return parameters.get("engine") == "python" and item.get_closest_marker("one_engine")


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if not is_needless(item)]
    for item in items if sys.platform == "win32" else []:
        if "shell" in item.fixturenames:
            item.add_marker(pytest.mark.skip("it needs a POSIX shell"))
        elif marker := item.get_closest_marker("posix"):
            item.add_marker(pytest.mark.skip(f"Windows has no {marker.args[0]}"))


@pytest.fixture(scope="session", autouse=True, params=["native", "python"])
def engine(request):
    """Run each test on both engines, unless it is marked `one_engine`.

    If the native engine was not built, its tests fail.
    """
    with use_engine(request.param):
        yield request.param


@pytest.fixture(autouse=True)
def block_size_of_properties(request, engine):
    """Give a property test tiny blocks on the Python engine, and real ones on the native engine.

    The code that makes blocks is the same for both, so two runs cover both sizes.
    """
    is_tiny = engine == "python" and request.node.get_closest_marker("hypothesis")
    with tiny_blocks(TINY_BLOCK) if is_tiny else nullcontext():
        yield


@pytest.fixture(params=[1, 70], ids=["a line a block", "some lines a block"])
def many_blocks(request, folder, monkeypatch):
    """Work in `folder`, where a short text is many blocks, on four threads."""
    monkeypatch.setattr("subword_tools.files.threads.workers.usable_cores", lambda: 4)
    with tiny_blocks(request.param):
        yield


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder but for the codes file C, with the commands on PATH."""
    (tmp_path / "C").write_bytes(CODES.encode())
    monkeypatch.chdir(tmp_path)
    commands = os.environ.get("BPE_COMMANDS")  # another build's, such as that for Windows
    for programs in filter(
        None, [Path(sys.executable).parent, sysconfig.get_path("scripts"), commands]
    ):
        monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("PUBLIC", str(PUBLIC))
    monkeypatch.setenv("SAMPLE", SAMPLES[0])
    return tmp_path


@pytest.fixture
def shell(folder):
    """Runs a bash script, checks its exit status, and gives its output as `.out` and `.err`."""

    def run(script, status=0):
        if "$PUBLIC" in script and not PUBLIC.exists():
            pytest.skip("other projects' published files are not here")
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
        )
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.err
        assert "command not found" not in done.err
        assert done.returncode in (status if isinstance(status, tuple) else [status]), done.err
        return done

    return run


@pytest.fixture
def call(shell):
    """Runs a function of call.py, with `path` first on PYTHONPATH, and gives its result."""

    def run(function, argument, path=""):
        if not (CALLERS / function.split("_")[0]).exists():
            pytest.skip("the toolkit is not installed; see .ci/install-callers")
        words = [sys.executable, ROOT / "tests" / "call.py", CALLERS, function, argument]
        return json.loads(shell(f"PYTHONPATH={path}:$PYTHONPATH {shlex.join(map(str, words))}").out)

    return run
