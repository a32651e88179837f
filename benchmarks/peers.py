"""Runs another tool on one job, with its best settings: `python peers.py FUNCTION ARGUMENT...`."""

import base64
import json
import random
import sys
from array import array
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain, islice, pairwise
from pathlib import Path

THREADS = 2


def alphabet(corpus: str, *, marks_ends: bool = True) -> int:
    """Some tools count the first symbols towards their size. `prepare` counts them, untimed.

    A tool that marks the starts of words has one marker, and no second form of a last character.
    """
    characters, finals = map(int, Path(f"{corpus}.symbols").read_text().split())
    return characters + (finals if marks_ends else 1)


def batches(corpus: str, size: int = 20000) -> Iterator[list[str]]:
    with open(corpus, encoding="utf-8", newline="\n") as lines:
        while batch := [line[:-1] for line in islice(lines, size)]:
            yield batch


def write_lines(lines: Iterable[str]) -> None:
    with open(1, "w", encoding="utf-8") as out:
        out.writelines(f"{line}\n" for line in lines)


def prepare(corpus: str) -> None:
    characters, finals = set(), set()
    with open(corpus, encoding="utf-8") as lines:
        for word in {word for line in lines for word in line.split()}:
            characters.update(word)
            finals.add(word[-1])
    print(len(characters), len(finals))


def gigabpe_learn(corpus: str, merges: str) -> None:
    import gigabpe

    gigabpe.train_bpe(
        [corpus],
        alphabet(corpus) + int(merges),
        pretokenizer="whitespace",
        end_of_word_suffix="</w>",
        min_frequency=2,
        threads=THREADS,
    )


def gigatoken_learn(corpus: str, merges: str, ranks: str) -> None:
    import gigatoken

    tokens, _ = gigatoken.train_bpe(corpus, 256 + int(merges), [], separator=b"\n")
    Path(ranks).write_bytes(
        b"".join(b"%s %d\n" % (base64.b64encode(tokens[n]), n) for n in sorted(tokens))
    )


def gigatoken_apply(corpus: str, ranks: str) -> None:
    from gigatoken import TextFileSource, Tokenizer

    tokenizer = Tokenizer.from_tiktoken(ranks, pretokenizer="gpt2")
    tokenizer.encode_files(TextFileSource([corpus]), parallel=True)


def fastokens_model(corpus: str, merges: str, model: str) -> None:
    """fastokens cannot learn, and applies only byte-level models."""
    from tokenizers import ByteLevelBPETokenizer

    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train([corpus], vocab_size=256 + int(merges), show_progress=False)
    tokenizer.save(model)


def fastokens_apply(corpus: str, model: str) -> None:
    from fastokens import Tokenizer

    tokenizer = Tokenizer.from_file(model)
    with open(corpus, encoding="utf-8", newline="\n") as file:
        while chunks := [*islice(iter(lambda: file.read(1 << 18) + file.readline(), ""), 64)]:
            tokenizer.encode_batch_flat(chunks)


def check_sweep(report: str, pieces: str) -> None:
    """Its largest size must agree with the vocabulary of the segmented text."""
    largest = json.loads(Path(report).read_bytes())["sizes"][-1]
    _check_totals(largest, pieces)


def check_stats(report: str, words: str) -> None:
    _check_totals(json.loads(Path(report).read_bytes()), words)


def _check_totals(figures: dict[str, int], table: str) -> None:
    counts = [int(line.split(b" ")[1]) for line in Path(table).read_bytes().split(b"\n")[:-1]]
    if (figures["types"], figures["tokens"]) != (len(counts), sum(counts)):
        sys.exit(f"the totals are not those of {table}")


def tokenizers_learn(corpus: str, merges: str, model: str) -> None:
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE(end_of_word_suffix="</w>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.BpeTrainer(
        vocab_size=alphabet(corpus) + int(merges),
        min_frequency=2,
        end_of_word_suffix="</w>",
        show_progress=False,
    )
    tokenizer.train([corpus], trainer)
    tokenizer.save(model)


