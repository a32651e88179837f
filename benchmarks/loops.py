"""Times a library in a training loop: `python loops.py LIBRARY MODEL CORPUS LINES_A_CALL DROPOUT`.

It prints the seconds of one pass over the corpus, which starts with empty caches. The time to load
the library, the model and the corpus is not counted.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

# Each library's function below loads a model and returns two calls: to encode a line, and a batch.
Calls = tuple[Callable[[str], object], Callable[[list[str]], object]]


def subword_tools(codes: str, dropout: float) -> Calls:
    from subword_tools import Encoder, Segmenter

    encoder = Encoder(Segmenter(codes), "raw.dict", toolkit="fairseq", byte_fallback=True)
    encoder.encode_batch([])  # imports NumPy now, before the clock starts
    return (
        lambda line: encoder.encode(line, dropout=dropout),
        lambda lines: encoder.encode_batch(lines, dropout=dropout),
    )


def sentencepiece(model: str, dropout: float) -> Calls:
    from sentencepiece import SentencePieceProcessor

    sampling = {"enable_sampling": True, "alpha": dropout} if dropout else {}
    encode = SentencePieceProcessor(model_file=model, num_threads=2, **sampling).encode
    return encode, encode


def tokenizers(model: str, dropout: float) -> Calls:
    from tokenizers import Tokenizer

    content = json.loads(Path(model).read_bytes())
    content["model"]["dropout"] = dropout or None
    Path("scratch").write_text(json.dumps(content))
    tokenizer = Tokenizer.from_file("scratch")
    if hasattr(tokenizer, "compile"):  # from version 1.0 on
        tokenizer = tokenizer.compile()
    return (
        lambda line: tokenizer.encode(line).ids,
        lambda lines: [encoding.ids for encoding in tokenizer.encode_batch(lines)],
    )


def youtokentome(model: str, dropout: float) -> Calls:
    from youtokentome import BPE

    encode = BPE(model, n_threads=2).encode
    return (
        lambda line: encode(line, dropout_prob=dropout),
        lambda lines: encode(lines, dropout_prob=dropout),
    )


def our_transformers_class(model: str, dropout: float) -> Calls:
    from subword_tools.compat.transformers import SubwordToolsTokenizer

    tokenizer = SubwordToolsTokenizer(model)
    tokenizer.dropout = dropout
    return tokenizer, lambda lines: tokenizer(lines, padding=True)


def fast_transformers_class(model: str, dropout: float) -> Calls:
    from transformers import PreTrainedTokenizerFast

    tokenizer = PreTrainedTokenizerFast(tokenizer_file=model, pad_token="<pad>")
    tokenizer.backend_tokenizer.model.dropout = dropout or None
    return tokenizer, lambda lines: tokenizer(lines, padding=True)


LOADERS = {
    "subword-tools": subword_tools,
    "SentencePiece": sentencepiece,
    "tokenizers-0.23": tokenizers,
    "tokenizers-1.0": tokenizers,
    "YouTokenToMe": youtokentome,
    "SubwordToolsTokenizer": our_transformers_class,
    "PreTrainedTokenizerFast": fast_transformers_class,
}


def main(library: str, model: str, corpus: str, lines_a_call: str, dropout: str) -> None:
    """Encode the corpus once, and print the seconds that it took."""
    encode_line, encode_batch = LOADERS[library](model, float(dropout))
    lines = Path(corpus).read_bytes().decode().split("\n")
    lines.pop()  # the empty string after the last LF
    size = int(lines_a_call)
    batches = [lines[start : start + size] for start in range(0, len(lines), size)]
    if size == 1:
        print(seconds_for(encode_line, lines))
    else:
        print(seconds_for(encode_batch, batches))


def seconds_for(call: Callable[[Any], object], items: Iterable[object]) -> float:
    """Return the time that it takes to make the call on each item."""
    started = time.perf_counter()
    for item in items:
        call(item)
    return time.perf_counter() - started


if __name__ == "__main__":
    main(*sys.argv[1:])
