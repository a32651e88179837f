"""Measures the time and memory of each command, and checks what it writes."""

import hashlib
import math
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click

from benchmarks.entrants import Entrant
from benchmarks.install import install
from benchmarks.jobs import INPUTS, MODELS

HERE = Path(__file__).parent
# A virtual machine may hand free pages back to its host after two seconds, and they are then slower
# to touch. With no pause, a command would gain from following one that used more memory.
# The loops need none, since their clock starts after they have loaded the model and the text.
PAUSE = 3
# Inputs with these endings are made once and kept. Any other is made again in each run of the
# benchmark, because it must come from the version of subword-tools that is being measured.
KEPT_INPUTS = (".txt", ".symbols", ".gz", "shards")
FILE_NAME = re.compile(r"[\w.-]+")
# Container images often set these variables, which slow down any tool written in Python.
UNWANTED_VARIABLES = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")


class CommandError(click.ClickException):
    """A command failed, or wrote a wrong result."""


class Run(NamedTuple):
    """The time of one run of a command, and the peak memory of its largest process."""

    seconds: float
    megabytes: float


class Result(NamedTuple):
    """One row of the report: an entrant's median time and highest peak of memory."""

    job: str
    name: str
    differs: str
    seconds: float
    megabytes: float
    is_rival: bool


