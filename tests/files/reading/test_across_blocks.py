"""What reading carries from block to block, seen through every call that reads text."""

import gzip
import os
from dataclasses import replace
from pathlib import Path

import pytest
from support import KAMI, file_of, saved, segment_file, tiny_blocks, warnings_of

import subword_tools as tools
from subword_tools import BpeError, Codes, Encoder, Input, Segmenter, Vocabulary

ENCODER = Encoder(Segmenter(KAMI), {"<unk>": 0, "</s>": 1, "1": 2})
# Each of these can read the line "1".
READERS = {
    "count_words": tools.count_words,
    "learn": lambda source: tools.learn(source, 1),
    "segment_file": lambda source: Segmenter(KAMI).segment_file(source, "out"),
    "segment_lines": lambda source: list(Segmenter(KAMI).segment_lines(source)),
    "remove_bpe_file": lambda source: tools.remove_bpe_file(source, "out"),
    "encode_file": lambda source: ENCODER.encode_file(source, "out"),
    "decode_file": lambda source: ENCODER.decode_file(source, "out"),
    "clean": lambda source: tools.clean([source], ["out"]),
    "carry": lambda source: tools.carry([source], "out", positions=True),
    "statistics": tools.statistics,
    "protect": lambda source: Segmenter(KAMI, protect=source),
}
# Each of these makes a source from bytes, and takes its own way to blocks.
SOURCES = {
    "ranges": lambda data: saved("t", data),
    "stream": file_of,
    "compressed": lambda data: saved("t.gz", gzip.compress(data)),
    "decoded": lambda data: Input(saved("t", data), encoding="utf-8-sig"),
}


@pytest.mark.parametrize("kind", SOURCES)
@pytest.mark.parametrize("reader", READERS)
def test_a_bad_byte_in_a_late_block_has_its_line(reader, kind, many_blocks):
    source = SOURCES[kind](b"1\n" * 100 + b"\xff\n" + b"1\n" * 50)
    with pytest.raises(BpeError, match=":101: byte 0xff"):
        READERS[reader](source)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("good_line", "bad_line", "read"),
    [
        ("a 1", "a b", lambda path: tools.count_words(path, table=True)),
        ("a 1", f"a {2**63}", lambda path: tools.count_words(path, table=True)),
        ("1 a", "a b", lambda path: tools.count_words(path, counts_first=True)),
        ("a 1", "a b c", Vocabulary.load),
        ("a b", "a b c d", Codes.load),
        ("a", "a b", lambda path: Segmenter(KAMI, protect=path)),
        ("a\tb", "a", lambda path: tools.count_words(Input(path, columns=[1, 2]))),
        ("a\tb", "a", lambda path: tools.clean([Input(path, columns=[1, 2])], ["out"])),
        (
            "a\tb",
            "a\t<0x09>",
            lambda path: tools.remove_bpe_file(
                Input(path, columns=[1, 2]), "out", byte_fallback=True
            ),
        ),
    ],
)
def test_a_bad_row_in_a_late_block_has_its_line(good_line, bad_line, read, many_blocks):
    lines = [good_line] * 100 + [bad_line] + [good_line] * 50
    with pytest.raises(BpeError, match="^t:101: "):
        read(saved("t", "\n".join(lines)))


@pytest.mark.parametrize("kind", ["ranges", "stream", "compressed"])
def test_only_the_start_of_a_file_shows_what_it_is(kind, many_blocks):
    start_of_a_model = b"\n\x0e\n\x05<unk>\x15\0\0\0\0\x18\x02\n"
    source = SOURCES[kind](start_of_a_model + b"1\n" * 100 + b"\xff\n")
    with tiny_blocks(40), pytest.raises(BpeError, match="is a SentencePiece model"):
        tools.count_words(source)

    # The same bytes at the start of a file would show that it is UTF-16.
    source = SOURCES[kind](b"1\n" * 100 + b"\xff\xfe1\n")
    with pytest.raises(BpeError, match=":101: .*name its exact `encoding`"):
        tools.count_words(source)


def test_each_file_of_a_list_counts_its_own_lines(many_blocks):
    paths = [Path(saved("a", "kami\n" * 40)), Path(saved("b", b"kami\n" * 30 + b"\xff"))]
    with pytest.raises(BpeError, match="^b:31: "):
        tools.count_words(paths)


@pytest.mark.parametrize("kind", SOURCES)
def test_only_the_first_line_has_a_byte_order_mark(kind, many_blocks):
    source = SOURCES[kind]("\ufeffa\n".encode() * 50)
    assert tools.count_words(source) == {"\ufeffa": 49, "a": 1}


def test_a_character_may_span_two_reads(many_blocks):
    source = Input(saved("t", ("żó 😀\n" * 30).encode("utf-16")), encoding="utf-16")
    assert tools.count_words(source) == {"żó": 30, "😀": 30}


@pytest.mark.parametrize("kind", SOURCES)
def test_progress_adds_up_to_the_size(kind, many_blocks):
    sizes = []
    source = SOURCES[kind](b"kami toru\n" * 50)
    source = source if isinstance(source, Input) else Input(source)
    segment_file(Segmenter(KAMI), replace(source, progress=sizes.append))
    assert sum(sizes) == 500


@pytest.mark.parametrize("reader", ["segment_file", "segment_lines", "encode_file"])
def test_segmented_text_gets_one_warning(reader, many_blocks):
    path = saved("t", "a@@ b@@ c@@ d\n" * 50)
    messages = warnings_of(lambda: READERS[reader](path))
    assert len([each for each in messages if "segmented already" in each]) == 1


@pytest.mark.parametrize(
    ("line", "reader", "message"),
    [
        ("\0k\0a\0m\0i\0", "count_words", "UTF-16"),
        ("a @@, b @@.", "remove_bpe_file", "pieces of raw text"),
    ],
)
def test_a_file_is_judged_by_its_start_alone(line, reader, message, many_blocks):
    odd_lines = f"{line}\n" * 50
    with pytest.raises(BpeError, match=message):
        READERS[reader](saved("t", odd_lines))
    READERS[reader](saved("t", "kami\n" * 50 + odd_lines))


def test_only_the_start_of_a_count_list_is_taken_for_ids(folder):
    rising = "".join(f"w{number:03} {number}\n" for number in range(100))
    with tiny_blocks(len(rising) // 2):
        with pytest.raises(BpeError, match="seem to be ids"):
            tools.count_words(file_of(rising), table=True)
        assert tools.count_words(file_of("a 1\n" * 200 + rising), table=True)["w099"] == 99


@pytest.mark.parametrize("reader", ["count_words", "segment_file", "encode_file", "clean"])
@pytest.mark.parametrize("change", ["cut after a line", "rewritten"])
@pytest.mark.posix("reading at an offset")
def test_a_file_that_changes_while_it_is_read_is_refused(reader, change, folder):
    """Progress is reported after a range is chosen and before it is read."""
    saved("t", "1\n" * 500)

    def change_the_file(size):
        if change == "rewritten":
            saved("t", "1 " * 500)
        else:
            os.truncate("t", 10)

    with tiny_blocks(40), pytest.raises(BpeError, match="^t: the file changed while it was read"):
        READERS[reader](Input("t", progress=change_the_file))
    assert not Path("out").exists()
