"""Runs whole processes, and checks what they write."""

import hashlib
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.entrants import Entrant
from benchmarks.install import install
from benchmarks.jobs import INPUTS, MODELS

HERE = Path(__file__).parent
# A virtual machine may hand free pages back to its host after two seconds, and they are then slower
# to touch. With no pause, a command would gain from following one that used more memory.
PAUSE = 3


class Result(NamedTuple):
    job: str
    name: str
    differs: str
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, folder: Path, tiny: bool) -> None:
        self.folder, self.tiny = folder, tiny
        shutil.copy(HERE / "peers.py", folder / "run_peer.py")  # $PEER cannot hold a quoted path
        shutil.copy(HERE / "loops.py", folder)
        for name in INPUTS:  # the version under test makes its own
            if not name.endswith((".txt", ".symbols", ".gz", "shards")):
                (folder / name).unlink(missing_ok=True)
        for name, command in INPUTS.items():
            if not (folder / name).exists():
                self.run(Entrant(name, command))
                if not (folder / name).exists():
                    (folder / "output").rename(folder / name)
        for line in [] if tiny else (HERE / "SHA256SUMS").read_text().splitlines():
            expected, name = line.split()
            if self.sum(name) != expected:
                sys.exit(f"{name} does not match SHA256SUMS; see docs/performance.md")

    def measure(self, job: str, entrants: list[Entrant], runs: int) -> list[Result]:
        """The entrants take turns, so that a slow minute on the machine is shared among them."""
        missing = [e for e in entrants if e.needs and not install(e.needs, self.folder)]
        entrants = [e for e in entrants if e not in missing]
        taken: dict[Entrant, list[tuple[float, float]]] = {entrant: [] for entrant in entrants}
        previous, notes = "", {entrant: entrant.differs for entrant in entrants}
        for turn in range(runs):
            for entrant in entrants:
                if entrant.slow and turn:
                    continue
                self.make_model(entrant)
                time.sleep(0 if self.tiny else PAUSE)
                taken[entrant].append(self.run(entrant))
                if entrant.result:
                    (self.folder / "output").replace(self.folder / "written")
                    self.run(entrant._replace(command=entrant.result))
                if entrant.restores:
                    notes[entrant] = f"restores {self.share_of(entrant.restores):.1%} of lines"
                written = self.sum("output")
                if entrant.same_as:
                    right = previous if entrant.same_as == "previous" else self.sum(entrant.same_as)
                    if written != right:
                        sys.exit(f"{job}: {entrant.name} wrote a wrong result")
                previous = written
        return [
            Result(job, e.name, notes[e], median(s for s, _ in each), max(m for _, m in each))
            for e, each in taken.items()
        ] + [Result(job, e.name, "it does not build here", math.nan, math.nan) for e in missing]

    def make_model(self, entrant: Entrant) -> None:
        for model, learner in MODELS.items():
            needed = model in entrant.command and entrant.command != learner.command
            if needed and not (self.folder / model).exists():
                self.run(learner)

    def run(self, entrant: Entrant) -> tuple[float, float]:
        """Seconds on the clock, and the peak memory of the largest process in megabytes."""
        peer = install(entrant.needs, self.folder) if entrant.needs else None
        paths = [peer / "bin"] if peer else []
        settings = {
            "PATH": os.pathsep.join(
                map(str, [*paths, Path(sys.executable).parent, os.environ["PATH"]])
            ),
            "PYTHONPATH": str(peer or ""),
            "CALL": str(HERE.parent / "tests" / "call.py"),
            "PEER": "python run_peer.py",
            "SUBWORD_TOOLS_ENGINE": "native",  # so that a missing one is an error
            "MERGES": "200" if self.tiny else "32000",
            "NUMBERS": "1000" if self.tiny else "30000000",
        }
        # Two settings that images often have, and that slow any Python tool.
        inherited = {
            k: v
            for k, v in os.environ.items()
            if k not in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
        }
        output, log = self.folder / "output", self.folder / "log"
        output.unlink(missing_ok=True)
        with output.open("wb") as out, log.open("wb") as err:
            started = time.perf_counter()
            process = subprocess.Popen(
                ["bash", "-o", "pipefail", "-c", entrant.command],
                cwd=self.folder,
                env=inherited | settings,
                stdout=out,
                stderr=err,
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"{entrant.command} failed:\n{log.read_text(errors='replace')[-2000:]}")
        seconds = float(output.read_text()) if entrant.times_itself else seconds
        return seconds, usage.ru_maxrss * 1024 / 1e6

    def share_of(self, name: str) -> float:
        """The share of that file's lines that the output has too, in the same place."""
        with (self.folder / name).open("rb") as lines, (self.folder / "output").open("rb") as ours:
            return mean(line == other for line, other in zip(lines, ours, strict=True))

    def sum(self, name: str) -> str:
        digest = hashlib.sha256()
        with (self.folder / name).open("rb") as file:
            while chunk := file.read(1 << 20):
                digest.update(chunk)
        return digest.hexdigest()
