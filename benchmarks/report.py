"""Presents the results as the Markdown tables of docs/performance.md, and as a chart."""

import math
from pathlib import Path

from benchmarks.id_jobs import MARKED, SAME_IDS
from benchmarks.measure import Result

HEADER = (
    "| job | tool | seconds | peak MB | time ÷ ours | how its job differs |\n"
    "| --- | --- | --- | --- | --- | --- |"
)
SUMMARY_HEADER = (
    "| job | our seconds | the fastest other tool | its time ÷ ours | ÷ ours with @@ "
    "| the fastest with our ids ÷ ours |\n"
    "| --- | --- | --- | --- | --- | --- |"
)
CHARTED = ["learn mixed.txt", "apply mixed.txt", "raw.txt to .npy", "encode a line, first pass"]


def tables(results: dict[str, list[Result]]) -> str:
    """Return a table of each job's fastest peer, and a table of every entrant."""
    details = [HEADER, *map(rows, results.values())]
    return "\n".join([summary(results), "", *details, ""])


def summary(results: dict[str, list[Result]]) -> str:
    """Return a table that compares us with the fastest peer, in each job that has a peer."""
    lines = [SUMMARY_HEADER]
    for job, (ours, *others) in results.items():
        rivals = [other for other in others if other.is_rival]
        measured = [rival for rival in rivals if not math.isnan(rival.seconds)]
        if not measured:
            continue
        fastest = min(measured, key=lambda rival: rival.seconds)
        missing = [rival.name for rival in rivals if rival not in measured]
        note = f"; **{', '.join(missing)} did not run**" if missing else ""
        marked = [other.seconds for other in others if other.name == MARKED]
        alike = [rival.seconds for rival in measured if rival.differs.startswith(SAME_IDS)]
        cells = [
            job,
            _figure(ours.seconds, ".3g"),
            _label(fastest, " ") + note,
            _ratio(fastest.seconds / ours.seconds),
            _ratio(fastest.seconds / marked[0]) if marked else "",
            _ratio(min(alike) / ours.seconds) if alike else "",
        ]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def _ratio(ratio: float) -> str:
    return f"**{ratio:.2f}, slower**" if ratio < 1 else f"{ratio:.2f}"


def rows(results: list[Result]) -> str:
    """Return the table's rows for one job. The first result is ours."""
    ours = results[0]
    lines = []
    for result in results:
        cells = [
            result.job if result is ours else "",
            result.name,
            _figure(result.seconds, ".3g"),
            _figure(result.megabytes, ".0f"),
            _figure(result.seconds / ours.seconds, ".3g"),
            result.differs,
        ]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def _figure(number: float, number_format: str) -> str:
    """Format a number. An entrant that did not build or run has NaN, which is shown as a dash."""
    return "-" if math.isnan(number) else format(number, number_format)


def _label(result: Result, gap: str = "\n") -> str:
    return f"{result.name}{gap}({result.differs})" if result.differs else result.name


def chart(results: dict[str, list[Result]], path: Path) -> None:
    """Draw a bar chart of the times of each job in CHARTED, or of the first job if none ran."""
    from matplotlib.figure import Figure

    jobs = [job for job in CHARTED if job in results]
    if not jobs:
        jobs = [next(iter(results))]
    columns = min(len(jobs), 2)
    rows_of_panels = math.ceil(len(jobs) / columns)
    figure = Figure(figsize=(6 * columns, 4 * rows_of_panels), layout="constrained")
    for number, job in enumerate(jobs, 1):
        axes = figure.add_subplot(rows_of_panels, columns, number)
        ours = results[job][0]
        measured = [result for result in results[job] if not math.isnan(result.seconds)]
        ranked = sorted(measured, key=lambda result: result.seconds, reverse=True)
        colours = ["C0" if result is ours else "C7" for result in ranked]
        labels = [_label(result) for result in ranked]
        bars = axes.barh(labels, [result.seconds for result in ranked], color=colours)
        axes.bar_label(bars, fmt="%.3g s", padding=3)
        axes.set(title=job, xlabel="seconds, on a log scale (less is better)", xscale="log")
        slowest = ranked[0]
        fastest = ranked[-1]
        axes.set_xlim(fastest.seconds / 3, slowest.seconds * 4)
    figure.savefig(path, dpi=110)
