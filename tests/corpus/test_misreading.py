"""Files that `clean` and `carry` could misunderstand."""

import io
import re
from pathlib import Path

import pytest

from subword_tools import BpeError, Input, carry, clean

pytestmark = [pytest.mark.one_engine, pytest.mark.usefixtures("folder")]


def carried(*pieces, **options):
    out = io.StringIO()
    carry(pieces, out, **options)
    return out.getvalue()


@pytest.mark.parametrize(("line", "advice"), [("a b\tc", "a tab;"), ("a b ||| c", "|||;")])
def test_sides_in_one_line_are_refused(line, advice):
    with pytest.raises(BpeError, match=re.escape(advice)):
        clean([[line] * 3], ["out"])


@pytest.mark.parametrize(
    "source", [["a\tb", "c", "d"], ["\tindented", "trailing\t"], Input(["a\tb"], columns=[1, 2])]
)
def test_stray_tabs_and_named_columns_are_accepted(source):
    assert clean([source], ["out"])["dropped"] == {"empty": 0}


@pytest.mark.parametrize("text", ["", "\n \r\n", "\ufeff"])
def test_each_empty_test_set_is_named(text):
    Path("empty").write_bytes(text.encode())
    with pytest.raises(BpeError, match="^empty: the test set has no words"):
        clean([["a"]], ["out"], exclude=[["b"], "empty"])


@pytest.mark.parametrize(
    ("name", "kind"),
    [("t.jsonl", "JSON"), ("t.XML", "XML"), ("t.tmx", "TMX"), ("t.csv", "CSV"), ("t.sgm", "SGML")],
)
def test_records_are_no_side_and_no_test_set_but_may_go_along(name, kind):
    Path(name).write_text("a\n")
    with pytest.raises(BpeError, match=kind):
        clean([name], ["out"])
    with pytest.raises(BpeError, match=kind):
        clean([["a"]], ["out"], exclude=[name])
    assert clean([["a"]], ["out", "out2"], along=[name])["kept"] == 1


def test_sgml_is_told_by_its_segments_too():
    with pytest.raises(BpeError, match="SGML"):
        clean([["a"]], ["out"], exclude=[['<doc><seg id="1">a</seg></doc>']])
    assert clean([["a <seg> b"]], ["out"], exclude=[["a <seg> b"]])["kept"] == 0


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        ("a b", [1, 2]),
        ("00.tsv 01.tsv", [1]),
        ("part9.en part10.en", [1]),
        ("s.09 s.10", [1]),
        ("xaa xab", [1]),
        ("train.1.en train.2.en", [1]),
    ],
)
def test_shards_are_not_taken_for_sides(names, columns):
    for name in names.split():
        Path(name).write_text("a\tb\n")
    with pytest.raises(BpeError, match="shards"):
        clean([Input(name, columns=columns) for name in names.split()], ["x", "y"])


@pytest.mark.parametrize("names", ["train.l1 train.l2", "src.en ref.01 ref.02", "t07.l1 t07.l2"])
def test_sides_may_be_numbered(names):
    for name in names.split():
        Path(name).write_text("a\n")
    assert clean(names.split(), [name + ".kept" for name in names.split()])["kept"] == 1


@pytest.mark.parametrize("kind", [list, iter])
def test_a_string_of_two_lines_is_refused(kind):
    with pytest.raises(BpeError, match="row 2 is more than one line"):
        clean([kind(["a\n", "b\nc"]), ["x", "y", "z"]], ["x", "y"])
    with pytest.raises(BpeError, match="row 1 is more than one line"):
        carried(["a", "b"], tags=kind(["X\nY"]))


def test_lines_that_end_in_cr_are_refused():
    with pytest.raises(BpeError, match="CR alone"):
        clean([io.BytesIO(b"a\r\rb\r"), io.BytesIO(b"x\ry\rz\r")], ["x", "y"])


@pytest.mark.parametrize(("line", "raw"), [("oui\xa0!", False), ("oui @@<U+00A0>@@ !", True)])
def test_a_space_that_ends_no_word_is_named(line, raw):
    with pytest.raises(BpeError, match=r"U\+00A0"):
        carried([line], ["a b"], alignments=["0-0 1-1"], raw=raw)


@pytest.mark.parametrize("line", ["a cat\tkot", "a cat ||| kot"])
@pytest.mark.parametrize("word_regex", [None, r"\w+"])
def test_each_side_of_a_test_set_is_excluded(line, word_regex):
    clean([["a cat", "kot", "pies"]], ["out"], exclude=[Input([line], word_regex=word_regex)])
    assert Path("out").read_text() == "pies\n"


@pytest.mark.parametrize(
    ("line", "options", "named"),
    [
        ("▁ka mi ▁to ru", {}, "SentencePiece"),
        ("▁ka mi ▁to ru", {"raw": True}, "SentencePiece"),
        ("ka ##mi to ##ru", {}, "WordPiece"),
        ("ka￭ mi to￭ ru", {}, "'￭'"),
        ("ka@@ mi to@@ ru", {"separator": "++"}, "'@@'"),
    ],
)
def test_pieces_of_another_spelling_are_refused(line, options, named):
    with pytest.raises(BpeError, match=named):
        carried([line], positions=True, **options)


def test_whole_words_are_accepted():
    assert carried(["well, yes, C++ costs 5€ or 6€ now"], positions=True).split() == ["O"] * 8
    assert carried(["C++ or C++ now"], positions=True, separator="~~") == "O O O O\n"


@pytest.mark.parametrize("links", ["0-0 2-1 3-2", "0-0 2-1 2-2", "0-0 2-1 3-1 3-2"])
def test_links_to_end_tokens_are_dropped(links):
    assert carried(["ka@@ mi toru"], ["a b"], alignments=[links], to="words") == "0-0 1-1\n"


@pytest.mark.parametrize("links", ["1-1 3-2", "0-0 3-2 4-1"])
def test_links_that_count_from_one_or_pass_the_end_token_are_refused(links):
    with pytest.raises(BpeError, match="out of range"):
        carried(["ka@@ mi toru"], ["a b"], alignments=[links], to="words")


def test_a_raw_line_of_spaces_has_no_word():
    spaces = ["<U+0020>@@ <U+0020>@@"]
    assert carried(spaces, tags=[""], raw=True) == "O O\n"
    assert carried(spaces, tags=["X"], raw=True) == "X X\n"
    assert carried(spaces, ["a"], alignments=["1-0"], to="words", raw=True) == "\n"
    with pytest.raises(BpeError, match="for 0 and 1 words"):
        carried(spaces, ["a"], alignments=["0-0"], raw=True)


def test_carry_reads_the_named_column():
    Path("table").write_bytes(b"1\tka@@ mi\tN\r\n2\t\t\r\n3\ta b\tX Y")
    pieces = Input("table", columns=[2])
    tagged = carried(pieces, tags=Input("table", columns=[3]), inline="|")
    assert tagged == "ka@@|N mi|N\n\na|X b|Y\n"


@pytest.mark.parametrize("options", [{"columns": [1, 2]}, {"word_regex": "a"}])
def test_carry_refuses_several_columns_and_a_word_regex(options):
    with pytest.raises(ValueError, match="must name one column|`word_regex` would change"):
        carried(["a"], tags=Input(["a\tb"], **options))
