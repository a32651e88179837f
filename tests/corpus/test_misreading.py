"""Files that `clean` and `carry` could misunderstand."""

import io
from pathlib import Path

import pytest
from support import warnings_of

from subword_tools import BpeError, Input, carry, clean

pytestmark = [pytest.mark.one_engine, pytest.mark.usefixtures("folder")]


def carried(*pieces, **options):
    out = io.StringIO()
    carry(pieces, out, **options)
    return out.getvalue()


@pytest.mark.parametrize(("line", "advice"), [("a b\tc", "a tab;"), ("a b ||| c", "|||;")])
def test_sides_in_one_line_get_a_warning(line, advice):
    (message,) = warnings_of(lambda: clean([[line] * 3], ["out"]))
    assert advice in message


@pytest.mark.parametrize(
    "source", [["a\tb", "c", "d"], ["\tindented", "trailing\t"], Input(["a\tb"], columns=[1, 2])]
)
def test_stray_tabs_and_named_columns_get_no_warning(source):
    assert warnings_of(lambda: clean([source], ["out"])) == []


@pytest.mark.parametrize("text", ["", "\n \r\n", "\ufeff"])
def test_each_empty_test_set_is_named(text):
    Path("empty").write_bytes(text.encode())
    (message,) = warnings_of(lambda: clean([["a"]], ["out"], exclude=[["b"], "empty"]))
    assert message.startswith("empty: the test set has no words")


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
def test_pieces_of_another_spelling_get_a_warning(line, options, named):
    (message,) = warnings_of(lambda: carried([line], positions=True, **options))
    assert named in message


def test_whole_words_get_no_warning():
    assert warnings_of(lambda: carried(["well, yes, C++ costs 5€ or 6€ now"], positions=True)) == []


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
