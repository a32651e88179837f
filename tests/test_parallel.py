"""Files in step: the reader, `clean` and `carry`."""

import gzip
import io
from pathlib import Path

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of, tiny_blocks
from test_raw_text import codes_for
from test_raw_text import texts as raw_texts

from subword_tools import BpeError, Input, Segmenter, carry, clean

sides = st.lists(st.sampled_from(["kami", "toru", "torus", "ż", " "]), max_size=4).map(" ".join)
pairs = st.lists(st.tuples(sides, sides), max_size=30)
rules = st.fixed_dictionaries(
    {},
    optional={
        "min_length": st.integers(0, 2),
        "max_length": st.integers(2, 6),
        "max_ratio": st.sampled_from([1, 1.5, 3]),
        "unique": st.just(True),
        "segmenter": st.just(True),
    },
)


def kept_by_hand(rows, test, min_length=1, max_length=99, max_ratio=None, **rules):
    seen, cut = set(), rules["segmenter"].segment if "segmenter" in rules else str
    for number, row in enumerate(rows, 1):
        words = tuple(tuple(side.split()) for side in row)
        short, long = sorted(len(cut(side).split()) for side in row)
        passes = min_length <= short and long <= max_length
        passes &= max_ratio is None or long <= max_ratio * short
        passes &= not any(side and side == tuple(test.split()) for side in words)
        if passes and not (rules.get("unique") and words in seen):
            yield number
        seen.add(words)


@given(pairs, sides, rules, st.sampled_from(["\n", "\r\n"]), st.integers(1, 40))
def test_clean_keeps_what_the_rules_say(rows, test, rules, end, block):
    if "segmenter" in rules:
        rules["segmenter"] = Segmenter(KAMI)
    kept = [*kept_by_hand(rows, test, **rules)]

    def lines(form, numbers):
        return "".join(form.format(*rows[n - 1], n) + end for n in numbers).encode()

    forms, every = ["{0}", "{1}", "{2}", "{2}\t{0}\t{1}"], range(1, len(rows) + 1)
    source, target, along, table = (file_of(lines(form, every)) for form in forms)
    *outputs, numbers = (io.BytesIO() for _ in range(5))
    rules["exclude"] = [[test]]
    with tiny_blocks(block):
        result = clean([source, target], outputs[:3], along=[along], kept_lines=numbers, **rules)
        assert clean([Input(table, columns=[2, 3])], outputs[3:], **rules) == result
    assert [output.getvalue() for output in outputs] == [lines(form, kept) for form in forms]
    assert [*map(int, numbers.getvalue().split())] == kept
    assert (result["lines"], result["kept"]) == (len(rows), len(kept))
    assert sum(result["dropped"].values()) == len(rows) - len(kept)


@given(st.integers(0, 40), st.integers(0, 40), st.integers(1, 30))
def test_unequal_files_give_each_count(folder, first, second, block):
    Path("a").write_text("long line here\n" * first)
    Path("b.gz").write_bytes(gzip.compress(b"\n".join([b"x"] * second)))
    with tiny_blocks(block):
        if first == second:
            assert clean(["a", "b.gz"], [io.BytesIO(), io.BytesIO()])["kept"] == first
            return
        with pytest.raises(BpeError, match=f"a has {first}, b.gz has {second}$"):
            clean(["a", "b.gz"], ["x", "y"])
    assert not Path("x").exists()


def test_the_report_counts_each_rule(shell):
    done = shell(
        r"printf 'a\t\na\tb\na b c d\ta b c d\na b\ta b c\nx y\ta b\na b\tc d\na  b\tc d' > t;"
        "subword-tools clean -i t --columns 1,2 --min-length 2 --max-length 3 --max-ratio 1.4 "
        r"--unique --exclude <(printf '7\tx y\r\n')"
    )
    assert done.out == "a b\tc d\n"
    assert done.err == (
        "kept 1 of 7; dropped 1 with an empty side, 1 under --min-length, 1 over --max-length, "
        "1 over --max-ratio, 1 in a test set, 1 repeated\n"
    )


