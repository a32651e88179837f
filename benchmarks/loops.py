"""Times a library in a training loop: `python loops.py LIBRARY MODEL CORPUS LINES_A_CALL DROPOUT`.

It prints the seconds of one pass, which starts with empty caches. Loading is not counted.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

Calls = tuple[Callable[[str], object], Callable[[list[str]], object]]  # for a line, and for a batch


def subword_tools(codes: str, dropout: float) -> Calls:
    from subword_tools import Encoder, Segmenter

    encoder = Encoder(Segmenter(codes), "raw.dict", toolkit="fairseq", byte_fallback=True)
    encoder.encode_batch([])  # which imports NumPy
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
    tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # from 1.0 on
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


def main(library: str, model: str, corpus: str, lines_a_call: str, dropout: str) -> None:
    loaders = {"subword": subword_tools, "sentencepiece": sentencepiece}
    loaders |= {"tokenizers": tokenizers, "youtokentome": youtokentome}
    for_line, for_batch = loaders[library.lower().split("-")[0]](model, float(dropout))
    lines, size = Path(corpus).read_bytes().decode().split("\n")[:-1], int(lines_a_call)
    batches = [lines[start : start + size] for start in range(0, len(lines), size)]
    call, items = (for_line, lines) if size == 1 else (for_batch, batches)
    started = time.perf_counter()
    for item in items:
        call(item)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
