"""The files that plots are written to, and their curves against the figures to show."""

import io
import json
import re
from itertools import accumulate
from math import log
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import KAMI, ROOT, SAMPLES

import subword_tools

pytestmark = pytest.mark.one_engine


def panels(path):
    """For each panel, the x and the y of each curve. Both grow as they do on the axes."""

    def points(line):
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", line.get("d"))]
        return numbers[::2], [-y for y in numbers[1::2]]

    return [
        [points(line) for line in axes.findall("{*}g/{*}path[@clip-path]")]
        for axes in ElementTree.parse(path).findall(".//{*}g[@id]")
        if axes.get("id").startswith("axes_")
    ]


def assert_shows(curve, xs, ys):
    """The same shape, wherever the panel is and whatever its size."""

    def shape(values):
        assert max(values) > min(values)
        return [(value - min(values)) / (max(values) - min(values)) for value in values]

    for drawn, values in zip(curve, (xs, ys), strict=True):
        assert shape(drawn) == pytest.approx(shape(values), abs=1e-4)


@pytest.mark.parametrize("command", ["stats -c C", "sweep -c C"])
def test_plots(command, shell, folder):
    shell(f"for f in p.png p.svg; do echo kami toru ka | subword-tools {command} --plot $f; done")
    assert (folder / "p.png").read_bytes().startswith(b"\x89PNG")
    assert "pieces" in (folder / "p.svg").read_text("utf-8")


def test_without_matplotlib_the_error_names_the_extra(shell, folder):
    (folder / "matplotlib.py").write_text("raise ModuleNotFoundError")
    done = shell("PYTHONPATH=.:$PYTHONPATH subword-tools stats -i C --plot p.png", status=1)
    assert "[plot]" in done.err


def test_the_library_plots_to_a_path_or_an_open_file(folder):
    subword_tools.plot(subword_tools.statistics(SAMPLES[0]), "p.png")
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    drawn = io.BytesIO()
    subword_tools.plot(subword_tools.sweep(SAMPLES[0], KAMI), drawn, format="svg")
    assert b"Rare pieces" in drawn.getvalue()


def test_stats_draws_frequency_and_coverage_of_words_and_pieces(shell, folder):
    (folder / "table").write_text("kami 40\ntoru 11\nkatoru 7\nmi 2\nkaru 1\n")
    shell("subword-tools stats --dict-input -i table -c C --plot p.svg")
    frequency, coverage = panels("p.svg")
    words, pieces = [40, 11, 7, 2, 1], [40, 11 + 7, 7 + 1, 2, 1]
    for counts, falling, rising in zip((words, pieces), frequency, coverage, strict=True):
        ranks = [log(rank) for rank in range(1, 6)]
        assert_shows(falling, ranks, [log(count) for count in counts])
        assert_shows(rising, ranks, list(accumulate(counts)))


def test_sweep_draws_what_it_reports(shell):
    sample = ROOT / "data" / "sample.en"
    shell(f"learn-bpe -s 100 -i {sample} -o codes")
    done = shell(f"subword-tools sweep -c codes -i {sample} -m 1 5 12 100 --json --plot p.svg")
    sizes = json.loads(done.out)["sizes"]
    keys = "types", "pieces_per_word", "rare_share"
    for key, curves in zip(keys, panels("p.svg"), strict=True):
        assert_shows(curves[0], [1, 5, 12, 100], [size[key] for size in sizes])
