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
    """A trained tokenizer."""

    size: int
    encode: Callable[[Lines], Rows]
    decode: Callable[[Rows], Lines]


def model_of(encoder: Any) -> Model:
    """Return the model for one of our encoders."""

    def encode(lines: Lines) -> Rows:
        ids, offsets = encoder.encode_batch(lines)
        return [ids[start:end].tolist() for start, end in pairwise(offsets)]

    return Model(len(encoder), encode, encoder.decode_batch)


def tokenizer(lines: Lines, size: int, **options: Any) -> Model:
    """Train what `learn-tokenizer` writes."""
    from subword_tools import learn_tokenizer

    return model_of(learn_tokenizer([lines], size, **options))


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


def sentencepiece(lines: Lines, size: int, model_type: str = "bpe", **options: Any) -> Model:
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
        **options,
    )
    model = SentencePieceProcessor(model_proto=file.getvalue())
    return Model(len(model), model.encode, model.decode)


def best_sentencepiece(lines: Lines, size: int) -> Model:
    """Train SentencePiece's BPE with the settings that make the training text shortest.

    It may merge across scripts and digits. Its default coverage of characters leaves more ids for
    merges, and full coverage needs fewer byte pieces, so both are tried.
    """
    models = [
        sentencepiece(
            lines,
            size,
            character_coverage=coverage,
            split_by_unicode_script=False,
            split_by_number=False,
        )
        for coverage in (0.9995, 1.0)
    ]
    return min(models, key=lambda model: sum(map(len, model.encode(lines))))


def byte_level(lines: Lines, size: int) -> Model:
    """Train a byte-level BPE that splits text as GPT-2 does, with four special tokens."""
    from tokenizers import ByteLevelBPETokenizer

    model = ByteLevelBPETokenizer()
    special_tokens = ["<s>", "<pad>", "</s>", "<unk>"]
    model.train_from_iterator(lines, size, special_tokens=special_tokens, show_progress=False)

    def encode(lines: Lines) -> Rows:
        return [encoding.ids for encoding in model.encode_batch(lines)]

    return Model(model.get_vocab_size(), encode, model.decode_batch)


class Tool(NamedTuple):
    """How to train a tool, and which peer of install.py it needs."""

    train: Callable[[Lines, int], Model | None]
    needs: str | None = None


TOOLS = {
    "SentencePiece BPE, best": Tool(best_sentencepiece, "SentencePiece"),
    "learn-tokenizer": Tool(tokenizer),
    "with @@": Tool(partial(tokenizer, separator="@@")),
    "with --fold-case": Tool(partial(tokenizer, fold_case=True)),
    "complete vocabulary": Tool(complete_vocabulary),
    "SentencePiece BPE, usual": Tool(sentencepiece, "SentencePiece"),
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
    }


def main(tool: str, size: str, texts: str) -> None:
    """Print the tool's result, or `null` if it cannot make a tokenizer of this size."""
    training, held_out = json.loads(Path(texts).read_bytes())
    model = TOOLS[tool].train(training, int(size))
    print(json.dumps(measure(model, training, held_out) if model else None))


if __name__ == "__main__":
    main(*sys.argv[1:])
