"""stats, sweep, explain and --word-regex, against counting by hand."""

import json
from collections import Counter

import naive
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD, KAMI, file_of, merge_lists, segment_file, texts, tiny_blocks

from subword_tools import (
    Codes,
    Input,
    Segmenter,
    Vocabulary,
    count_words,
    explain,
    statistics,
    sweep,
)
from subword_tools.analysis.statistics import Distribution
from subword_tools.analysis.sweep import suggest

PATTERNS = st.sampled_from([r"\p{L}+", r"\p{L}+|\S", "(a)(b)?", "a*", r"\d", "^."])
NO_AT_SIGN = [letter for letter in AWKWARD if letter != "@"]


def matches(pattern, text):
    return [
        m[0] for word in naive.WORD.findall(text) for m in regex.finditer(pattern, word) if m[0]
    ]


@given(texts(), PATTERNS)
def test_word_regex_in_counting(text, pattern):
    with tiny_blocks(16):
        counted = count_words(Input(file_of(text), word_regex=pattern))
    assert list(counted.items()) == Counter(matches(pattern, text)).most_common()


@given(texts(), PATTERNS)
def test_word_regex_keeps_each_line(text, pattern):
    segmenter = Segmenter(KAMI)
    with tiny_blocks(16):
        lines = segment_file(segmenter, Input(file_of(text), word_regex=pattern)).split("\n")
    text += "\n" * (len(lines) > text.count("\n") + 1)  # an emptied last line gains an LF
    wanted = [segmenter.segment(" ".join(matches(pattern, line))) for line in text.split("\n")]
    assert list(map(naive.WORD.findall, lines)) == list(map(naive.WORD.findall, wanted))


@pytest.mark.parametrize(
    ("script", "out"),
    [
        ("echo ', ka ! mi .' | apply-bpe -c C $RE", "k@@ a mi\n"),
        ("printf 'kami\\n!!' | apply-bpe -c C $RE", "kami\n\n"),
        ("printf '!!' | remove-bpe $RE; printf 'a!' | remove-bpe $RE", "\na"),
        ("echo '12 kami,toru' | apply-bpe -c C --glossaries 'to' $RE", "kami to@@ ru\n"),
        ("echo 'ka@@ mi@@ ! 1' | remove-bpe $RE", "kami\n"),
        ("echo 'ab, ab!' | learn-bpe -s 1 $RE", "#version: 0.2\na b</w>\n"),
        ("echo 'ab,ab 1' | learn-bpe -s 1 --dict-input $RE", "#version: 0.2\na b</w>\n"),
        ("echo 'a, b' | subword-tools trace -m 0 $RE | tail -n 1", "CORPUS [3] : a| |b\n"),
    ],
)
def test_word_regex_on_each_command(script, out, shell):
    assert shell(rf"RE='--word-regex \p{{L}}+'; {script}").out == out


@given(texts(), texts(), st.integers(0, 15))
def test_statistics(train, test, top):
    seen, held_out = naive.count(train), naive.count(test)
    unknown = {word: n for word, n in held_out.items() if word not in seen}
    figures = statistics(seen, test=held_out, top=[top], most_frequent=top)
    assert figures.pop("curve")[-1] == (len(seen), min(seen.values()), 1)
    assert figures == {
        "tokens": seen.total(),
        "types": len(seen),
        "hapaxes": list(seen.values()).count(1),
        "coverage": {top: sum(n for _, n in seen.most_common(top)) / seen.total()},
        "most_frequent": seen.most_common(top),
        "test": {
            "tokens": held_out.total(),
            "types": len(held_out),
            "oov_tokens": sum(unknown.values()),
            "oov_types": len(unknown),
            "oov": unknown,
        },
    }


def test_count_at_each_rank():
    counts = Distribution(Vocabulary({"a": 1, "b": 5, "c": 2, "d": 2}))
    assert [counts.count_at(rank) for rank in range(1, 5)] == [5, 2, 2, 1]


