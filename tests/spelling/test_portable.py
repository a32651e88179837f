"""The portable spelling, against a model of it that is written from its definition."""

import io
import json
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from raw_support import TRICKY
from support import file_of, segment_file
from tokenizer_support import ENGLISH, POLISH, bytes_of, portable_tokenizer

from subword_tools import (
    BpeError,
    Encoder,
    Input,
    Segmenter,
    carry,
    explain,
    remove_bpe,
    remove_bpe_file,
    statistics,
)

TAGS = ["<2de>", "<2d", "de>x", "ab", "€€"]
PARTS = [*TRICKY, *TAGS, " ", " ", "▁", "the", " the", "ing", "</s>", "\uffe8", "\0"]
lines = st.lists(st.sampled_from([part for part in PARTS if "\n" not in part]), max_size=14).map(
    "".join
)


@pytest.fixture(scope="module")
def encoder(engine):
    return portable_tokenizer(TAGS)


def defined_pieces(line, encoder):
    """Segment a line slowly, step by step, with nothing but the content of the file."""
    content = json.loads(bytes_of(encoder))
    ranks = {tuple(merge.split(" ")): rank for rank, merge in enumerate(content["merges"])}
    tag = "|".join(map(re.escape, sorted(TAGS, key=len, reverse=True)))
    symbols = re.findall(f"{tag}|.", " " + line if line else "", re.DOTALL)
    symbols = [{" ": "▁", "▁": None}.get(symbol, symbol) for symbol in symbols]
    while found := [
        (ranks[pair], place)
        for place, pair in enumerate(zip(symbols, symbols[1:], strict=False))
        if pair in ranks
    ]:
        _, place = min(found)
        symbols[place : place + 2] = [symbols[place] + symbols[place + 1]]
    pieces = []
    for symbol in symbols:
        as_bytes = [f"<0x{byte:02X}>" for byte in (symbol or "▁").encode()]
        pieces += [symbol] if symbol in content["pieces"] else as_bytes
    return pieces


@given(lines)
def test_pieces_and_ids_are_as_defined_and_come_back(encoder, line):
    pieces = defined_pieces(line, encoder)
    assert encoder.segmenter.segment(line) == " ".join(pieces)
    ids = encoder.encode(line)
    assert ids == list(map(encoder.id_of, pieces))
    assert encoder.decode(ids) == line
    assert remove_bpe(" ".join(pieces), codes=encoder) == line


@given(st.lists(lines, max_size=6), st.sampled_from([0, 0.3]))
def test_batches_and_files_agree_with_single_lines(encoder, batch, dropout):
    options = {"dropout": dropout, "seed": 1}
    rows = [encoder.encode(text, line=n, **options) for n, text in enumerate(batch, 1)]
    ids, offsets = encoder.encode_batch(batch, line=1, **options)
    assert ids.tolist() == [number for row in rows for number in row]
    assert encoder.decode_batch(ids, offsets) == batch
    text = "".join(f"x{line}\r\n" for line in batch)
    restored = io.BytesIO()
    pieces = segment_file(encoder.segmenter, file_of(text), **options)
    remove_bpe_file(file_of(pieces), restored, codes=encoder)
    assert restored.getvalue().decode() == text


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("", ""),
        (" ", "▁ ▁"),
        (" the  the ", "▁ ▁the ▁ ▁the ▁"),
        ("<2de> the<2de>x", "▁ <2de> ▁the <2de> <0x78>"),
        ("▁\r", "▁ <0xE2> <0x96> <0x81> <0x0D>"),
    ],
)
def test_examples(encoder, line, pieces):
    assert encoder.segmenter.segment(line).replace(" x", " <0x78>") == pieces


@given(st.data())
def test_any_ids_decode_to_one_line_as_defined(encoder, data):
    odd = [encoder.id_of(f"<0x{byte:02X}>") for byte in b"\n\r \xe5\xb1\xf0\x9f\xc0\xed\xa0"]
    ids = data.draw(st.lists(st.sampled_from(odd) | st.integers(0, len(encoder) - 1), max_size=12))
    spelled = b""
    for piece in map(encoder.piece_of, ids):
        if piece.startswith("<0x"):
            spelled += bytes.fromhex(piece[3:5])
        elif piece not in ("<s>", "</s>", "<pad>"):
            spelled += piece.replace("▁", " ").encode()
    text = spelled.decode(errors="surrogateescape").removeprefix(" ")
    expected = re.sub("[\n\udc80-\udcff]", "\ufffd", text)
    assert encoder.decode(ids) == expected
    stream = encoder.stream()
    assert "".join(map(stream.step, ids)) + stream.finish() == expected
    decoded = io.BytesIO()
    encoder.decode_file(file_of(" ".join(map(str, ids)) + "\n"), decoded)
    assert decoded.getvalue().decode() == expected + "\n"


