"""Trains one tool for lengths.py, and counts its ids: `lengths_tools.py TOOL SIZE TEXTS`.

TEXTS is a JSON file of training lines and held-out lines. The result is printed as JSON.
Each tool runs in a process of its own, because each peer is installed in a folder of its own.
"""

import io
import json
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

Lines = list[str]
Rows = list[list[int]]


class Model(NamedTuple):
    """A trained tokenizer. Its `reserved` ids are those that it has whatever the text."""

    size: int
    reserved: set[int]
    encode: Callable[[Lines], Rows]
    decode: Callable[[Rows], Lines]


def model_of(encoder: Any, fold_case: bool = False) -> Model:
    """Return the model for one of our encoders."""
    from subword_tools.learning.tokenizer_learning import _starting_model

    def encode(lines: Lines) -> Rows:
        ids, offsets = encoder.encode_batch(lines)
        return [ids[start:end].tolist() for start, end in pairwise(offsets)]

    def decode(rows: Rows) -> Lines:
        return [encoder.decode(row) for row in rows]

    before_learning = _starting_model(None, None, fold_case, split_digits=False, protect=None)
    reserved = {encoder.id_of(piece) for piece in before_learning.id_table.ids}
    reserved.update(n for n in range(len(encoder)) if encoder.piece_of(n).startswith("<0x"))
    return Model(len(encoder), reserved, encode, decode)


def tokenizer(lines: Lines, size: int, fold_case: bool = False) -> Model:
    """Train what `learn-tokenizer` writes."""
    from subword_tools import learn_tokenizer

    return model_of(learn_tokenizer([lines], size, fold_case=fold_case), fold_case)


def complete_vocabulary(lines: Lines, size: int) -> Model | None:
    """Train raw codes whose complete vocabulary has `size` ids, or return None if none fits."""
    from subword_tools import BpeError, Encoder, Segmenter, export, learn

    def encoder_for(codes: Any) -> Encoder:
        segmenter = Segmenter(codes)
        pieces = Counter(piece for line in lines for piece in segmenter.segment(line).split())
        vocabulary = export("fairseq", pieces, codes=codes, complete=True, byte_fallback=True)
        ids = io.BytesIO(vocabulary.encode())
        return Encoder(segmenter, ids, toolkit="fairseq", byte_fallback=True)

    # `vocab_size` leaves out the special tokens and byte pieces, so lower it until they fit too.
    vocab_size = size
    while True:
        try:
            codes = learn(lines, raw=True, vocab_size=vocab_size)
        except BpeError as error:
            print(f"no complete vocabulary of {size} ids: {error}", file=sys.stderr)
            return None
        encoder = encoder_for(codes)
        if len(encoder) <= size:
            return model_of(encoder)
        vocab_size -= len(encoder) - size


def sentencepiece(lines: Lines, size: int, model_type: str) -> Model:
    """Train SentencePiece with the settings under which it keeps the text as it is."""
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    file = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=file,
        vocab_size=size,
        model_type=model_type,
        byte_fallback=True,
        pad_id=3,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    model = SentencePieceProcessor(model_proto=file.getvalue())
    special_tokens_and_bytes = set(range(4 + 256))
    return Model(len(model), special_tokens_and_bytes, model.encode, model.decode)


def byte_level(lines: Lines, size: int) -> Model:
    """Train a byte-level BPE that splits text as GPT-2 does, with four special tokens."""
    from tokenizers import ByteLevelBPETokenizer

    model = ByteLevelBPETokenizer()
    special_tokens = ["<s>", "<pad>", "</s>", "<unk>"]
    model.train_from_iterator(lines, size, special_tokens=special_tokens, show_progress=False)

    def encode(lines: Lines) -> Rows:
        return [encoding.ids for encoding in model.encode_batch(lines)]

    special_tokens_and_bytes = set(range(4 + 256))
    return Model(model.get_vocab_size(), special_tokens_and_bytes, encode, model.decode_batch)


class Tool(NamedTuple):
    """How to train a tool, and which peer of install.py it needs."""

    train: Callable[[Lines, int], Model | None]
    needs: str | None = None


TOOLS = {
    "SentencePiece BPE": Tool(partial(sentencepiece, model_type="bpe"), "SentencePiece"),
    "learn-tokenizer": Tool(tokenizer),
    "with --fold-case": Tool(partial(tokenizer, fold_case=True)),
    "complete vocabulary": Tool(complete_vocabulary),
    "SentencePiece unigram": Tool(partial(sentencepiece, model_type="unigram"), "SentencePiece"),
    "byte-level BPE": Tool(byte_level, "tokenizers-0.23"),
}


def measure(model: Model, training: Lines, held_out: dict[str, Lines]) -> dict[str, Any]:
    """Return each held-out text's length in ids, the lines that changed, and the unused ids."""
    lengths = {}
    changed_lines = 0
    for name, lines in held_out.items():
        rows = model.encode(lines)
        lengths[name] = sum(map(len, rows))
        for line, restored in zip(lines, model.decode(rows), strict=True):
            if line != restored:
                changed_lines += 1
    unused = set(range(model.size)).difference(chain.from_iterable(model.encode(training)))
    return {
        "size": model.size,
        "lengths": lengths,
        "changed_lines": changed_lines,
        "unused": len(unused) / model.size,
        "unused_learned": len(unused - model.reserved) / (model.size - len(model.reserved)),
    }


def main(tool: str, size: str, texts: str) -> None:
    """Print the tool's result, or `null` if it cannot make a tokenizer of this size."""
    training, held_out = json.loads(Path(texts).read_bytes())
    model = TOOLS[tool].train(training, int(size))
    print(json.dumps(measure(model, training, held_out) if model else None))


if __name__ == "__main__":
    main(*sys.argv[1:])
