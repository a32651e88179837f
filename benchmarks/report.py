"""Presents the results as a Markdown table and a chart."""

import math
from pathlib import Path

from benchmarks.measure import Result

HEADER = (
    "| job | tool | seconds | peak MB | time ÷ ours | how its job differs |\n"
    "| --- | --- | --- | --- | --- | --- |"
)
CHARTED = ["learn mixed.txt", "apply mixed.txt"]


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


def _label(result: Result) -> str:
    return f"{result.name}\n({result.differs})" if result.differs else result.name


def chart(results: dict[str, list[Result]], path: Path) -> None:
    """Draw a bar chart of the times of each job in CHARTED, or of the first job if none ran."""
    from matplotlib.figure import Figure

    jobs = [job for job in CHARTED if job in results]
    if not jobs:
        jobs = [next(iter(results))]
    figure = Figure(figsize=(5.5 * len(jobs), 4.4), layout="constrained")
    panels = figure.subplots(1, len(jobs), squeeze=False)[0]
    for job, axes in zip(jobs, panels, strict=True):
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
