"""Cleaning a parallel corpus, against applying its rules by hand."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of, tiny_blocks

from subword_tools import Input, Segmenter, clean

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
        rules.setdefault("max_length", 99)
    kept = [*kept_by_hand(rows, test, **rules)]

    def lines(form, numbers):
        return "".join(form.format(*rows[n - 1], n) + end for n in numbers).encode()

    forms, every = ["{0}", "{1}", "{2}", "{2}\t{0}\t{1}"], range(1, len(rows) + 1)
    source, target, along, table = (file_of(lines(form, every)) for form in forms)
    *outputs, numbers = (io.BytesIO() for _ in range(5))
    rules["exclude"] = [[test, "unused"]]
    with tiny_blocks(block):
        result = clean([source, target], outputs[:3], along=[along], kept_lines=numbers, **rules)
        assert clean([Input(table, columns=[2, 3])], outputs[3:], **rules) == result
    assert [output.getvalue() for output in outputs] == [lines(form, kept) for form in forms]
    assert [*map(int, numbers.getvalue().split())] == kept
    assert (result["lines"], result["kept"]) == (len(rows), len(kept))
    assert sum(result["dropped"].values()) == len(rows) - len(kept)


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
    assert shell(r"printf '  \nka' | subword-tools clean -c C --raw --max-length 9").out == "ka"


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("options", "dropped"),
    [
        ({"min_length": 0}, {}),
        ({"min_length": 1}, {"empty": 1}),
        ({"min_length": 2}, {"empty": 1, "too_short": 1}),
        ({"min_length": 0, "max_length": 0}, {"too_long": 2}),
    ],
)
def test_only_the_rules_in_force_are_reported(options, dropped):
    assert clean([["", "a", "a b"]], [io.BytesIO()], **options)["dropped"] == dropped


@pytest.mark.one_engine
def test_a_ratio_needs_two_sides():
    with pytest.raises(ValueError, match="needs two sides"):
        clean([["a\tb"]], [io.BytesIO()], max_ratio=2)
    assert clean([Input(["a\tb"], columns=[1, 2])], [io.BytesIO()], max_ratio=2)["kept"] == 1


def test_a_side_of_any_white_space_is_empty():
    blanks = ["\t", "\xa0", " \u3000\r\n", "\u200b", "\ufeff "]
    assert clean([["a", *blanks]], [io.BytesIO()])["dropped"] == {"empty": len(blanks)}


def test_a_ratio_keeps_a_translation_without_spaces():
    english = ["We walked to the old library after lunch."] * 2
    output = io.StringIO()
    clean(
        [english, ["午饭后我们走到了那座老图书馆。", "好。"]], [io.StringIO(), output], max_ratio=2
    )
    assert output.getvalue() == "午饭后我们走到了那座老图书馆。\n"


@pytest.mark.parametrize(
    "tests",
    [
        [["x\ta b"]],
        [["x\ra b"]],
        [["x"], ["a b"]],
        [["a b"], ["x"]],
        [Input(["a b"], columns=[2])],
        [Input(["a, b!"], word_regex="[a-z]")],
    ],
)
def test_every_cell_of_every_test_set_is_excluded(tests):
    output = io.StringIO()
    clean([["a b", "c"]], [output], exclude=tests)
    assert output.getvalue() == "c\n"


def test_the_rules_see_the_matches_of_a_word_regex():
    output = io.StringIO()
    clean([Input(["a!", "?", "a", "a,b"], word_regex="[a-z]")], [output], unique=True, max_length=1)
    assert output.getvalue() == "a!\n"


def test_blank_rows_are_padded_to_the_last_column():
    source = Input(file_of("\na\tb\tc\n\t\r\n"), columns=[1, 3])
    assert clean([source], [io.BytesIO()]) == {"lines": 3, "kept": 1, "dropped": {"empty": 2}}
