"""Times a library in a loop: `python loops.py LIBRARY MODEL CORPUS TASK DROPOUT [IDS]`.

It prints the seconds of one pass over the corpus. The time to load the library, the model and the
corpus is not counted. IDS is a file of the ids that each line must get. The tasks are:

encode         turn a line into a list of ids, starting with empty caches
encode-again   the same, after an untimed pass has filled the caches
encode-batch   turn 64 lines into arrays of ids, starting with empty caches
decode         turn a list of ids back into a line
decode-batch   turn 64 lists of ids back into lines
pieces         find the id, text and span of each piece of a line, starting with empty caches
"""

import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

BATCH = 64
THREADS = 2
# After the clock stops, one line in this many is checked.
CHECK_EVERY = 20
# SentencePiece's format cannot tell this character from a space, so lines with it are not checked.
WORD_START = "▁"

Rows = list[list[int]]


class Call(NamedTuple):
    """A library's function, and the step that makes a list or a string of its result, if needed.

    Both are timed. Where the library has such a function, it is not wrapped in one of our own.
    """

    function: Callable[[Any], Any]
    finish: Callable[[Any], Any] | None = None

    def result(self, item: Any) -> Any:
        result = self.function(item)
        return self.finish(result) if self.finish else result

    def seconds_for(self, items: Iterable[Any]) -> float:
        """Return the time that it takes to make the call on each item."""
        function, finish = self
        started = time.perf_counter()
        if finish:
            for item in items:
                finish(function(item))
        else:
            for item in items:
                function(item)
        return time.perf_counter() - started


class Calls(NamedTuple):
    """A library's fastest call for each task. Only those that a job times are set."""

    encode: Call
    encode_batch: Call
    # Turns the result of `encode_batch` into lists. It serves the check, and is not timed.
    rows_of: Callable[[Any], Rows] = list
    decode: Call | None = None
    decode_batch: Call | None = None
    pieces: Call | None = None


def rows_of_flat(result: tuple[Any, Any]) -> Rows:
    """Cut one array of ids into rows, at an array of offsets."""
    ids, offsets = result
    return [ids[start:end].tolist() for start, end in pairwise(offsets)]


def rows_of_buffers(result: tuple[bytes, bytes]) -> Rows:
    """Cut the bytes of 32-bit ids into rows, at the bytes of 64-bit offsets."""
    ids, offsets = result
    return rows_of_flat((memoryview(ids).cast("I"), memoryview(offsets).cast("Q")))


def rows_of_padded(result: tuple[Any, Any]) -> Rows:
    matrix, lengths = result
    return [row[:length].tolist() for row, length in zip(matrix, lengths, strict=True)]


def rows_of_arrays(arrays: list[Any]) -> Rows:
    return [array.tolist() for array in arrays]


def rows_of_encodings(encodings: list[Any]) -> Rows:
    return [encoding.ids for encoding in encodings]


def for_each(function: Callable[[Any], Any]) -> Call:
    """Return a call for a batch that calls the function on each of its items."""
    return Call(partial(map, function), list)


def subword_tools(model: str, dropout: float) -> Calls:
    from subword_tools import Encoder

    encoder = Encoder.load(model)
    return Calls(
        Call(partial(encoder.encode, dropout=dropout) if dropout else encoder.encode),
        Call(partial(encoder.encode_batch, dropout=dropout) if dropout else encoder.encode_batch),
        rows_of_flat,
        Call(encoder.decode),
        Call(encoder.decode_batch),
        Call(encoder.pieces),
    )


def gigatoken(model: str, dropout: float) -> Calls:
    from gigatoken import Tokenizer
    from numpy import ndarray

    if model.endswith(".spm"):
        backend = Tokenizer.from_sentencepiece(model).backend
        # With this kind of model, its calls for a batch are several times as slow on 64 lines.
        encode_batch = for_each(backend.encode)
        rows_of: Callable[[Any], Rows] = rows_of_arrays
    else:
        tokenizer = Tokenizer(Path(model))
        backend = tokenizer.backend
        # On 64 lines, `encode_batch` is slower than this, and threads gain nothing.
        encode_batch = Call(partial(tokenizer.encode_batch_padded, pad_id=0, parallel=False))
        rows_of = rows_of_padded
    encode = Call(backend.encode, ndarray.tolist)
    decode = Call(backend.decode, bytes.decode)
    # It has no call that decodes a batch.
    decode_batch = Call(partial(map, backend.decode), lambda lines: list(map(bytes.decode, lines)))
    return Calls(encode, encode_batch, rows_of, decode, decode_batch)


def with_flat_batches(tokenizer: Any) -> Calls:
    """Return the calls of snaptokens or fastokens, which have the same interface."""
    return Calls(
        Call(tokenizer.encode, attrgetter("ids")),
        Call(tokenizer.encode_batch_flat),
        rows_of_buffers,
        Call(tokenizer.decode),
        Call(tokenizer.decode_batch),
    )


def snaptokens(model: str, dropout: float) -> Calls:
    from snaptokens import Tokenizer

    return with_flat_batches(Tokenizer.from_file(model))


def fastokens(model: str, dropout: float) -> Calls:
    from fastokens import Tokenizer

    return with_flat_batches(Tokenizer.from_file(model))


