"""Decoding id by id gives what decoding all the ids gives, as early as it can."""

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subword_tools import BpeError, Codes, Encoder, Segmenter

BYTES = [0x0A, 0x0D, 0x20, 0x40, 0x61, 0x80, 0xA0, 0xB1, 0xBC, 0xC5, 0xE5, 0xED, 0xF0, 0x9F, 0xFF]
ODD_PIECES = ["", "a b", " ", "a ", "+", "<C>", "<U>", "<U+0020>", "<U+000D>", "<U+D800>", "<2de>"]


def encoder_for(separator="@@", raw=False, byte_fallback=False):
    """Return an encoder, and the ids of the pieces that are most likely to upset a stream."""
    texts = ["a", "ż", "to", ",", "'t", separator[0], separator, "<U+0020>", "<0x41>"]
    forms = [s + t + e for t in texts for s in ("", separator) for e in ("", separator)]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *ODD_PIECES, *forms]
    likely = pieces.copy()
    if byte_fallback:  # without it, a table that has all the byte pieces is refused
        pieces += [f"<0x{byte:02X}>{end}" for byte in range(256) for end in (separator, "")]
        likely += [f"<0x{byte:02X}>{end}" for byte in BYTES for end in (separator, separator, "")]
    table = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
    segmenter = Segmenter(Codes(raw=raw, fold_case=raw), separator=separator)
    encoder = Encoder(segmenter, table, byte_fallback=byte_fallback)
    return encoder, [-100, *(table[piece] for piece in likely)]


MODES = [
    *({"separator": separator} for separator in ("@@", "+", " +", "+ ", "a b", "to a")),
    *({"separator": separator, "byte_fallback": True} for separator in ("@@", "+")),
    {"raw": True},
    {"raw": True, "byte_fallback": True},
    {"raw": True, "byte_fallback": True, "separator": "￭"},
]


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_the_steps_add_up_to_the_decoded_line(mode):
    encoder, likely = encoder_for(**mode)
    stream = encoder.stream()

    @settings(max_examples=2 * settings.default.max_examples)
    @given(st.lists(st.sampled_from(likely), min_size=8, max_size=40))
    def check(ids):
        shown = "".join(map(stream.step, ids)) + stream.finish()
        assert shown == encoder.decode(ids)

    check()


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("raw", "pieces", "steps"),
    [
        (False, "to@@ a a", ["to", "a", " a", ""]),
        (False, "a <0xC5>@@ <0xBC> a", ["a", " ", "ż", " a", ""]),
        (False, "<0xE5>@@ a", ["", "<0xE5>a", ""]),
        (False, "<0xE5>@@ <0xB1>@@", ["", "", "<0xE5><0xB1>"]),
        (True, "a <C> to @@, </s>", ["a", "", " To", ",", "", ""]),
        (True, "a <U> <0xC5>@@ <0xBC>@@ to @@ a", ["a", "", " ", "Ż", "TO", "", "a", ""]),
    ],
)
def test_text_waits_only_as_long_as_it_must(raw, pieces, steps):
    encoder, _ = encoder_for(raw=raw, byte_fallback=True)
    stream = encoder.stream()
    ids = map(encoder.id_of, pieces.split())
    assert [*map(stream.step, ids), stream.finish()] == steps


@pytest.mark.one_engine
def test_only_the_label_for_padding_is_skipped():
    encoder, _ = encoder_for()
    word = encoder.id_of("to")
    assert encoder.decode([word, -100]) == "to"
    assert encoder.decode_batch(numpy.array([[word, -100], [-100, -100]])) == ["to", ""]
    assert encoder.stream().step(numpy.int64(-100)) == ""
    for call in encoder.decode, lambda ids: encoder.stream().step(*ids):
        for number in -1, -99, len(encoder):
            with pytest.raises(BpeError, match=f"{number} is no id"):
                call([number])
    with pytest.raises(BpeError, match="-100 is no id"):
        encoder.piece_of(-100)