@given(lines)
def test_each_piece_spans_its_own_text(encoder, line):
    pieces = encoder.pieces(line)
    assert [piece["id"] for piece in pieces] == encoder.encode(line)
    words = [match.span() for match in re.finditer("[^ ]+", line)]
    for piece in pieces:
        text = line[piece["start"] : piece["end"]]
        if piece["text"].startswith("<0x"):
            assert len(text) == 1
            assert bytes.fromhex(piece["text"][3:5]) in text.encode()
        else:
            assert text.strip(" ") == piece["text"].removeprefix("▁")
        if text.strip(" "):
            start, end = words[piece["word"]]
            assert start <= piece["start"] < piece["end"] <= end


@given(st.lists(lines, min_size=1, max_size=4))
def test_carry_finds_the_words_that_spans_do(encoder, batch):
    batch = [line.replace("\r", "") for line in batch]
    tags = [" ".join(map(str, range(len(re.findall("[^ ]+", line))))) for line in batch]
    carried = io.BytesIO()
    carry([list(map(encoder.segmenter.segment, batch))], carried, tags=tags, codes=encoder)
    for line, got in zip(batch, carried.getvalue().decode().split("\n"), strict=False):
        words = [str(piece["word"]) if line.strip(" ") else "O" for piece in encoder.pieces(line)]
        assert got.split() == words


def test_columns_and_data_sets_come_back(encoder, many_blocks):
    rows = [f"{n}\t {en}\t{pl} " for n, (en, pl) in enumerate(zip(ENGLISH, POLISH, strict=True))]
    encoder.segmenter.segment_file(Input(rows, columns=[2, 3]), "pieces")
    assert Path("pieces").read_text("utf-8").startswith("0\t▁ ▁")
    remove_bpe_file(Input("pieces", columns=[2, 3]), "back", codes=encoder)
    assert Path("back").read_text("utf-8").splitlines() == rows
    for format in "npy", "fairseq":
        encoder.encode_file(rows, "set", format=format)
        encoder.decode_file("set", "back", format=format)
        assert Path("back").read_text("utf-8").splitlines() == rows


def test_a_pickle_and_a_file_give_the_same_ids(encoder):
    content = bytes_of(encoder)
    assert json.loads(content)["version"] == 2
    for copy in pickle.loads(pickle.dumps(encoder)), Encoder.load(file_of(content)):
        assert bytes_of(copy) == content
        assert copy.encode(POLISH[0] + " <2de>") == encoder.encode(POLISH[0] + " <2de>")


def test_explanations_and_statistics(encoder):
    (word,) = explain("the山", encoder.segmenter)
    assert word["tokens"][0]["start"] == ["▁", "t", "h", "e", "山"]
    assert word["unknown"] == [("山", "<0xE5> <0xB1> <0xB1>")]
    assert word["pieces"] == "▁the <0xE5> <0xB1> <0xB1>"
    text = [" the  山", "   ", *ENGLISH]
    figures = statistics(text, segmenter=encoder.segmenter)
    assert figures["pieces"]["tokens"] == len(encoder.encode_batch(text)[0])
    assert figures["tokens"] == len(" ".join(text).split())


def test_pieces_of_another_spelling_are_not_joined_into_one_word(encoder):
    with pytest.raises(BpeError, match="no piece starts with ▁"):
        remove_bpe("the low@@ est", codes=encoder)
    with pytest.raises(BpeError, match="a portable tokenizer wrote them"):
        remove_bpe("▁the ▁cat ▁sat", codes=portable_tokenizer(separator="@@"))
    for raw in False, True:
        with pytest.raises(BpeError, match="starts with ▁"):
            remove_bpe(encoder.segmenter.segment("the slowest"), raw=raw)
    with pytest.raises(ValueError, match="`separator` contradicts"):
        Segmenter(encoder, separator="@@")


@pytest.mark.parametrize("tag", ["▁x", "a\xa0b", "a\x01", "<0x41>", "</s>", "x\uffe8"])
def test_a_tag_that_cannot_be_one_piece_is_refused(tag):
    with pytest.raises(BpeError, match="cannot be protected"):
        portable_tokenizer([tag])
