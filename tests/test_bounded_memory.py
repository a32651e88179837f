"""What keeps memory bounded: few blocks in flight, and caches that start afresh when full."""

import io
import threading

import pytest
from support import KAMI, segment_file, tiny_blocks, tiny_word_cache

from subword_tools import Input, Segmenter, remove_bpe_file


class Source(io.BytesIO):
    def __init__(self, data):
        super().__init__(data)
        self.exhausted = threading.Event()

    def read(self, size=-1):
        if not (chunk := super().read(size)):
            self.exhausted.set()
        return chunk

    read1 = read


class StalledDestination(io.BytesIO):
    """Holds up its first write, and records how far the source ever gets ahead of it."""

    def __init__(self, source):
        super().__init__()
        self.source, self.lead = source, 0

    def write(self, data):
        if not self.tell():
            self.source.exhausted.wait(0.3)  # a reader with no bound runs ahead meanwhile
        self.lead = max(self.lead, self.source.tell() - self.tell())
        return super().write(data)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("command", ["apply", "remove"])
def test_reading_waits_for_a_stalled_destination(command, workers):
    block, text = 100, b"kami toru\n" * 3000  # which neither call changes
    source = Source(text)
    destination = StalledDestination(source)
    call = Segmenter(KAMI).segment_file if command == "apply" else remove_bpe_file
    with tiny_blocks(block):
        call(source, destination, workers=workers)
    assert destination.getvalue() == text
    assert 0 < destination.lead <= 16 * block


@pytest.mark.parametrize(
    ("options", "word_regex", "result"),
    [
        ({"glossaries": [r"\d+"]}, None, "kami@@ {0}{1}"),
        ({"protect": [f"{n:02}" for n in range(100)]}, None, "kami@@ {0}{1}"),
        ({}, r"[a-z]+|\d", "kami {0} {1}"),
        (
            {"vocabulary": ["ka@@", "m@@", "i@@"], "byte_fallback": True},
            None,
            "ka@@ m@@ i@@ <0x3{0}>@@ <0x3{1}>",
        ),
    ],
    ids=["glossaries", "protect", "word-regex", "byte-fallback"],
)
def test_words_that_come_back_after_the_cache_was_full(options, word_regex, result):
    numbers = [f"{n:02}" for n in range(100)] * 3
    source = Input([f"kami{number}" for number in numbers], word_regex=word_regex)
    with tiny_blocks(30), tiny_word_cache(8):
        segmented = segment_file(Segmenter(KAMI, **options), source, workers=1)
    assert segmented.splitlines() == [result.format(*number) for number in numbers]