def test_statistics_of_pieces(shell):
    script = (
        "echo kami toru kamis > a; echo kamis torus > b; subword-tools stats -c C -i a --test b"
    )
    pieces = json.loads(shell(f"{script} --json").out)["pieces"]
    assert (pieces["tokens"], pieces["pieces_per_word"]) == (6, 2)
    assert pieces["test"] == {"tokens": 8, "types": 7, "oov_tokens": 3, "oov_types": 3}


@given(texts(NO_AT_SIGN), st.sampled_from(["0.1", "0.2"]), st.data())
def test_sweep_equals_segmenting_at_each_size(text, version, data):
    merges = data.draw(merge_lists(NO_AT_SIGN, version))
    sizes = data.draw(st.sets(st.integers(0, len(merges)), min_size=1, max_size=4))
    swept = sweep(count_words(file_of(text)), Codes(merges, version=version), sizes)["sizes"]
    counts = {n: naive.count(naive.segment(text, merges[:n], version)) for n in sorted(sizes)}
    assert [(s["merges"], s["types"], s["tokens"]) for s in swept] == [
        (n, len(c), c.total()) for n, c in counts.items()
    ]


def test_the_suggestion_is_the_largest_size_with_few_rare_pieces():
    words = Vocabulary({"kami": 100, "toru": 99, "ru": 1, "tok": 1, "kak": 99})
    assert [size["rare_share"] for size in sweep(words, KAMI, [0, 6])["sizes"]] == [0, 4 / 6]
    shares = {0: None, 1: 0.2, 2: 0.01, 3: 0.05, 4: 0.051}
    assert (suggest(shares), suggest({1: 0.2})) == (3, None)


def test_sweep_past_the_last_merge_warns(shell):
    done = shell("echo kami | subword-tools sweep -c C --merges 9 6")
    assert "only 6 merges" in done.err
    assert [line.split()[0] for line in done.out.splitlines() if line] == [
        "merges",
        "6",
        "At",
        "Try",
    ]


@given(texts(), merge_lists())
def test_explanations_end_in_the_real_pieces(text, merges):
    for explained in explain(text, Segmenter(Codes(merges))):
        word, (token,) = explained["word"], explained["tokens"]
        symbols = token["start"]
        for rank, pair, after in token["rounds"]:
            assert (merges.index(pair), naive.merge(symbols, pair)) == (rank, after)
            symbols = after
        assert symbols == naive.symbols_of(word, merges)


def test_explaining_what_a_vocabulary_undoes():
    (explained,) = explain("tokami", Segmenter(KAMI, vocabulary=["ka@@"]))
    assert explained["unknown"] == [("to@@", "t@@ o@@"), ("kami", "ka@@ m@@ i")]


@pytest.mark.parametrize("command", ["stats -c C", "sweep -c C"])
def test_plots(command, shell, folder):
    shell(f"for f in p.png p.svg; do echo kami toru ka | subword-tools {command} --plot $f; done")
    assert (folder / "p.png").read_bytes().startswith(b"\x89PNG")
    assert "pieces" in (folder / "p.svg").read_text("utf-8")


def test_without_matplotlib_the_error_names_the_extra(shell, folder):
    (folder / "matplotlib.py").write_text("raise ModuleNotFoundError")
    done = shell("PYTHONPATH=.:$PYTHONPATH subword-tools stats -i C --plot p.png", status=1)
    assert "[plot]" in done.err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("stats", 1, "no words"),
        ("sweep -c C", 1, "no words"),
        ("trace", 1, "no words"),
        ("stats -i C --plot p.gif", 2, ".png or .svg"),
        ("stats -i C --list-oov x", 2, "needs --test"),
        ("stats -i C --vocabulary C", 2, "need --codes"),
        ("stats -i C --word-regex '('", 2, "no pattern"),
        ("stats -i C -s +", 2, "need --codes"),
        ("stats -i C --test /dev/null", 1, "/dev/null: no words"),
        ("stats -i C --word-regex Z", 1, "regex matches nothing"),
        ("stats -i C --word-regex ''", 2, "regex is empty"),
        ("trace -i C --word-end k", 0, "holds the marker"),
        ("explain -c C", 2, "WORD"),
        ("explain -c C ''", 2, "WORD is empty"),
    ],
)
def test_refusals(arguments, status, message, shell):
    assert message in shell(f"subword-tools {arguments}", status).err
