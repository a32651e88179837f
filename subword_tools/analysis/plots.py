"""Draws charts of what `statistics` and `sweep` return. Only this module needs matplotlib."""

import io
import os
from collections.abc import Sequence
from typing import Any, cast

from subword_tools.analysis.statistics import Statistics
from subword_tools.analysis.sweeping import ENOUGH, MOST_RARE, Size, Sweep
from subword_tools.errors import ArgumentError
from subword_tools.files.reading.inputs import name_of
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.forks import importing


def plot(
    result: Statistics | Sweep, destination: Destination, *, format: str | None = None
) -> None:
    """Draw what `statistics` or `sweep` returned, and write the image to the destination.

    `format` is "png" or "svg". By default the ending of the destination's name decides.
    """
    name = f".{format}" if format else name_of(destination)
    image = draw(result, checked_format(name))
    with open_output(destination) as write:
        write(image)


def checked_format(name: str) -> str:
    """Return "png" or "svg", as the name ends, after checking that matplotlib is installed."""
    _, suffix = os.path.splitext("plot" + name.lower())  # splitext finds no suffix in a bare ".png"
    if suffix not in (".png", ".svg"):
        raise ArgumentError("a plot needs a name that ends in .png or .svg")
    _matplotlib()
    return suffix.removeprefix(".")


def _matplotlib() -> Any:
    """Import and return matplotlib, or say how to install it."""
    try:
        with importing():
            import matplotlib.figure
            import matplotlib.ticker
    except ModuleNotFoundError as error:
        raise ImportError(
            "a plot needs matplotlib; install the extra: pip install '.[plot]'"
        ) from error
    return matplotlib


def draw(result: Statistics | Sweep, file_format: str) -> bytes:
    """Return the chart of a result, as the bytes of an image file."""
    if "sizes" in result:
        figure = _sweep_figure(cast(Sweep, result)["sizes"])
    else:
        figure = _statistics_figure(result)
    image = io.BytesIO()
    figure.savefig(image, format=file_format, dpi=120)
    return image.getvalue()


def _statistics_figure(words: Statistics) -> Any:
    """Chart how often the Nth most frequent word occurs, and how much text the top N cover.

    If pieces were measured too, they get curves of their own.
    """
    figure, (frequency, coverage) = _figure(2)
    for label, figures in ("words", words), ("pieces", words.get("pieces")):
        if figures:
            ranks, counts, shares = zip(*figures["curve"], strict=True)
            frequency.loglog(ranks, counts, label=label)
            coverage.semilogx(ranks, shares, label=label)
    frequency.set(title="Frequency against rank", xlabel="rank", ylabel="occurrences")
    coverage.set(title="Coverage", xlabel="the N most frequent", ylabel="share of the text")
    coverage.set_ylim(0, 1.02)
    coverage.yaxis.set_major_formatter(_matplotlib().ticker.PercentFormatter(1))
    frequency.legend()
    return figure


def _sweep_figure(sizes: Sequence[Size]) -> Any:
    """Chart the vocabulary, the text's length and the rare pieces against the number of merges."""
    figure, (types, length, rare) = _figure(3)
    merges = [size["merges"] for size in sizes]
    curves: list[tuple[Any, str, str, Sequence[float]]] = [
        (types, "Vocabulary", "distinct pieces", [size["types"] for size in sizes]),
        (length, "Length of the text", "pieces per word", [s["pieces_per_word"] for s in sizes]),
        (rare, "Rare pieces", f"seen fewer than {ENOUGH} times", [s["rare_share"] for s in sizes]),
    ]
    for axes, title, label, values in curves:
        axes.plot(merges, values, marker="o")
        axes.set(title=title, xlabel="merges", ylabel=label)
        axes.xaxis.set_major_formatter(_matplotlib().ticker.EngFormatter(sep=""))
    merged = [size for size in sizes if size["merged_rare_share"] is not None]
    rare.plot(
        [size["merges"] for size in merged],
        [size["merged_rare_share"] for size in merged],
        marker="o",
        label="merged pieces alone",
    )
    rare.axhline(MOST_RARE, color="grey", linestyle="--", label="limit for the suggested size")
    rare.yaxis.set_major_formatter(_matplotlib().ticker.PercentFormatter(1))
    rare.set_ylim(bottom=0)
    rare.legend(loc="upper left")
    return figure


def _figure(panels: int) -> tuple[Any, list[Any]]:
    """Return an empty figure, and its panels from left to right."""
    figure = _matplotlib().figure.Figure(figsize=(4.5 * panels, 3.8), layout="constrained")
    row = [figure.add_subplot(1, panels, index + 1) for index in range(panels)]
    for axes in row:
        axes.grid(alpha=0.3)
    return figure, row
