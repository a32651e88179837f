"""Lists the jobs that turn text into ids and back. jobs.py explains its dictionaries."""

from benchmarks.entrants import OURS, Entrant, ours, peer

LEARN = "subword-tools learn-tokenizer --size $IDS -i raw.txt"
EXPORT = "subword-tools export --format"
TABLE_OPTIONS = "--toolkit fairseq --byte-fallback"
MARKED = "with @@"  # the name of our entrant whose tokenizer has `--separator @@`

INPUTS = {
    "raw.tokenizer": LEARN,
    "marked.tokenizer": f"{LEARN} --separator @@",
    "exported.spm": f"{EXPORT} sentencepiece -c raw.tokenizer -o exported.spm",
    "exported.json": f"{EXPORT} huggingface -c raw.tokenizer",
    "raw-tenth.ids": "subword-tools encode -c raw.tokenizer -i raw-tenth.txt",
    "raw.dict": f"get-vocab -i raw.bpe | {EXPORT} fairseq -c raw.codes --complete --byte-fallback",
    "large.dict": "cat raw.dict && seq -f 'filler%.0f 1' $((MANY_IDS - $(wc -l < raw.dict)))",
    "raw-line.txt": "head -n 1 raw-tenth.txt",
}
MODELS = {
    "raw-bytes.json": peer(
        "tokenizers-0.23", "$PEER byte_level_learn raw-tenth.txt $IDS raw-bytes.json"
    ),
    "raw.yttm": peer(
        "YouTokenToMe", "$PEER youtokentome_learn raw-tenth.txt $MERGES raw.yttm"
    )._replace(also_reads="raw-tenth.txt.symbols"),
}
SAME_IDS = "same ids"
BYTE_LEVEL = "byte-level model"
# What the report says about a peer that loads each model.
_NOTES = {
    "exported.spm": SAME_IDS,
    "exported.json": SAME_IDS,
    "raw-bytes.json": BYTE_LEVEL,
    "raw.yttm": "its own model",
}


def loop(library: str, model: str, task: str, dropout: float = 0, slow: bool = False) -> Entrant:
    """Return an entrant that does a task of loops.py on a tenth of raw.txt."""
    command = f"python loops.py {library} {model} raw-tenth.txt {task} {dropout}"
    has_our_ids = model == "raw.tokenizer" or _NOTES.get(model) == SAME_IDS
    if has_our_ids and not dropout:
        command += " raw-tenth.ids"
    if library == OURS:
        name = MARKED if model == "marked.tokenizer" else OURS
        return ours(command, None, name)._replace(times_itself=True)
    differs = "our model" if has_our_ids and dropout else _NOTES[model]
    return peer(library, command, differs, slow)._replace(times_itself=True)


def our_loops(task: str, dropout: float = 0) -> list[Entrant]:
    """Return an entrant for each of our two kinds of tokenizer."""
    return [loop(OURS, model, task, dropout) for model in ("raw.tokenizer", "marked.tokenizer")]


def all_loops(task: str, contender: str = "") -> list[Entrant]:
    """Return our entrants for a task, and the peers'.

    snaptokens cannot read our tokenizer. The others can, but some are faster with a byte-level one.
    A peer that is far behind runs only once, as tokenizers and fastokens are, unless they are the
    task's `contender`.
    """
    return [
        *our_loops(task),
        loop("tokenizers-1.0", "exported.json", task),
        loop("gigatoken", "exported.spm", task),
        loop("SentencePiece", "exported.spm", task)._replace(once=True),
        loop("fastokens", "exported.json", task)._replace(once=True),
        loop("snaptokens", "raw-bytes.json", task),
        loop("gigatoken", "raw-bytes.json", task),
        loop("tokenizers-1.0", "raw-bytes.json", task)._replace(once=contender != "tokenizers-1.0"),
        loop("fastokens", "raw-bytes.json", task)._replace(once=contender != "fastokens"),
    ]