def sentencepiece(model: str, dropout: float) -> Calls:
    from sentencepiece import SentencePieceProcessor, ThreadPool

    sampling = {"enable_sampling": True, "alpha": dropout} if dropout else {}
    processor = SentencePieceProcessor(model_file=model, **sampling)
    pool = ThreadPool(THREADS)
    return Calls(
        Call(processor.encode),
        Call(partial(processor.encode, return_type="numpy", thread_pool=pool)),
        rows_of_arrays,
        Call(processor.decode),
        Call(partial(processor.decode, thread_pool=pool)),
    )


def compiled_tokenizers(model: str, dropout: float) -> Calls:
    """Load tokenizers 1.0. A batch stays in its own objects, as it has no arrays for a batch."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(model).compile()
    return Calls(
        Call(tokenizer.encode, attrgetter("ids")),
        Call(tokenizer.encode_batch),
        rows_of_encodings,
        Call(tokenizer.decode),
        for_each(tokenizer.decode),  # it has no call that decodes a batch
    )


def tokenizers_with_dropout(model: str, dropout: float) -> Calls:
    """Load tokenizers 0.23, the last version that has dropout."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(model)
    tokenizer.model.dropout = dropout
    encode = Call(tokenizer.encode, attrgetter("ids"))
    return Calls(encode, Call(tokenizer.encode_batch_fast), rows_of_encodings)


def youtokentome(model: str, dropout: float) -> Calls:
    from youtokentome import BPE

    encode = Call(partial(BPE(model, n_threads=THREADS).encode, dropout_prob=dropout))
    return Calls(encode, encode)


def padded_by(tokenizer: Any) -> Calls:
    """Return the calls of a class of transformers, which pads each batch."""
    return Calls(Call(tokenizer), Call(partial(tokenizer, padding=True)))


def our_transformers_class(model: str, dropout: float) -> Calls:
    from subword_tools.compat.transformers import SubwordToolsTokenizer

    return padded_by(SubwordToolsTokenizer(model))


def fast_transformers_class(model: str, dropout: float) -> Calls:
    from transformers import PreTrainedTokenizerFast

    return padded_by(PreTrainedTokenizerFast(tokenizer_file=model, pad_token="<pad>"))


LOADERS = {
    "subword-tools": subword_tools,
    "gigatoken": gigatoken,
    "snaptokens": snaptokens,
    "fastokens": fastokens,
    "SentencePiece": sentencepiece,
    "tokenizers-1.0": compiled_tokenizers,
    "tokenizers-0.23": tokenizers_with_dropout,
    "YouTokenToMe": youtokentome,
    "SubwordToolsTokenizer": our_transformers_class,
    "PreTrainedTokenizerFast": fast_transformers_class,
}


def in_batches(items: list[Any]) -> list[list[Any]]:
    return [items[start : start + BATCH] for start in range(0, len(items), BATCH)]


def main(library: str, model: str, corpus: str, task: str, dropout: str, ids: str = "") -> None:
    """Do the task once on the whole corpus, and print the seconds that it took."""
    calls = LOADERS[library](model, float(dropout))
    with open(corpus, encoding="utf-8", newline="\n") as file:
        lines = [line[:-1] for line in file]
    call = {
        "encode": calls.encode,
        "encode-again": calls.encode,
        "encode-batch": calls.encode_batch,
        "decode": calls.decode,
        "decode-batch": calls.decode_batch,
        "pieces": calls.pieces,
    }[task]
    if call is None:
        sys.exit(f"there is no loop for {task} with {library}")

    items: list[Any] = lines
    if task.startswith("decode"):
        items = [calls.encode.result(line) for line in lines]
    if task.endswith("batch"):
        items = in_batches(items)
    # One call comes first, so that what a library imports or builds on first use is not timed.
    call.seconds_for(items if task == "encode-again" else items[:1])
    print(call.seconds_for(items))

    sample = lines[::CHECK_EVERY]
    if ids:
        check_ids(calls, sample, ids)
    if calls.decode and not float(dropout):
        check_text(calls, task, [line for line in sample if WORD_START not in line])


def check_ids(calls: Calls, sample: list[str], ids: str) -> None:
    """Exit unless the sample's lines get the ids that the file has, alone and in a batch."""
    rows = calls.rows_of(calls.encode_batch.result(sample))
    with open(ids, encoding="utf-8") as file:
        wanted = [list(map(int, line.split())) for line in islice(file, 0, None, CHECK_EVERY)]
    for line, row, expected in zip(sample, rows, wanted, strict=True):
        if WORD_START not in line and not row == calls.encode.result(line) == expected:
            sys.exit(f"the ids of {line!r} are not those in {ids}")


def check_text(calls: Calls, task: str, lines: list[str]) -> None:
    """Exit unless the lines' ids decode to the lines, and are the ids of their pieces."""
    rows = calls.rows_of(calls.encode_batch.result(lines))
    if calls.decode and list(map(calls.decode.result, rows)) != lines:
        sys.exit("decode does not restore the lines")
    if task == "decode-batch" and calls.decode_batch and calls.decode_batch.result(rows) != lines:
        sys.exit("decode_batch does not restore the lines")
    if task == "pieces" and calls.pieces:
        for line, ids in zip(lines, rows, strict=True):
            if [piece["id"] for piece in calls.pieces.result(line)] != ids:
                sys.exit(f"pieces and encode give different ids for {line!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
