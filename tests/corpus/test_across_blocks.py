"""What `clean` and `carry` take from block to block: lines seen, totals, and files in step."""

from itertools import product
from pathlib import Path

import pytest
from support import saved

from subword_tools import BpeError, Input, carry, clean

pytestmark = pytest.mark.usefixtures("many_blocks")


def saved_lines(name, lines):
    return saved(name, "".join(f"{line}\n" for line in lines))


def lines_of(name):
    return Path(name).read_text().splitlines()


@pytest.mark.parametrize("sides", [2, 3])
def test_a_repeat_has_the_same_sides_in_the_same_order(sides):
    rows = list(product(["a", "b", "a b", "b a"], repeat=sides))
    files = [saved_lines(f"in{n}", side) for n, side in enumerate(zip(*rows * 3, strict=True))]
    table = Input(saved_lines("table", map("\t".join, rows * 3)), columns=range(1, sides + 1))
    for sources in files, [table]:
        outputs = [f"out{number}" for number in range(len(sources))]
        result = clean(sources, outputs, unique=True, kept_lines="kept")
        assert lines_of("kept") == [str(number + 1) for number in range(len(rows))]
        assert result["dropped"]["repeated"] == 2 * len(rows)


def test_each_rule_is_counted_over_the_whole_corpus():
    source = []
    for number in range(20):
        source += [
            f"kept {number}",
            "",
            "short",
            "a b c d e",
            "a b c d",
            f"test {number}",
            "kept 0",
        ]
    sources = [saved_lines("a", source), saved_lines("b", ["x y"] * 140)]
    result = clean(
        sources,
        ["a.out", "b.out", "ids.out"],
        along=[saved_lines("ids", range(1, 141))],
        min_length=2,
        max_length=4,
        max_ratio=1.5,
        unique=True,
        exclude=[saved_lines("test", (f"test {number}" for number in range(20)))],
        kept_lines="kept",
    )
    rules = ["empty", "too_short", "too_long", "ratio", "excluded", "repeated"]
    assert result == {"lines": 140, "kept": 20, "dropped": dict.fromkeys(rules, 20)}
    assert lines_of("a.out") == [f"kept {number}" for number in range(20)]
    assert lines_of("kept") == lines_of("ids.out") == [str(n) for n in range(1, 141, 7)]


def test_long_lines_stay_beside_short_ones():
    pieces = saved_lines("pieces", ("long@@ " * (n % 9) + "word" for n in range(60)))
    carry([pieces], "out", tags=saved_lines("tags", range(60)))
    assert [line.split() for line in lines_of("out")] == [[str(n)] * (n % 9 + 1) for n in range(60)]


@pytest.mark.parametrize(
    ("argument", "texts", "bad_line"),
    [("tags", 1, "two tags"), ("alignments", 2, "0-5"), ("alignments", 2, "link")],
)
def test_a_late_fault_has_its_line(argument, texts, bad_line):
    pieces = [saved_lines("pieces", ["a@@ long@@ word"] * 70)] * texts
    known = saved_lines("known", ["0-0"] * 60 + [bad_line] * 10)
    with pytest.raises(BpeError, match="^known:61: "):
        carry(pieces, "out", **{argument: known})
    assert not Path("out").exists()


@pytest.mark.parametrize("options", [{"positions": True}, {"tags": ["N"] * 61}])
def test_a_late_piece_that_holds_the_inline_mark_is_refused(options):
    pieces = saved_lines("pieces", ["long@@ word"] * 60 + ["a|b"])
    with pytest.raises(BpeError, match="^pieces:61: a piece holds '[|]'"):
        carry([pieces], "out", inline="|", **options)


def test_late_test_sentences_are_found_in_other_forms():
    lines = ["plain", "a\xa0cat", "z\u0307uk", "7\ta cat", "\ufeffżuk"] * 20
    result = clean([saved_lines("a", lines)], ["out"], exclude=[["a cat", "żuk"]])
    assert result["dropped"]["excluded"] == 80
    assert lines_of("out") == ["plain"] * 20


def test_a_late_row_with_a_column_more_is_refused():
    table = saved_lines("table", ["a cat\tkot"] * 60 + ["a\tdog\tpies"])
    with pytest.raises(BpeError, match="table:61"):
        clean([Input(table, columns=[1, 2])], ["out"])
    assert not Path("out").exists()