class Bench:
    """A folder in which the commands run. Each one's standard output goes to the file `output`."""

    def __init__(self, folder: Path, tiny: bool) -> None:
        self.folder = folder
        self.tiny = tiny
        # The scripts are copied here because $PEER could not quote a path that has spaces.
        shutil.copy(HERE / "peers.py", folder / "run_peer.py")
        shutil.copy(HERE / "loops.py", folder)
        self.checksums = {}
        for line in (HERE / "SHA256SUMS").read_text().splitlines():
            checksum, name = line.split()
            self.checksums[name] = checksum
        self.ready: set[str] = set()  # the names that `provide` has dealt with

    def provide(self, text: str) -> None:
        """Make each input and model that the text names, and check those that have a checksum."""
        for name in FILE_NAME.findall(text):
            if name in self.ready:
                continue
            self.ready.add(name)
            if name in INPUTS:
                self.make_input(name)
            elif name in MODELS and not (self.folder / name).exists():
                self.provide(f"{MODELS[name].command} {MODELS[name].also_reads}")
                self.run(MODELS[name])
            expected = self.checksums.get(name)
            if expected and not self.tiny and self.checksum(name) != expected:
                sys.exit(f"{name} does not match SHA256SUMS; see docs/performance.md")

    def make_input(self, name: str) -> None:
        """Make a file that the jobs read, unless it is kept from an earlier run."""
        path = self.folder / name
        if name.endswith(KEPT_INPUTS) and path.exists():
            return
        path.unlink(missing_ok=True)
        self.provide(INPUTS[name])
        self.run(Entrant(name, INPUTS[name]))
        if not path.exists():  # the command printed the content instead of writing the file
            (self.folder / "output").rename(path)

    def measure(self, job: str, entrants: list[Entrant], runs: int) -> list[Result]:
        """Run each entrant of a job `runs` times, check its output, and return the report's rows.

        The entrants take turns, so that a slow minute on the machine is shared among them.
        An earlier build may lack a command or write something else, which only its row reports.
        """
        runs_of: dict[Entrant, list[Run]] = {entrant: [] for entrant in entrants}
        notes = {entrant: entrant.differs for entrant in entrants}
        left_out = set()
        for entrant in entrants:
            if entrant.needs and not install(entrant.needs, self.folder):
                left_out.add(entrant)
                notes[entrant] = "it does not build here"
            else:
                self.provide(
                    f"{entrant.command} {entrant.result} {entrant.same_as} {entrant.also_reads}"
                )

        previous_checksum = ""
        for turn in range(runs):
            for entrant in entrants:
                if entrant in left_out or (turn > 0 and (entrant.slow or entrant.once)):
                    continue
                if not self.tiny and not entrant.times_itself:
                    time.sleep(PAUSE)
                try:
                    runs_of[entrant].append(self.run(entrant))
                except CommandError:
                    if not entrant.build:
                        raise
                    left_out.add(entrant)
                    notes[entrant] = "the command fails in that build"
                    continue
                if entrant.result and turn > 0 and not entrant.is_ours:
                    continue  # a peer's check can take longer than its job, and once is enough
                try:
                    checksum = self.check_output(job, entrant, previous_checksum)
                except CommandError:
                    if not entrant.build:
                        raise
                    notes[entrant] = "its output differs"
                    continue
                if not entrant.build:
                    previous_checksum = checksum
                if entrant.restores:
                    share = self.share_restored(entrant.restores)
                    notes[entrant] = f"restores {share:.1%} of lines"

        results = []
        for entrant, measured in runs_of.items():
            if entrant in left_out:
                seconds = megabytes = math.nan
            else:
                seconds = median(run.seconds for run in measured)
                megabytes = max(run.megabytes for run in measured)
            remarks = [notes[entrant], "one run" if len(measured) == 1 and runs > 1 else ""]
            differs = "; ".join(filter(None, remarks))
            results.append(Result(job, entrant.name, differs, seconds, megabytes, entrant.is_rival))
        return results

    def check_output(self, job: str, entrant: Entrant, previous_checksum: str) -> str:
        """Return the checksum of the result of the entrant that just ran. Raise if it is wrong."""
        if entrant.result:
            (self.folder / "output").replace(self.folder / "written")
            self.run(entrant._replace(command=entrant.result, build=None))
        actual = self.checksum("output")
        if not entrant.same_as:
            return actual
        if entrant.same_as == "previous":
            expected = previous_checksum
        else:
            expected = self.checksum(entrant.same_as)
        if actual != expected:
            raise CommandError(f"{job}: {entrant.name} wrote a wrong result")
        return actual

    def environment(self, entrant: Entrant) -> dict[str, str]:
        """Return the environment variables for the entrant's command."""
        peer = install(entrant.needs, self.folder) if entrant.needs else None
        packages = [folder for folder in (entrant.build, peer) if folder]
        search_path = [str(folder / "bin") for folder in packages]
        search_path += [str(Path(sys.executable).parent), os.environ["PATH"]]
        inherited = {
            name: value for name, value in os.environ.items() if name not in UNWANTED_VARIABLES
        }
        return inherited | {
            "PATH": os.pathsep.join(search_path),
            "PYTHONPATH": os.pathsep.join(map(str, packages)),
            "CALL": str(HERE.parent / "tests" / "call.py"),
            "PEER": "python run_peer.py",
            # If the native engine was not built, fail instead of timing the Python engine.
            "SUBWORD_TOOLS_ENGINE": "native",
            "MERGES": "200" if self.tiny else "32000",
            "IDS": "600" if self.tiny else "32000",
            "PROTECTED": "100" if self.tiny else "100000",
            "MANY_IDS": "5000" if self.tiny else "1000000",
            "CHARACTERS": "1000" if self.tiny else "1000000",
            "NUMBERS": "1000" if self.tiny else "30000000",
        }

    def run(self, entrant: Entrant) -> Run:
        """Run the entrant's command once and measure it. Raise if the command fails."""
        environment = self.environment(entrant)
        output = self.folder / "output"
        log = self.folder / "log"
        output.unlink(missing_ok=True)
        with output.open("wb") as out, log.open("wb") as err:
            started = time.perf_counter()
            process = subprocess.Popen(
                ["bash", "-o", "pipefail", "-c", entrant.command],
                cwd=self.folder,
                env=environment,
                stdout=out,
                stderr=err,
            )
            # Unlike `process.wait`, this also returns the peak memory.
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if process.returncode:
            messages = log.read_text(errors="replace")[-2000:]
            raise CommandError(f"{entrant.command} failed:\n{messages}")
        if entrant.times_itself:
            seconds = float(output.read_text())
        peak_bytes = usage.ru_maxrss * 1024  # Linux gives KiB
        return Run(seconds, peak_bytes / 1e6)

    def share_restored(self, name: str) -> float:
        """Return the share of the named file's lines that equal the same line of the output."""
        with (
            (self.folder / name).open("rb") as original,
            (self.folder / "output").open("rb") as restored,
        ):
            matches = (line == other for line, other in zip(original, restored, strict=True))
            return mean(matches)

    def checksum(self, name: str) -> str:
        """Return the SHA-256 of a file in the folder."""
        digest = hashlib.sha256()
        with (self.folder / name).open("rb") as file:
            while chunk := file.read(1 << 20):
                digest.update(chunk)
        return digest.hexdigest()
