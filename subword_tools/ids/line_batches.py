"""Batches: many lines in one call, with their ids as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.blocks import Block, split_blocks
from subword_tools.files.reading.inputs import refuse_table
from subword_tools.files.threads.workers import Task, process_in_order, ready
from subword_tools.forks import importing
from subword_tools.ids.encoding import Encoding
from subword_tools.model.piece_text import has_surrogate
from subword_tools.segment.dropout import checked_line_number
from subword_tools.segment.segmenter import checked_text, without_line_end

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[int64]"

_SMALL_BATCH = 1 << 15  # bytes


class FlatBatch(tuple[Array, Array]):
    """The pair `(ids, offsets)` that `encode_batch` returns.

    It has a type of its own, so that `decode_batch` does not take it for two lines of ids.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)  # a pickle must name no private class


def joined(lines: Iterable[str]) -> bytes:
    """Join the lines of a batch into one text.

    Each is ended with CRLF. After an LF alone, a line's own last CR would pass for its line end.
    """
    if isinstance(lines, str):
        raise TypeError("a batch must be a list of lines, not one string")
    refuse_table(lines)
    lines = list(lines)
    try:
        text = checked_text("\r\n".join([*lines, ""]))
    except TypeError:
        row, line = next(each for each in enumerate(lines, 1) if not isinstance(each[1], str))
        raise TypeError(f"row {row} must be str, not {type(line).__name__}") from None
    except UnicodeEncodeError:
        row = 1 + list(map(has_surrogate, lines)).index(True)
        raise BpeError(f"row {row} holds a surrogate, which is half a character; mend it") from None
    if kernels.count_lines(text) == len(lines):  # no line has an LF of its own
        return text
    return checked_text("\r\n".join([*map(without_line_end, lines), ""]))


def numbered_lines(text: bytes, numbers: Iterable[int]) -> Iterator[Task[Block]]:
    """Yield a task for each line, under the caller's number for it, which seeds its dropout."""
    numbers = [checked_line_number(number) for number in as_list(numbers)]
    lines = text.split(b"\n")[:-1]
    if len(numbers) != len(lines):
        raise ArgumentError(f"`line` has {len(numbers)} numbers for {len(lines)} lines")
    for line, number in zip(lines, numbers, strict=True):
        yield ready(Block(line + b"\n", "<text>", number), len(line))


def encode_text(encoding: Encoding, text: bytes, draws: Draws, workers: int | None) -> bytes:
    """Return the packed ids of whole lines, which a long text shares out among threads."""
    if len(text) < _SMALL_BATCH and workers is None:  # even preparing the threads would not pay
        return encoding.packed_ids(draws, Block(text, "<text>", draws.line))
    return encode_blocks(encoding, split_blocks(text, draws.line), draws, workers)


def encode_blocks(
    encoding: Encoding, blocks: Iterable[Task[Block]], draws: Draws, workers: int | None
) -> bytes:
    """Encode blocks of lines on several threads, and return the packed ids of all their lines."""
    parts: list[bytes] = []
    encode = partial(encoding.packed_ids, draws)
    process_in_order(blocks, encode, parts.append, workers, encoding.model.runs_patterns)
    return b"".join(parts)


def as_ids_and_offsets(lines: kernels.IdLines) -> tuple[Array, Array]:
    """Return all the ids in one array, and where each line starts, followed by the end."""
    offsets = lines.offsets(0, 1) + lines.total().to_bytes(8, "little")
    return _array(lines.ids(4), "<u4"), _array(offsets, "<i8")


def as_padded_rows(lines: kernels.IdLines, encoding: Encoding) -> tuple[Array, Array]:
    """Return a row for each line, padded to the longest, and each line's length."""
    numpy = _numpy()
    roles = encoding.table.special_ids
    pads_with_end_token = "padding" not in roles and "end" in roles  # as Marian does
    padding = encoding.special_id("end" if pads_with_end_token else "padding")
    lengths = _array(lines.lengths(), "<u4")
    columns = numpy.arange(lengths.max(initial=0))
    holds_an_id = columns < lengths[:, numpy.newaxis]
    rows = numpy.full(holds_an_id.shape, padding, numpy.int64)
    rows[holds_an_id] = _array(lines.ids(4), "<u4")
    return rows, lengths


def rows_of(ids: Iterable[Any], offsets: Iterable[int] | None) -> list[Any]:
    """Return a list with each line's ids.

    With no `offsets`, `ids` already has a row for each line. Otherwise the two arguments are as
    `encode_batch` returns them: flat ids with offsets, or padded rows with their lengths.
    """
    if offsets is None and isinstance(ids, tuple | list) and _is_encoded_batch(ids):
        ids, offsets = ids
    items = as_list(ids)
    if offsets is None:
        return items
    numbers = as_list(offsets)
    has_rows = getattr(ids, "ndim", 1) == 2 or (items and isinstance(items[0], Iterable))
    if has_rows:  # then the numbers are the lengths of the rows
        fits = all(0 <= length <= len(row) for row, length in zip(items, numbers, strict=False))
        if len(numbers) != len(items) or not fits:
            raise ArgumentError("beside rows of ids, `offsets` must be the length of each row")
        return [row[:length] for row, length in zip(items, numbers, strict=True)]
    if numbers != sorted(numbers) or not all(0 <= offset <= len(items) for offset in numbers):
        raise ArgumentError(f"`offsets` must rise, from 0 to at most {len(items)}")
    return [items[start:end] for start, end in pairwise(numbers)]


def _is_encoded_batch(pair: Sequence[Any]) -> bool:
    """Return True if these are the two arrays that `encode_batch` returns, and not two lines."""
    if len(pair) != 2:
        return False
    ids, numbers = pair
    dimensions = getattr(ids, "ndim", None), getattr(numbers, "ndim", None)
    if dimensions == (2, 1):  # padded rows and their lengths
        return True
    if isinstance(pair, FlatBatch):
        return True
    if dimensions != (1, 1):
        return False
    offsets = as_list(numbers)
    fits = offsets[:1] == [0] and offsets[-1] == len(ids) and offsets == sorted(offsets)
    if fits and as_list(ids) != offsets:  # two equal arrays are surely two lines
        raise ArgumentError(
            "these two arrays may be two lines, or ids and their offsets; give two lines as lists, "
            "or ids and offsets as two arguments"
        )
    return False


def as_list(numbers: Iterable[Any]) -> list[Any]:
    """Return the numbers as a list. An array or a tensor is converted whole, which is quicker."""
    if isinstance(numbers, Mapping):
        raise TypeError("expected ids, not a mapping; give one of its values, such as 'input_ids'")
    return list(numbers.tolist() if hasattr(numbers, "tolist") else numbers)


def _array(data: bytes, stored_as: str) -> Array:
    array: Array = _numpy().frombuffer(data, stored_as).astype("int64")
    return array


@cache
def _numpy() -> ModuleType:
    """Import NumPy on first use, since that is slow."""
    with importing():
        import numpy

    return numpy