def loops_with_dropout(task: str) -> list[Entrant]:
    """Return our entrants for a task with dropout, and those of the peers that have dropout."""
    return [
        *our_loops(task, 0.1),
        loop("SentencePiece", "exported.spm", task, 0.1, slow=True),
        loop("tokenizers-0.23", "exported.json", task, 0.1, slow=True),
        loop("YouTokenToMe", "raw.yttm", task, 0.1, slow=True),
    ]


def to_npy(model: str, name: str = OURS) -> Entrant:
    """Return an entrant that writes the ids of raw.txt, which must decode to it."""
    return ours(
        f"subword-tools encode -c {model} -i raw.txt --format npy -o t",
        "raw.txt",
        name,
        result=f"subword-tools decode -c {model} --format npy -i t && rm t.*.npy",
    )


def one_line(model: str, name: str = OURS) -> Entrant:
    """Return an entrant that encodes one line, so that its time is that of loading the model."""
    decode = f"subword-tools decode -c {model} < written"
    return ours(f"subword-tools encode -c {model} -i raw-line.txt", "raw-line.txt", name, decode)


def through_transformers(name: str, loader: str, model: str) -> Entrant:
    """Return an entrant that pads batches of a tenth of raw.txt with a class of transformers."""
    command = f"python loops.py {loader} {model} raw-tenth.txt encode-batch 0"
    return Entrant(name, command, needs="transformers", times_itself=True, is_ours=name == OURS)


JOBS = {
    "learn a tokenizer": [
        ours(LEARN, "raw.tokenizer"),
        ours("learn-bpe -s $MERGES -i raw.txt --raw", "raw.codes", "learn-bpe --raw")._replace(
            is_yardstick=True, differs="ours; codes without ids"
        ),
        ours(INPUTS["marked.tokenizer"], "marked.tokenizer", MARKED)._replace(once=True),
    ],
    "raw.txt to .npy": [
        to_npy("raw.tokenizer"),
        to_npy("marked.tokenizer", MARKED),
        peer(
            "gigatoken",
            "$PEER gigatoken_lines raw.txt exported.spm",
            f"{SAME_IDS}, not written",
            slow=False,
        )._replace(result="$PEER gigatoken_check raw-tenth.txt exported.spm raw-tenth.ids"),
        peer(
            "gigatoken",
            "$PEER gigatoken_apply raw.txt raw-bytes.json",
            f"{BYTE_LEVEL}; ids, not written",
            slow=False,
        ),
    ],
    "encode a line, first pass": all_loops("encode", "fastokens"),
    "encode a line, second pass": all_loops("encode-again"),
    "encode 64 lines, first pass": all_loops("encode-batch", "fastokens"),
    "decode a line": all_loops("decode", "tokenizers-1.0"),
}
MORE_JOBS = {
    "raw.txt to .npy, loose files": [to_npy(f"raw.codes {TABLE_OPTIONS} --ids raw.dict")],
    "start with a tokenizer": [one_line("raw.tokenizer"), one_line("marked.tokenizer", MARKED)],
    "start with a million ids": [
        one_line(f"raw.codes {TABLE_OPTIONS} --ids large.dict"),
        one_line(f"raw.codes {TABLE_OPTIONS} --ids raw.dict", "the usual table"),
    ],
    "encode a line, dropout": loops_with_dropout("encode"),
    "encode 64 lines, dropout": loops_with_dropout("encode-batch"),
    "decode 64 lines": all_loops("decode-batch", "tokenizers-1.0"),
    "pieces of a line": our_loops("pieces"),
    "transformers, 64 lines": [
        through_transformers(OURS, "SubwordToolsTokenizer", "raw.tokenizer"),
        through_transformers(OURS, "SubwordToolsTokenizer", "marked.tokenizer")._replace(
            name=MARKED
        ),
        through_transformers("tokenizers-0.23", "PreTrainedTokenizerFast", "exported.json"),
    ],
}
