"""Several files in one command: on threads, and on a Dask cluster of separate processes."""

import gzip
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster
from support import ROOT

LINES = (ROOT / "data" / "sample.pl").read_bytes().splitlines(keepends=True)
SHARDS = [f"{number}.gz" for number in range(8)]


@pytest.fixture
def shards(folder):
    for number, name in enumerate(SHARDS):
        Path(name).write_bytes(gzip.compress(b"".join(LINES[number::8])))


@pytest.fixture(scope="module")
def client(engine):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **loopback) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", pytest.param("dask", marks=pytest.mark.one_engine)])
def where(request):
    """The option that says where a batch runs."""
    if request.param == "threads":
        return ""
    return f"--scheduler {request.getfixturevalue('client').scheduler.address}"


@pytest.fixture(scope="module")
def made_alone(engine):
    """The files that each command writes one at a time, kept for both places where a batch runs."""
    return {}


def wait_for(condition):
    while not condition():
        time.sleep(0.01)


def content_of(path):
    """Return a file's bytes, unpacked, since gzip does not always pack them the same way."""
    data = path.read_bytes()
    return gzip.decompress(data) if path.suffix == ".gz" else data


def files_in(folder):
    return {path.name: content_of(path) for path in Path(folder).iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "get-vocab --word-regex '\\w+'",
        "learn-bpe -s 50",
        "subword-tools stats -c C",
        "subword-tools sweep -c C",
    ],
)
def test_counting_files_equals_counting_their_text(command, where, shards, shell):
    assert shell(f"{command} -i *.gz {where}").out == shell(f"zcat *.gz | {command}").out


def test_learning_jointly(where, shards, shell):
    command = "learn-joint-bpe-and-vocab -s 30 -i 0.gz 1.gz --write-vocabulary a b"
    assert shell(f"{command} {where}; cat a b").out == shell(f"{command} --num 1; cat a b").out


def test_the_end_of_a_file_ends_a_word(shell):
    script = "printf ka > a; printf mi > b; get-vocab -i a b; subword-tools trace -m 0 -i a b"
    out = shell(script).out
    assert out.startswith("ka 1\nmi 1\n")
    assert out.endswith("k|a| |m|i\n")


@pytest.mark.parametrize(
    "command",
    [
        "apply-bpe -c C --dropout 0.3 --seed 1",
        "apply-bpe -c C --protect p --vocabulary p --byte-fallback --glossaries 'a.' --columns 1",
        "apply-bpe -c C --raw --protect p",
        "remove-bpe -s ,",
        "remove-bpe --raw",
        "subword-tools encode -c C --ids p --toolkit marian --dropout 0.3 --seed 1",
        "subword-tools encode -c C --ids p --toolkit joeynmt --format npy",
    ],
)
def test_each_file_is_as_if_it_were_alone(command, where, shards, shell, made_alone):
    shell(f"echo nie > p; {command} -i [012].gz --output-dir new/out {where}")
    if command not in made_alone:
        shell(f"mkdir alone; for f in [012].gz; do {command} -i $f -o alone/$f; done")
        made_alone[command] = files_in("alone")
    assert files_in("new/out") == made_alone[command]


def test_a_failed_file_is_named_and_the_others_finish(where, shell):
    done = shell(
        r"echo kas > a; printf 'a\n\xff' > b; echo toru > d;"
        f"apply-bpe -c C -s @ -i a b c d --output-dir out {where}",
        status=1,
    )
    bad_byte, missing, summary = done.err.splitlines()
    assert "b:2: byte 0xff" in bad_byte
    assert "c: No such file" in missing
    assert summary.startswith("2 of 4 files failed")
    assert files_in("out") == {"a": b"ka@ s\n", "d": b"toru\n"}


def test_counting_stops_at_a_failed_file(where, shell):
    done = shell(rf"printf 'a\n\xff' > b; learn-bpe -i C b -o codes {where}", status=1)
    assert "b:2: byte 0xff" in done.err
    assert not Path("codes").exists()


@pytest.mark.one_engine
def test_a_killed_batch_resumes(shards, shell):
    shell("apply-bpe -c C -i *.gz --output-dir whole; mv 7.gz kept; mkfifo 7.gz")
    command = ["apply-bpe", "-c", "C", "-i", *SHARDS, "--output-dir", "out", "--skip-existing"]
    with subprocess.Popen(command) as process, open("7.gz", "wb"):
        wait_for(Path("out/0.gz").exists)
        process.kill()
    assert "7.gz" not in files_in("out")
    assert any(name.endswith(".partial") for name in files_in("out"))
    shell(f"mv kept 7.gz; {' '.join(command)}")
    assert files_in("out") == files_in("whole")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-i C C", "--output-dir"),
        ("-i C --skip-existing", "--output-dir"),
        ("-i C --scheduler tcp://127.0.0.1:1", "--output-dir"),
        ("-i C --output-dir ''", "--output-dir"),
        ("-i C a/C --output-dir out", "both be written"),
        ("-i C --output-dir .", "is an input"),
        ("-i a/C --output-dir C", "is a file"),
        ("-i C --output-dir out -o x", "not both"),
        ("--output-dir out", "have names"),
        ("-i <(echo) --output-dir out", "have names"),
    ],
)
@pytest.mark.one_engine
def test_refusals_come_before_any_work(arguments, message, shell):
    assert message in shell(f"apply-bpe -c C {arguments}", status=2).err
    assert os.listdir() == ["C"]


