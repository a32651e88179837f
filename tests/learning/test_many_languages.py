"""Reserved strings and character coverage in learning."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, PLAIN, ROOT, texts

from subword_tools import (
    Segmenter,
    count_words,
    export,
    learn,
    learn_jointly,
)

TAGS = ["<2de>", "<mask>", "[unseen]"]
LINES = [
    f"<2de> {line} a<mask>b {chr(0x4E00 + number)}{chr(0x5E00 + number % 7)}"
    for number, line in enumerate((ROOT / "data/raw.en").read_text("utf-8").splitlines())
]


def pieces_in(exported):
    return [line.split(" ")[0] for line in exported.splitlines()]


def test_reserved_strings_divide_words_in_learning():
    reserved = learn(["<2de>kami12 to<2de>"] * 2, protect=TAGS, glossaries=[r"\d\d"])
    assert reserved == learn(["kami to"] * 2)


def test_joint_vocabularies_keep_them_whole():
    _, (pieces,) = learn_jointly([["<2de> a12"]], protect=iter(TAGS), glossaries=iter([r"\d\d"]))
    assert dict(pieces) == {"<2de>": 1, "a@@": 1, "12": 1}


@pytest.mark.parametrize("coverage", [1, 0.97])
@pytest.mark.parametrize("mode", [{}, {"raw": True}, {"fold_case": True}])
def test_the_export_has_exactly_the_size_that_was_learned(mode, coverage):
    options = {"protect": TAGS, "character_coverage": coverage}
    size = 290 if coverage == 1 else 190
    codes = learn(LINES, vocab_size=size, min_frequency=1, **mode, **options)
    seen = Segmenter(codes, protect=TAGS).count_pieces(count_words(LINES))
    listed = pieces_in(export("fairseq", seen, codes=codes, complete=True, **options))
    assert len(listed) == size
    assert set(TAGS) <= set(listed)
    assert (set(seen) <= set(listed)) == ("\u4e01" in listed) == (coverage == 1)


@given(texts(PLAIN), st.sampled_from([0.3, 0.75, 0.9]), st.integers(0, 3))
def test_uncovered_characters_never_merge(text, coverage, first):
    counts, alphabet = Counter("".join(text.split())), []
    for character in sorted(counts, key=lambda c: (-counts[c], c)):
        if sum(map(counts.get, alphabet)) / counts.total() < coverage:
            alphabet.append(character)
    # Each uncovered character becomes a symbol that occurs once, so no pair with it can win.
    fresh = map(chr, range(0x20000, 0x30000))
    masked = "".join(c if c in alphabet or c.isspace() else next(fresh) for c in text)
    codes = learn([text], 20, character_coverage=coverage)
    assert codes == learn([masked], 20)
    if old := codes[:first]:
        rest = 20 - len(old)
        assert learn([text], rest, character_coverage=coverage, continue_from=old) == codes


def test_min_count():
    counts = {"ka@@": 3, "x": 2, "y": 1, "<2de>": 1}
    assert export("fairseq", counts, min_count=2, protect=["<2de>"]) == "ka@@ 3\nx 2\n<2de> 1\n"
    complete = pieces_in(export("fairseq", counts, codes=KAMI, complete=True, min_count=2))
    assert ("x@@" in complete, "y" in complete, "toru" in complete) == (True, False, True)


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("learn-bpe --character-coverage 0", 2, "--character-coverage"),
        ("echo a > p; learn-bpe --protect p -o p", 2, "protected strings"),
        ("learn-bpe --glossaries '('", 2, "no pattern"),
        ("subword-tools export --format fairseq --character-coverage 0.9", 2, "needs --complete"),
        ("subword-tools export --format fairseq --min-count 2 <<< 'a 1'", 1, "lower --min-count"),
        (
            "echo a > p; subword-tools export --format fastbpe -c C --protect p",
            2,
            "cannot keep protected strings",
        ),
    ],
)
def test_refusals(script, status, message, shell):
    assert message in shell(script, status).err
