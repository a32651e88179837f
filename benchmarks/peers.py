"""Runs another tool on one job, with its best settings: `python peers.py FUNCTION ARGUMENT...`.

It also has the loops over our own Python API, and the checks that need Python.
"""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

THREADS = 2
STDOUT = 1  # the file descriptor


def alphabet(corpus: str, *, marks_ends: bool = True) -> int:
    """Return the number of symbols before any merge, from the figures that `prepare` wrote.

    Some tools count these symbols towards the size that they are asked for. A tool that marks the
    ends of words has a second symbol for each word-final character. A tool that marks the starts
    has one more symbol, the marker itself.
    """
    characters, finals = map(int, Path(f"{corpus}.symbols").read_text().split())
    return characters + (finals if marks_ends else 1)


def batches(corpus: str, size: int = 20000) -> Iterator[list[str]]:
    """Yield the lines of the corpus in lists of `size`, each line without its LF."""
    with open(corpus, encoding="utf-8", newline="\n") as lines:
        while batch := [line[:-1] for line in islice(lines, size)]:
            yield batch


def write_lines(lines: Iterable[str]) -> None:
    with open(STDOUT, "w", encoding="utf-8") as out:
        out.writelines(f"{line}\n" for line in lines)


def prepare(corpus: str) -> None:
    """Print the numbers of distinct characters and of distinct word-final characters."""
    characters = set()
    finals = set()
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


def gigatoken_learn(corpus: str, merges: str) -> None:
    import gigatoken

    gigatoken.train_bpe(corpus, 256 + int(merges), [], separator=b"\n")


def gigatoken_apply(corpus: str, model: str) -> None:
    """Encode the corpus as one text, with a byte-level model."""
    from gigatoken import TextFileSource, Tokenizer

    Tokenizer(Path(model)).encode_files(TextFileSource([corpus]), parallel=True)


def gigatoken_lines(corpus: str, model: str) -> Any:
    """Return the ids of each line, with a model in SentencePiece's format."""
    from gigatoken import TextFileSource, Tokenizer

    source = TextFileSource([corpus], separator=b"\n")
    return Tokenizer.from_sentencepiece(model).encode_files(source, parallel=True)


def gigatoken_check(corpus: str, model: str, ids: str) -> None:
    """Exit unless `gigatoken_lines` gives the file's ids for each line without a literal ▁."""
    rows = gigatoken_lines(corpus, model).to_list()
    lines = chain.from_iterable(batches(corpus))
    with open(ids, encoding="utf-8") as file:
        for line, row, expected in zip(lines, rows, file, strict=True):
            if "▁" not in line and row != list(map(int, expected.split())):
                sys.exit(f"the ids of {line!r} are not those in {ids}")


def byte_level_learn(corpus: str, size: str, model: str) -> None:
    """Learn a byte-level model, which splits text as GPT-2 does."""
    from tokenizers import ByteLevelBPETokenizer

    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train([corpus], vocab_size=int(size), show_progress=False)
    tokenizer.save(model)


def fastokens_apply(corpus: str, model: str) -> None:
    from fastokens import Tokenizer

    tokenizer = Tokenizer.from_file(model)
    with open(corpus, encoding="utf-8", newline="\n") as file:
        chunks_of_file = _chunks(file)
        while chunks := list(islice(chunks_of_file, 64)):
            tokenizer.encode_batch_flat(chunks)


def _chunks(file: TextIO) -> Iterator[str]:
    """Yield the file's text in whole lines, about 256,000 characters at a time."""
    while chunk := file.read(1 << 18) + file.readline():
        yield chunk


def check_sweep(report: str, pieces: str) -> None:
    """Exit unless the sweep's largest size agrees with the vocabulary of the segmented text."""
    largest = json.loads(Path(report).read_bytes())["sizes"][-1]
    _check_totals(largest, pieces)


def check_stats(report: str, words: str) -> None:
    """Exit unless the totals of `stats` agree with the count list of the same text."""
    _check_totals(json.loads(Path(report).read_bytes()), words)


def _check_totals(figures: dict[str, int], count_list: str) -> None:
    counts = []
    with open(count_list, "rb") as lines:
        for line in lines:
            _, count = line.split(b" ")
            counts.append(int(count))
    if figures["types"] != len(counts) or figures["tokens"] != sum(counts):
        sys.exit(f"the totals are not those of {count_list}")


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
    """Learn a model that, like ours, changes no text."""
    import sentencepiece

    sentencepiece.SentencePieceTrainer.train(
        input=corpus,
        model_prefix=model,
        model_type="bpe",
        vocab_size=int(size),
        byte_fallback=True,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        num_threads=THREADS,
        minloglevel=2,
    )


def sentencepiece_apply(corpus: str, model: str) -> None:
    from sentencepiece import SentencePieceProcessor, ThreadPool

    processor = SentencePieceProcessor(model_file=model)
    encode = partial(processor.encode, return_type=str, thread_pool=ThreadPool(THREADS))
    encoded_batches = map(encode, batches(corpus))
    write_lines(" ".join(pieces) for pieces in chain.from_iterable(encoded_batches))


def sentencepiece_ids(corpus: str, model: str) -> None:
    """Write the ids of all the lines to CORPUS.bin, as one array of 16-bit numbers."""
    import numpy
    from sentencepiece import SentencePieceProcessor, ThreadPool

    processor = SentencePieceProcessor(model_file=model, add_eos=True)
    encode = partial(processor.encode, return_type="numpy", thread_pool=ThreadPool(THREADS))
    with open(f"{corpus}.bin", "wb") as file:
        for batch in batches(corpus):
            numpy.concatenate(encode(batch)).astype("uint16").tofile(file)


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


def each_line(library: str, codes: str, corpus: str, dropout: str = "0") -> None:
    """Segment the corpus to standard output, with one call of the library's API for each line."""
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
    with open(corpus, encoding="utf-8") as lines, open(STDOUT, "w", encoding="utf-8") as out:
        out.writelines(map(segment, lines))


if __name__ == "__main__":
    function_name, *arguments = sys.argv[1:]
    globals()[function_name](*arguments)
