"""Runs the benchmark from the command line: `python -m benchmarks FOLDER`."""

import os
import re
from importlib.util import find_spec
from multiprocessing import Process
from pathlib import Path

import click

from benchmarks import corpora, lengths, report
from benchmarks.entrants import Entrant
from benchmarks.install import build_commit
from benchmarks.jobs import JOBS, MORE_JOBS
from benchmarks.measure import Bench

ALL_JOBS = JOBS | MORE_JOBS


def build_corpora(folder: Path, tiny: bool) -> None:
    """Build the corpora in a separate process, so that this process stays small.

    Linux never reports a command's peak memory as less than the size of its parent.
    """
    folder.mkdir(parents=True, exist_ok=True)
    builder = Process(target=corpora.build_tiny if tiny else corpora.build, args=[folder])
    builder.start()
    builder.join()
    if builder.exitcode:
        raise click.ClickException("the corpora could not be built; try `apt-get update` first")


def chosen_entrants(job: str, slow: bool, tiny: bool) -> list[Entrant]:
    """Return the entrants of a job that the options --slow and --tiny select."""
    entrants = ALL_JOBS[job]
    if not slow:
        entrants = [entrant for entrant in entrants if not entrant.slow]
    if tiny:  # it installs no peers
        entrants = [entrant for entrant in entrants if not entrant.needs]
    return entrants


def with_earlier_builds(entrants: list[Entrant], builds: dict[str, Path]) -> list[Entrant]:
    """Return the entrants, with each of ours followed by a copy of it for each commit's build."""
    extended = []
    for entrant in entrants:
        extended.append(entrant)
        if entrant.is_ours:
            for commit, build in builds.items():
                extended.append(entrant._replace(name=f"{entrant.name} at {commit}", build=build))
    return extended


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.option("--runs", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--only", default="", metavar="RE", help="Run the jobs that match, default or not.")
@click.option("--slow", is_flag=True, help="Run every job, and the slow peers once each.")
@click.option("--tiny", is_flag=True, help="Only check that our commands run, on small samples.")
@click.option(
    "--against", multiple=True, metavar="COMMIT", help="Also time this commit. Repeatable."
)
def main(
    folder: Path, runs: int, only: str, slow: bool, tiny: bool, against: tuple[str, ...]
) -> None:
    """Time subword-tools beside its peers. FOLDER keeps the corpora, the peers and the results."""
    offered = ALL_JOBS if only or slow or tiny else JOBS
    try:
        jobs = [job for job in offered if re.search(only, job)]
    except re.error as error:
        raise click.UsageError(f"--only is not a regular expression: {error}") from None
    if not jobs:
        raise click.UsageError(f"no job matches --only; the jobs are: {'; '.join(ALL_JOBS)}")
    jobs = [job for job in jobs if chosen_entrants(job, slow, tiny)]
    if not jobs:
        raise click.UsageError("these jobs need peers, which --tiny does not install; leave it out")
    if not find_spec("matplotlib"):
        raise click.ClickException("the chart needs matplotlib; run `pip install '.[plot]'`")
    # Child processes inherit this setting, so every tool runs on the same two cores.
    two_cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, two_cores)
    builds = {commit: build_commit(commit, folder) for commit in against}
    if tiny:
        folder = folder / "tiny"
    build_corpora(folder, tiny)

    bench = Bench(folder, tiny)
    results = {}
    click.echo(report.HEADER)
    for job in jobs:
        entrants = with_earlier_builds(chosen_entrants(job, slow, tiny), builds)
        results[job] = bench.measure(job, entrants, runs)
        click.echo(report.rows(results[job]))
    click.echo(f"\n{report.summary(results)}")
    (folder / "results.md").write_text(report.tables(results), "utf-8")
    report.chart(results, folder / "results.png")
    if tiny:
        lengths.report(folder, tiny=True)


if __name__ == "__main__":
    main()
