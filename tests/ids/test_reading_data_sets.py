"""Binary data sets decode to the text that their decimal ids give, or to an error and nothing."""

import io
import struct
from pathlib import Path

import numpy
import pytest
from support import KAMI, saved

from subword_tools import BpeError, Codes, Encoder, Input, Segmenter, export

pytestmark = pytest.mark.one_engine

TABLE = {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "ka@@": 4, "mi": 5, "12": 6}
ROWS = [[], [4, 5, 6, 2], [1, 1], [5] * 9, [], []] * 5
TEXT = "\nkami 12\n\nmi mi mi mi mi mi mi mi mi\n\n\n" * 5
FAIRSEQ_CODES = {"u1": 1, "i1": 2, "i2": 3, "i4": 4, "i8": 5, "u2": 8, "u4": 9, "u8": 10}
FILES = [("npy", "d.ids.npy"), ("npy", "d.offsets.npy"), ("fairseq", "d.bin"), ("fairseq", "d.idx")]


def save(rows=ROWS, kind="u2"):
    """Save the rows in both formats, as the data set `d`."""
    ids = numpy.array([number for row in rows for number in row], kind)
    lengths = numpy.array([len(row) for row in rows], "<i4")
    offsets = numpy.array([0, *lengths.cumsum()], "<i8")
    numpy.save("d.ids.npy", ids.astype(">" + kind))
    numpy.save("d.offsets.npy", offsets.astype(kind))
    header = b"MMIDIDX\0\0" + struct.pack("<QBQ", 1, FAIRSEQ_CODES[kind], len(rows))
    Path("d.bin").write_bytes(ids.tobytes())
    Path("d.idx").write_bytes(header + lengths.tobytes() + (offsets[:-1] * ids.itemsize).tobytes())


def decoded(format, source="d", table=TABLE):
    Encoder(Segmenter(KAMI), table).decode_file(source, "out", format=format)
    return Path("out").read_text()


def refusal(format, source="d", error=BpeError):
    """Return the error's message, having checked that it is one line and nothing was written."""
    stream = io.BytesIO()
    with pytest.raises(error) as caught:
        Encoder(Segmenter(KAMI), TABLE).decode_file(source, stream, format=format)
    assert stream.getvalue() == b""
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("format", ["npy", "fairseq"])
class TestEachFormat:
    @pytest.mark.parametrize("text", ["\n", "Kami  toru,\té\n\n ka \n" * 20])
    def test_raw_text_comes_back(self, format, text, many_blocks):
        codes = Codes(KAMI, raw=True)
        table = saved("dict", export("fairseq", {"kami": 1}, codes=codes, byte_fallback=True))
        encoder = Encoder(Segmenter(codes), table, toolkit="fairseq", byte_fallback=True)
        encoder.encode_file(saved("text", text), "d", format=format)
        encoder.decode_file("d", "out", format=format)
        assert Path("out").read_bytes() == text.encode()

    def test_every_integer_type(self, format, many_blocks):
        for kind in FAIRSEQ_CODES:
            save(kind=kind)
            assert decoded(format) == TEXT

    def test_a_table_may_skip_ids(self, format, many_blocks):
        save([[4, 900], [5]])
        assert decoded(format, table={**TABLE, "ru": 900}) == "karu\nmi\n"
        with pytest.raises(BpeError, match="900 is no id"):
            decoded(format, table={**TABLE, "ru": 901})

    def test_a_word_regex_selects_from_the_text(self, format, many_blocks):
        save([[4, 5, 6, 5], [6]] * 9)
        assert decoded(format, Input("d", word_regex=r"\p{L}+")) == "kami mi\n\n" * 9

    @pytest.mark.parametrize(("number", "kind"), [(7, "u2"), (-1, "i1"), (2**64 - 1, "u8")])
    def test_an_unknown_id_is_placed(self, format, number, kind, many_blocks):
        save([*ROWS, [number]], kind)
        assert f":31: {number} is no id" in refusal(format)

    def test_what_is_no_data_set_is_refused(self, format, folder):
        save()
        assert "two files" in refusal(format, io.BytesIO(), ValueError)
        assert "`columns`" in refusal(format, Input("d", columns=[1]), ValueError)
        assert "`encoding`" in refusal(format, Input("d", encoding="utf-16"), ValueError)


@pytest.mark.parametrize(("format", "file"), FILES)
class TestEachFile:
    def test_a_file_of_any_other_length_is_refused(self, format, file, many_blocks):
        save(ROWS[:4])
        whole = Path(file).read_bytes()
        for size in [*range(len(whole)), len(whole) + 1, len(whole) + 8]:
            Path(file).write_bytes(whole[:size].ljust(size, b"\0"))
            assert file in refusal(format)

    def test_a_file_of_another_pair_is_refused(self, format, file, many_blocks):
        save(ROWS * 2)
        other = Path(file).read_bytes()
        save()
        Path(file).write_bytes(other)
        assert "no pair" in refusal(format)

    def test_naming_one_file_is_explained(self, format, file, folder):
        save()
        assert refusal(format, file, ValueError).endswith("which is d")

    def test_no_output_replaces_it(self, format, file, folder):
        save()
        with pytest.raises(ValueError, match="is an input"):
            Encoder(Segmenter(KAMI), TABLE).decode_file("d", file, format=format)
        assert decoded(format) == TEXT


def test_a_damaged_index_is_refused(many_blocks):
    save([[4], [5], [6]])
    Path("d.idx").write_bytes(Path("d.idx").read_bytes()[:-1] + b"\1")
    assert "disagree" in refusal("fairseq")
    for offsets, problem in [
        ([0, 2, 1, 3], "ends before it starts"),
        ([1, 2, 3], "start with 0"),
        ([0.0, 3.0], "flat array of integers"),
        ([[0, 3]], "flat array of integers"),
    ]:
        numpy.save("d.offsets.npy", offsets)
        assert problem in refusal("npy")


def test_the_other_format_is_named(folder):
    Encoder(Segmenter(KAMI), TABLE).encode_file(["12"], "d.bin", format="npy")
    assert "format is npy, not fairseq" in refusal("fairseq", "d.bin")
