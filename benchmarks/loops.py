"""Times a library in a loop: `python loops.py LIBRARY MODEL CORPUS LINES_A_CALL DROPOUT [TASK]`.

It prints the seconds of one pass over the corpus. The time to load the library, the model and the
corpus is not counted. The tasks are:

encode         turn text into ids, starting with empty caches (the default)
encode-again   the same, after an untimed pass has filled the caches
decode         turn lists of ids back into text
pieces         find each piece's id, text and span, a line a call, starting with empty caches
"""

import json
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

# After the clock stops, one line in this many is checked.
CHECK_EVERY = 100


class Calls(NamedTuple):
    """A library's calls, which its function below returns. Only those that a job times are set."""

    encode: Callable[[str], Any]
    encode_batch: Callable[[list[str]], Any] | None = None
    decode: Callable[[list[int]], str] | None = None
    decode_batch: Callable[[list[list[int]]], list[str]] | None = None
    pieces: Callable[[str], Any] | None = None


def subword_tools(codes: str, dropout: float) -> Calls:
    from subword_tools import Encoder, Segmenter

    encoder = Encoder(Segmenter(codes), "raw.dict", toolkit="fairseq", byte_fallback=True)
    encoder.encode_batch([])  # imports NumPy now, before the clock starts
    return Calls(
        lambda line: encoder.encode(line, dropout=dropout),
        lambda lines: encoder.encode_batch(lines, dropout=dropout),
        # An earlier build may lack one of these, and can still be timed on the others.
        getattr(encoder, "decode", None),
        getattr(encoder, "decode_batch", None),
        getattr(encoder, "pieces", None),
    )


def gigatoken(ranks: str, dropout: float) -> Calls:
    from gigatoken import Tokenizer

    encode = Tokenizer.from_tiktoken(ranks, pretokenizer="gpt2").encode
    encode("")  # imports NumPy now, before the clock starts
    return Calls(lambda line: encode(line).tolist())


def sentencepiece(model: str, dropout: float) -> Calls:
    from sentencepiece import SentencePieceProcessor

    sampling = {"enable_sampling": True, "alpha": dropout} if dropout else {}
    encode = SentencePieceProcessor(model_file=model, num_threads=2, **sampling).encode
    return Calls(encode, encode)


def tokenizers(model: str, dropout: float) -> Calls:
    from tokenizers import Tokenizer

    content = json.loads(Path(model).read_bytes())
    content["model"]["dropout"] = dropout or None
    content["decoder"] = {"type": "BPEDecoder", "suffix": "</w>"}
    Path("scratch").write_text(json.dumps(content))
    tokenizer = Tokenizer.from_file("scratch")
    if hasattr(tokenizer, "compile"):  # from version 1.0 on
        tokenizer = tokenizer.compile()
    return Calls(
        lambda line: tokenizer.encode(line).ids,
        lambda lines: [encoding.ids for encoding in tokenizer.encode_batch(lines)],
        tokenizer.decode,
        lambda rows: list(map(tokenizer.decode, rows)),  # version 1.0 has no call for a batch
    )


def youtokentome(model: str, dropout: float) -> Calls:
    from youtokentome import BPE

    encode = BPE(model, n_threads=2).encode
    return Calls(
        lambda line: encode(line, dropout_prob=dropout),
        lambda lines: encode(lines, dropout_prob=dropout),
    )


def our_transformers_class(model: str, dropout: float) -> Calls:
    from subword_tools.compat.transformers import SubwordToolsTokenizer

    tokenizer = SubwordToolsTokenizer(model)
    tokenizer.dropout = dropout
    return Calls(tokenizer, lambda lines: tokenizer(lines, padding=True))


def fast_transformers_class(model: str, dropout: float) -> Calls:
    from transformers import PreTrainedTokenizerFast

    tokenizer = PreTrainedTokenizerFast(tokenizer_file=model, pad_token="<pad>")
    tokenizer.backend_tokenizer.model.dropout = dropout or None
    return Calls(tokenizer, lambda lines: tokenizer(lines, padding=True))


LOADERS = {
    "subword-tools": subword_tools,
    "gigatoken": gigatoken,
    "SentencePiece": sentencepiece,
    "tokenizers-0.23": tokenizers,
    "tokenizers-1.0": tokenizers,
    "YouTokenToMe": youtokentome,
    "SubwordToolsTokenizer": our_transformers_class,
    "PreTrainedTokenizerFast": fast_transformers_class,
}


def main(
    library: str, model: str, corpus: str, lines_a_call: str, dropout: str, task: str = "encode"
) -> None:
    """Do the task once on the whole corpus, and print the seconds that it took."""
    calls = LOADERS[library](model, float(dropout))
    lines = Path(corpus).read_bytes().decode().split("\n")
    lines.pop()  # the empty string after the last LF
    size = int(lines_a_call)

    items: list[Any] = lines
    call: Callable[[Any], object] | None
    if task in ("encode", "encode-again"):
        call = calls.encode if size == 1 else calls.encode_batch
    elif task == "decode":
        items = [calls.encode(line) for line in lines]
        call = calls.decode if size == 1 else calls.decode_batch
    elif task == "pieces" and size == 1:
        call = calls.pieces
    else:
        call = None
    if call is None:
        sys.exit(f"there is no loop for {task} with {library} and {size} lines a call")
    if size > 1:
        items = [items[start : start + size] for start in range(0, len(items), size)]

    if task == "encode-again":
        seconds_for(call, items)
    print(seconds_for(call, items))
    if library == "subword-tools" and not float(dropout):
        check(calls, task, lines[::CHECK_EVERY])


def check(calls: Calls, task: str, lines: list[str]) -> None:
    """Exit unless the lines' ids decode to the lines, and are the ids of their pieces."""
    rows = [calls.encode(line) for line in lines]
    if calls.decode and list(map(calls.decode, rows)) != lines:
        sys.exit("decode does not restore the lines")
    if task == "decode" and calls.decode_batch and calls.decode_batch(rows) != lines:
        sys.exit("decode_batch does not restore the lines")
    if task == "pieces" and calls.pieces:
        for line, ids in zip(lines, rows, strict=True):
            if [piece["id"] for piece in calls.pieces(line)] != ids:
                sys.exit(f"pieces and encode give different ids for {line!r}")


def seconds_for(call: Callable[[Any], object], items: Iterable[object]) -> float:
    """Return the time that it takes to make the call on each item."""
    started = time.perf_counter()
    for item in items:
        call(item)
    return time.perf_counter() - started


if __name__ == "__main__":
    main(*sys.argv[1:])
