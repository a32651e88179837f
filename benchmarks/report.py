"""The results as a Markdown table and a chart."""

from pathlib import Path

from benchmarks.measure import Result

HEADER = "| job | tool | seconds | peak MB | time ÷ ours | how its job differs |\n|" + " --- |" * 6
CHARTED = ["learn mixed.txt", "apply mixed.txt"]


def rows(results: list[Result]) -> str:
    """The rows of one job."""
    ours = results[0]
    return "\n".join(
        f"| {r.job if r is ours else ''} | {r.name} | {r.seconds:.3g} | {r.megabytes:.0f} "
        f"| {r.seconds / ours.seconds:.3g} | {r.differs} |".replace("| nan ", "| - ")
        for r in results
    )


def chart(results: dict[str, list[Result]], path: Path) -> None:
    from matplotlib.figure import Figure

    jobs = [job for job in CHARTED if job in results] or list(results)[:1]
    figure = Figure(figsize=(5.5 * len(jobs), 4.4), layout="constrained")
    for job, axes in zip(jobs, figure.subplots(1, len(jobs), squeeze=False)[0], strict=True):
        ranked = sorted(
            (r for r in results[job] if r.seconds > 0), key=lambda result: -result.seconds
        )
        colours = ["C0" if result is results[job][0] else "C7" for result in ranked]
        names = [f"{r.name}\n({r.differs})" if r.differs else r.name for r in ranked]
        bars = axes.barh(names, [r.seconds for r in ranked], color=colours)
        axes.bar_label(bars, fmt="%.3g s", padding=3)
        axes.set(title=job, xlabel="seconds, on a log scale (less is better)", xscale="log")
        axes.set_xlim(ranked[-1].seconds / 3, ranked[0].seconds * 4)
    figure.savefig(path, dpi=110)
