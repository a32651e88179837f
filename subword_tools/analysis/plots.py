"""Charts of the statistics and the sweep. Only this module needs matplotlib."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, PercentFormatter
except ModuleNotFoundError as error:
    raise ImportError(
        "--plot needs matplotlib; install the extra: pip install '.[plot]'"
    ) from error

from subword_tools.analysis.statistics import Distribution
from subword_tools.analysis.sweep import ENOUGH, MOST_RARE, Size

_POINTS = 500  # of a curve, evenly spaced on its log scale


def plot_statistics(distributions: Mapping[str, Distribution], file_format: str) -> bytes:
    figure, (frequency, coverage) = _figure(2)
    for label, counts in distributions.items():
        ranks = sorted({round(counts.types ** (i / _POINTS)) for i in range(_POINTS + 1)})
        frequency.loglog(ranks, [counts.count_at(rank) for rank in ranks], label=label)
        coverage.semilogx(ranks, [counts.coverage(rank) for rank in ranks], label=label)
    frequency.set(title="Frequency against rank", xlabel="rank", ylabel="occurrences")
    coverage.set(title="Coverage", xlabel="the N most frequent", ylabel="share of the text")
    coverage.set_ylim(0, 1.02)
    coverage.yaxis.set_major_formatter(PercentFormatter(1))
    frequency.legend()
    return _render(figure, file_format)


def plot_sweep(sizes: Sequence[Size], file_format: str) -> bytes:
    figure, (types, length, rare) = _figure(3)
    merges = [size.merges for size in sizes]
    curves: list[tuple[Axes, str, str, Sequence[float]]] = [
        (types, "Vocabulary", "distinct pieces", [size.types for size in sizes]),
        (length, "Length of the text", "pieces per word", [size.pieces_per_word for size in sizes]),
        (rare, "Rare pieces", f"seen fewer than {ENOUGH} times", [s.rare_share for s in sizes]),
    ]
    for axes, title, label, values in curves:
        axes.plot(merges, values, marker="o")
        axes.set(title=title, xlabel="merges", ylabel=label)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    rare.axhline(MOST_RARE, color="grey", linestyle="--", label="limit for the suggested size")
    rare.yaxis.set_major_formatter(PercentFormatter(1))
    rare.set_ylim(bottom=0)
    rare.legend(loc="upper left")
    return _render(figure, file_format)


def _figure(panels: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(4.5 * panels, 3.8), layout="constrained")
    row = [figure.add_subplot(1, panels, index + 1) for index in range(panels)]
    for axes in row:
        axes.grid(alpha=0.3)
    return figure, row


def _render(figure: Figure, file_format: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=file_format, dpi=120)
    return image.getvalue()
