"""Few blocks are in flight, however slow the destination is."""

import io
import threading

import pytest
from support import KAMI, tiny_blocks

from subword_tools import Segmenter, remove_bpe_file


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