@pytest.mark.one_engine
def test_a_cluster_cannot_read_a_pipe(shell):
    assert "workers can open" in shell("get-vocab --scheduler tcp://127.0.0.1:1", status=2).err


@pytest.mark.one_engine
def test_a_scheduler_that_is_not_there(shell, folder):
    done = shell("get-vocab -i C --scheduler nothing://127.0.0.1:1", status=1)
    assert (done.err.count("\n"), "no scheduler answers" in done.err) == (1, True)
    (folder / "distributed.py").write_text("raise ModuleNotFoundError")
    assert "[dask]" in shell("PYTHONPATH=.:$PYTHONPATH get-vocab -i C --scheduler x", 1).err


@pytest.mark.one_engine
def test_codes_reach_each_worker_once(client, shards, shell, folder):
    def log_each_arrival():
        from subword_tools import Segmenter

        def arrive(self, plan, original=Segmenter.__setstate__):
            with open(folder / "log", "a") as log:
                print(os.getpid(), file=log)
            original(self, plan)

        Segmenter.__setstate__ = arrive

    client.run(log_each_arrival)
    shell(f"apply-bpe -c C -i *.gz --output-dir out --scheduler {client.scheduler.address}")
    arrivals = Path("log").read_text().split()
    assert len(arrivals) == len(set(arrivals))


@pytest.mark.one_engine
def test_a_worker_killed_in_the_middle_of_a_file(client, shards, shell, folder):
    def die_once():
        from subword_tools.files.writing.outputs import Output

        def finish(self, original=Output.finish):
            if self.name.endswith("out/3.gz") and not (folder / "died").exists():
                (folder / "died").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            original(self)

        Output.finish = finish

    client.run(die_once)
    shell(f"apply-bpe -c C -i *.gz --output-dir out --scheduler {client.scheduler.address}")
    client.wait_for_workers(2)
    shell("apply-bpe -c C -i *.gz --output-dir here")
    assert Path("died").exists()
    assert files_in("out") == files_in("here")


@pytest.mark.one_engine
def test_a_file_that_kills_every_worker_fails_alone(shards, shell):
    def die_at_one_file():
        from subword_tools.files.writing.outputs import Output

        def finish(self, original=Output.finish):
            if self.name.endswith("out/1.gz"):
                time.sleep(0.2)
                os.kill(os.getpid(), signal.SIGKILL)
            time.sleep(0.4 * (self.name.endswith("out/0.gz")))  # a healthy file beside it
            original(self)

        Output.finish = finish

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=1, threads_per_worker=4, **loopback) as cluster,
        Client(cluster) as client,
    ):
        client.register_worker_callbacks(die_at_one_file)
        address = client.scheduler.address
        done = shell(f"remove-bpe -i [0-3].gz --output-dir out --scheduler {address}", status=1)
    assert "1.gz: each worker that took this file died" in done.err
    assert "KilledWorker" not in done.err
    assert sorted(files_in("out")) == ["0.gz", "2.gz", "3.gz"]


@pytest.mark.posix("signals for one process")
@pytest.mark.one_engine
def test_an_interrupted_command_leaves_no_worker_writing(client, folder):
    def hold_up_writing():
        from subword_tools.files.writing.outputs import Output

        def write(self, data, original=Output.write):
            while self.name == str(folder / "out/held") and not (folder / "go").exists():
                (folder / "waiting").touch()
                time.sleep(0.01)
            original(self, data)

        Output.write = write

    def states():
        each = client.run(lambda dask_worker: [t.state for t in dask_worker.state.executing])
        return {state for worker in each.values() for state in worker}

    client.run(hold_up_writing)
    Path("held").write_text("kami\n" * 10**6)
    command = f"apply-bpe -c C -i held --output-dir out --scheduler {client.scheduler.address}"
    with subprocess.Popen(command.split()) as process:
        wait_for(Path("waiting").exists)
        process.terminate()
    wait_for(lambda: states() == {"cancelled"})
    Path("go").touch()
    wait_for(lambda: not states())
    assert files_in("out") == {}


@pytest.mark.one_engine
def test_a_lost_scheduler_ends_the_batch_with_one_line(shards, shell):
    done = shell(
        """export DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT=5s
        dask scheduler --host 127.0.0.1 --port 0 --dashboard-address 127.0.0.1:0 \
            --scheduler-file s.json &> log & scheduler=$!; disown
        until address=$(grep -som 1 'tcp://[0-9.:]*' s.json); do sleep 0.1; done
        remove-bpe -i *.gz --output-dir out --scheduler $address 2> errors &
        until grep -qs 'no workers yet' errors; do sleep 0.1; done
        sleep 0.5; kill -9 $scheduler; wait $!; echo $?; tail -n +2 errors"""
    )
    assert re.fullmatch(r"1\n.*: the scheduler was lost.*\n", done.out)