def tokenizers_apply(corpus: str, model: str) -> None:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(model).compile()
    for batch in batches(corpus):
        tokenizer.encode_batch(batch)


def sentencepiece_learn(corpus: str, merges: str, model: str) -> None:
    import sentencepiece

    sentencepiece.SentencePieceTrainer.train(
        input=corpus,
        model_prefix=model,
        model_type="bpe",
        vocab_size=alphabet(corpus, marks_ends=False) + int(merges) + 3,  # its special symbols
        normalization_rule_name="identity",
        character_coverage=1.0,
        num_threads=THREADS,
        minloglevel=2,
    )


def sentencepiece_learn_raw(corpus: str, size: str, model: str) -> None:
    """With its default normalisation and coverage, as people use it."""
    import sentencepiece

    sentencepiece.SentencePieceTrainer.train(
        input=corpus, model_prefix=model, model_type="bpe", vocab_size=int(size), minloglevel=2
    )


def sentencepiece_apply(corpus: str, model: str) -> None:
    from sentencepiece import SentencePieceProcessor

    encode = SentencePieceProcessor(model_file=model, num_threads=THREADS).encode
    write_lines(" ".join(x) for batch in batches(corpus) for x in encode(batch, out_type=str))


def sentencepiece_ids(corpus: str, model: str) -> None:
    from sentencepiece import SentencePieceProcessor

    encode = SentencePieceProcessor(model_file=model, num_threads=THREADS, add_eos=True).encode
    with open(f"{corpus}.bin", "wb") as file:
        for batch in batches(corpus):
            array("H", chain.from_iterable(encode(batch))).tofile(file)


def sentencepiece_restore(pieces: str, model: str) -> None:
    from sentencepiece import SentencePieceProcessor

    decode = SentencePieceProcessor(model_file=model).decode_pieces
    write_lines(decode(line.split(" ")) for batch in batches(pieces) for line in batch)


def pyonmttok_apply(corpus: str, codes: str) -> None:
    from pyonmttok import Tokenizer

    tokenizer = Tokenizer("aggressive", joiner_annotate=True, bpe_model_path=codes)
    tokenizer.tokenize_file(corpus, "/dev/stdout", num_threads=THREADS)


def pyonmttok_restore(pieces: str) -> None:
    from pyonmttok import Tokenizer

    Tokenizer("aggressive", joiner_annotate=True).detokenize_file(pieces, "/dev/stdout")


def youtokentome_learn(corpus: str, merges: str, model: str) -> None:
    import youtokentome

    size = alphabet(corpus, marks_ends=False) + int(merges) + 4  # its special symbols
    youtokentome.BPE.train(corpus, model, size, n_threads=THREADS)


def decode_npy(name: str) -> None:
    import numpy

    from subword_tools import Encoder, Segmenter

    encoder = Encoder(Segmenter("raw.codes"), "raw.dict", toolkit="fairseq", byte_fallback=True)
    ids, offsets = (numpy.load(f"{name}.{part}.npy") for part in ("ids", "offsets"))
    lines = (" ".join(map(str, ids[a:b].tolist())) for a, b in pairwise(offsets.tolist()))
    encoder.decode_file(lines, sys.stdout.buffer)


def each_line(library: str, codes: str, corpus: str, dropout: str = "0") -> None:
    """One call of a Python API for each line."""
    if library == "subword_tools":
        from subword_tools import Segmenter

        segment = Segmenter(codes).segment
    else:
        module = import_module(f"{library}.apply_bpe")
        with open(codes, encoding="utf-8") as file:
            segment = module.BPE(file).process_line
        if float(dropout):
            random.seed(1)
            segment = partial(segment, dropout=float(dropout))
    with open(corpus, encoding="utf-8") as lines, open(1, "w", encoding="utf-8") as out:
        out.writelines(map(segment, lines))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
