"""Reports on several files, and on text with reserved strings."""

import json
from pathlib import Path

import pytest
from support import KAMI

from subword_tools import (
    Codes,
    Segmenter,
    statistics,
    statistics_per_file,
    sweep,
)


@pytest.mark.parametrize("option", ["--protect p", "--glossaries '<.*>'"])
def test_the_reports_keep_them_whole(option, shell):
    shell("echo '<2de>' > p; echo '<2de> kami' > t")
    stats = json.loads(shell(f"subword-tools stats -i t -c C {option} --json").out)
    swept = json.loads(shell(f"subword-tools sweep -i t -c C {option} -m 0 6 --json").out)
    assert [stats["pieces"]["tokens"], *(size["tokens"] for size in swept["sizes"])] == [2, 5, 2]
    assert shell(f"subword-tools explain '<2de>' -c C {option}").out.endswith(" <2de>\n")


def test_each_file_has_its_own_figures(shell):
    shell("echo kami toru > a; echo torus > b")
    options = {"segmenter": Segmenter(KAMI)}
    result = statistics_per_file(["a", "b"], test=iter(["kami"]), **options)
    files = result.pop("files")
    assert [(f.pop("name"), f["pieces"].pop("length_ratio")) for f in files] == [("a", 1), ("b", 2)]
    each = [statistics(x, test=["kami"], **options) for x in ("a", "b", [Path("a"), Path("b")])]
    assert [*files, result] == each
    table = shell("subword-tools stats -i a b -c C --per-file").out
    assert ["0.0%", "100.0%"] in [row.split()[4:] for row in table.splitlines() if "longer" in row]


def test_sweep_falls_back_on_merged_pieces(shell):
    words = {"kami": 100, "toru": 5, "山": 1, "<2de>": 1}
    result = sweep(words, KAMI, [0, 3, 6], protect=["<2de>"])
    assert [size["merged_rare_share"] for size in result["sizes"]] == [None, 0, 0.5]
    assert (result["suggested"], result["merged_only"]) == (3, True)
    assert not sweep({"kami": 100}, Codes(KAMI))["merged_only"]
    out = shell("printf 'kami 100\\nx 1\\n' | subword-tools sweep -c C --dict-input").out
    assert "merged pieces alone.\nSuggested: 6" in out
