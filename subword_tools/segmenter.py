"""Applying codes to text. How one word merges is in `engine/python/merging.py`."""

from __future__ import annotations

import io
import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from subword_tools.codes import Codes
from subword_tools.engine import kernels
from subword_tools.errors import warn
from subword_tools.fallback import spell_unknown
from subword_tools.inputs import MAX_WORD, Block, Input, Source, read_blocks
from subword_tools.outputs import Destination, open_output
from subword_tools.parallel import process_in_order
from subword_tools.planning import Plan, make_plan
from subword_tools.restoring import first_unrestorable
from subword_tools.rewriting import SharedRewriter
from subword_tools.selecting import read_text
from subword_tools.vocabulary import Vocabulary


class Segmenter:
    """Splits words into pieces. It never changes, can be pickled, and may be shared by threads.

    Pieces that are not in the `vocabulary` are split further, and with `byte_fallback` down to
    bytes. Matches of the `glossaries`, which are patterns of `re`, are never split, nor are the
    lines of `protect`.

    Each method takes `dropout`, the probability that a merge is passed over. A line's result then
    depends only on `seed`, its number within the call, and its text. With no seed, each call draws
    a fresh one.
    """

    def __init__(
        self,
        codes: Codes | Source,
        *,
        separator: str = "@@",
        vocabulary: Vocabulary | Source | None = None,
        glossaries: Iterable[str] = (),
        protect: Source | None = None,
        byte_fallback: bool = False,
    ) -> None:
        plan = make_plan(codes, separator, vocabulary, glossaries, protect, byte_fallback)
        self.__setstate__(plan)

    def segment(self, text: str, *, dropout: float = 0.0, seed: int | None = None) -> str:
        """Segment a line, or several: `lowest` -> `low@@ est`."""
        return self._segment_text(text, 1, dropout, _seed_for(dropout, seed) if dropout else 0)

    def segment_lines(
        self, source: Source, *, dropout: float = 0.0, seed: int | None = None
    ) -> Iterator[str]:
        """Yield one result for each string of an iterable, or for each line of a file."""
        seed = _seed_for(dropout, seed)
        if isinstance(source, str | os.PathLike | Input) or hasattr(source, "read"):
            for block in read_text(source):
                segmented, unrestorable = self._segment_block(self._prepare(block), dropout, seed)
                self._warn_once(unrestorable)
                yield from io.StringIO(segmented.decode(), newline="\n")
        else:
            for number, line in enumerate(source, 1):
                line = line.removeprefix("\ufeff") if number == 1 else line
                yield self._segment_text(line, number, dropout, seed)

    def segment_file(
        self,
        source: Source,
        destination: Destination,
        *,
        dropout: float = 0.0,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        """Segment a whole source on several threads, in bounded memory."""
        work = partial(self._segment_block, dropout=dropout, seed=_seed_for(dropout, seed))
        with open_output(destination) as write:

            def deliver(result: tuple[bytes, str | None]) -> None:
                write(result[0])
                self._warn_once(result[1])

            # Patterns run here, in the reading thread, where Ctrl-C can stop a slow one.
            blocks = map(self._prepare, read_text(source))
            process_in_order(blocks, work, deliver, workers)

    def count_pieces(self, words: Mapping[str, int], *, workers: int | None = None) -> Vocabulary:
        """The vocabulary of a text once it is segmented, from the counts of its words."""
        words = words if isinstance(words, Vocabulary) else Vocabulary(words)

        def segment(text: bytes) -> bytes:
            # No word comes twice, so a cache that outlives its block would only take up memory.
            return self._fall_back(self._new_worker().segment(self._mark(text), 1, 0.0, 0))

        return words._rewritten(segment, workers)

    def __getstate__(self) -> Plan:
        return self._plan

    def __setstate__(self, plan: Plan) -> None:
        self._plan, self._separator = plan, plan.separator
        joint = plan.separator + b" "
        model = kernels.Model(plan.codes._body, plan.codes.version == "0.1")
        inner, last = kernels.Replacements(), kernels.Replacements()
        plan.fill(inner, last, joint)
        self._new_worker = partial(kernels.Worker, model, joint, inner, last)
        # Each has a cache, and serves one thread at a time. Popping and appending are atomic.
        self._idle_workers: list[kernels.Worker] = []
        self._warned = False

        # What happens to a block before and after the kernel. `bytes` leaves it as it is.
        self._mark: Callable[[bytes], bytes] = bytes
        self._fall_back: Callable[[bytes], bytes] = bytes
        if plan.glossaries.finders:
            self._mark = SharedRewriter(plan.glossaries.mark)
        if plan.known:
            spell = partial(spell_unknown, plan.known, plan.separator, plan.glossaries.keeps)
            self._fall_back = SharedRewriter(spell)
        self._plain = not (plan.glossaries.finders or plan.known)

    def _prepare(self, block: Block) -> Block:
        return block._replace(data=self._mark(block.data))

    def _run(self, text: bytes, line: int, dropout: float, seed: int) -> bytes:
        try:
            worker = self._idle_workers.pop()
        except IndexError:
            worker = self._new_worker()
        segmented = worker.segment(text, line, dropout, seed)
        self._idle_workers.append(worker)
        return segmented

    def _segment_block(self, block: Block, dropout: float, seed: int) -> tuple[bytes, str | None]:
        """The result, and the place of the first line that could not be restored from it."""
        segmented = self._run(block.data, (block.line - 1) * block.cells + 1, dropout, seed)
        index = None if self._warned else first_unrestorable(block.data, segmented, self._separator)
        place = None if index is None else block.place(index)
        return block.put_back(self._fall_back(segmented)), place

    def _segment_text(self, text: str, line: int, dropout: float, seed: int) -> str:
        data = text.encode()
        if len(data) > MAX_WORD:
            for _ in read_blocks(io.BytesIO(data)):  # which enforces the limits
                pass
        if not self._plain or self._separator in data:
            block = self._prepare(Block(data, "<text>", line))
            segmented, unrestorable = self._segment_block(block, dropout, seed)
            self._warn_once(unrestorable)
            return segmented.decode()
        return self._run(data, line, dropout, seed).decode()

    def _warn_once(self, place: str | None) -> None:
        if place and not self._warned:
            self._warned = True
            warn(
                f"{place}: a word ends in {self._separator.decode()!r}, so removing the "
                "segmentation will not restore it; choose another --separator"
            )


def _seed_for(dropout: float, seed: int | None) -> int:
    if not 0 <= dropout <= 1:
        raise ValueError(f"dropout must be from 0 to 1, not {dropout}")
    return int.from_bytes(os.urandom(8), "little") if seed is None else operator.index(seed) % 2**64