def test_a_blank_row_is_an_empty_pair(shell):
    assert shell(r"printf '\na\tb\n \r\n ' | subword-tools clean --columns 1,2").out == "a\tb\n"
    assert ":2: column 2" in shell(r"printf '\na' | subword-tools clean --columns 1,2", 1).err


def test_a_test_set_is_utf8_whatever_the_encoding(shell):
    script = r"printf 'caf\xe9\n' | subword-tools clean --encoding latin-1 --exclude <(echo café)"
    assert shell(script).out == ""


def test_raw_spaces_are_no_word(shell):
    assert shell(r"printf '  \nka' | subword-tools clean -c C --raw").out == "ka"


def carried(*pieces, **options):
    out = io.StringIO()
    carry([[line] for line in pieces], out, **options)
    return out.getvalue().split()


@given(raw_texts, st.booleans())
def test_raw_pieces_fall_into_the_words_of_the_text(text, fold_case):
    line = "a " + text.replace("\n", "").replace("\r", "")
    segmenter = Segmenter(codes_for(text, fold_case), protect=["<2de>"])
    pieces, words = segmenter.segment(line), naive.WORD.findall(line)
    tags = carried(pieces, tags=[" ".join(map(str, range(len(words))))], raw=True)
    for number, word in enumerate(words):
        own = [piece for piece, tag in zip(pieces.split(), tags, strict=True) if int(tag) == number]
        assert segmenter.restore(" ".join(own)).strip(" ") == word


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 1))))
def test_links_go_to_pieces_and_back(links):
    texts, words = ("a@@ b c " * 6, "x y@@ y@@ z"), [f"{i}-{j}" for i, j in sorted(links)]
    pieces = carried(*texts, alignments=[" ".join(words[::-1])])
    assert len(pieces) == sum((2 - i % 2) * (1 + 2 * j) for i, j in links)
    assert carried(*texts, alignments=[" ".join(pieces)], to="words") == words


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("clean -i p t", 2, "--output-dir"),
        ("clean -i p --along t", 2, "--output-dir"),
        ("clean -i p t --output-dir .", 2, "is an input"),
        ("clean -i p t --output-dir o --kept-lines t", 2, "is an input"),
        ("clean -i p t --output-dir o --kept-lines o/p", 2, "same file"),
        ("clean -i p --exclude t -o t", 2, "is a test set"),
        ("clean -i p --kept-lines -", 2, "name a file"),
        ("clean -i p --max-ratio 0.5", 2, "--max-ratio must be at least 1"),
        ("clean -i p --max-ratio 2", 0, "does nothing with one side"),
        ("clean -i p --min-length 3 --max-length 2", 2, "--min-length must be"),
        ("clean -i p --protect t", 2, "need --codes"),
        ("carry --pieces p", 2, "give one of --tags, --positions and --alignments"),
        ("carry --pieces p --alignments t", 2, "two files"),
        ("carry --pieces p --positions --to words", 2, "for --alignments"),
        ("carry --pieces p --tags t -o t", 2, "is an input"),
        ("carry --pieces p --tags C", 1, "p has 1, C has 7"),
        ("carry --pieces p --tags t", 1, "t:1: 1 tags for 2 words"),
        ("carry --pieces p --positions --inline @", 0, "choose another --inline"),
        ("carry --pieces p p --alignments t", 1, "t:1: the link 0-2 is out of range"),
        ("carry --pieces p p --alignments p", 1, "p:1: 'a@@' is no link"),
        ("carry --pieces <(echo a @@,) --positions", 0, "use --raw"),
    ],
)
def test_messages(arguments, status, message, shell):
    done = shell(f"echo a@@ b c > p; echo 0-2 > t; subword-tools {arguments}", status)
    assert message in done.err
    assert not (status and done.out)
