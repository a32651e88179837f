"""Lists the jobs that turn text into ids and back. jobs.py explains INPUTS, MODELS and JOBS."""

from benchmarks.entrants import OURS, Entrant, ours, peer
from benchmarks.raw_jobs import GIGATOKEN

TABLE_OPTIONS = "--toolkit fairseq --byte-fallback"
ID_OPTIONS = f"--ids raw.dict {TABLE_OPTIONS}"
ENCODE = f"subword-tools encode -c raw.codes {ID_OPTIONS} -i raw.txt"
EXPORT = "subword-tools export --format fairseq -c raw.codes --complete --byte-fallback"

WITH_TOKENIZER = "subword-tools encode -c raw.tokenizer"
DECODE = "subword-tools decode -c raw.tokenizer"

INPUTS = {
    "raw.dict": f"get-vocab -i raw.bpe | {EXPORT}",
    "large.dict": "cat raw.dict && seq -f 'filler%.0f 1' $((MANY_IDS - $(wc -l < raw.dict)))",
    "raw-line.txt": "head -n 1 raw-tenth.txt",
}
MODELS = {
    "raw.json": peer("tokenizers-0.23", "$PEER tokenizers_learn raw-tenth.txt $MERGES raw.json"),
    "raw.yttm": peer("YouTokenToMe", "$PEER youtokentome_learn raw-tenth.txt $MERGES raw.yttm"),
}
# The model that each library loads.
_LIBRARIES = {
    OURS: "raw.codes",
    "gigatoken": "raw.ranks",
    "SentencePiece": "raw.model",
    "tokenizers-0.23": "raw.json",
    "tokenizers-1.0": "raw.json",
    "YouTokenToMe": "raw.yttm",
}
_IN_BATCHES = [OURS, "SentencePiece", "tokenizers-1.0", "YouTokenToMe"]
_BY_LINE = [*_IN_BATCHES, "gigatoken"]
# tokenizers 1.0 and gigatoken have no dropout.
_WITH_DROPOUT = [OURS, "SentencePiece", "tokenizers-0.23", "YouTokenToMe"]
_DECODERS = [OURS, "tokenizers-1.0"]


def loop(library: str, task: str, lines_a_call: int, dropout: float = 0) -> Entrant:
    """Return an entrant that does a task of loops.py on a tenth of raw.txt."""
    model = _LIBRARIES[library]
    return Entrant(
        library,
        f"python loops.py {library} {model} raw-tenth.txt {lines_a_call} {dropout} {task}",
        needs=None if library == OURS else library,
        slow=library not in (OURS, "tokenizers-1.0", "gigatoken"),
        times_itself=True,
        is_ours=library == OURS,
    )


def with_id_table(table: str, name: str = OURS) -> Entrant:
    """Return an entrant that encodes one line, so that its time is that of loading the table."""
    decode = f"subword-tools decode -c raw.codes {TABLE_OPTIONS} --ids {table} < written"
    encode = f"subword-tools encode -c raw.codes {TABLE_OPTIONS} --ids {table} -i raw-line.txt"
    return ours(encode, "raw-line.txt", name, decode)


def through_transformers(name: str, loader: str, model: str, differs: str = "") -> Entrant:
    """Return an entrant that pads batches of a tenth of raw.txt with a class of transformers."""
    command = f"python loops.py {loader} {model} raw-tenth.txt 64 0"
    return Entrant(
        name,
        command,
        needs="transformers",
        differs=differs,
        times_itself=True,
        is_ours=name == OURS,
    )


JOBS = {
    "ids of raw.txt": [
        ours(f"{ENCODE} --format npy -o t", "raw.txt", result="$PEER decode_npy t && rm t.*.npy"),
        GIGATOKEN,
    ],
    "ids of raw.txt, tokenizer file": [
        ours(
            f"{WITH_TOKENIZER} -i raw.txt --format npy -o t",
            "raw.txt",
            result=f"{DECODE} --format npy -i t && rm t.*.npy",
        ),
    ],
    "ids of one line, tokenizer file": [
        ours(f"{WITH_TOKENIZER} -i raw-line.txt", "raw-line.txt", result=f"{DECODE} < written"),
    ],
    "start with a million ids": [
        with_id_table("large.dict"),
        with_id_table("raw.dict", "the usual table"),
    ],
    "ids, a line a call": [loop(name, "encode", 1) for name in _BY_LINE],
    "ids, a line a call, second pass": [loop(name, "encode-again", 1) for name in _BY_LINE],
    "ids, 64 lines a call": [loop(name, "encode", 64) for name in _IN_BATCHES],
    "ids, a line a call, dropout": [loop(name, "encode", 1, 0.1) for name in _WITH_DROPOUT],
    "ids, 64 lines a call, dropout": [loop(name, "encode", 64, 0.1) for name in _WITH_DROPOUT],
    "decode, a line a call": [loop(name, "decode", 1) for name in _DECODERS],
    "decode, 64 lines a call": [loop(name, "decode", 64) for name in _DECODERS],
    "pieces, a line a call": [
        loop(OURS, "pieces", 1),
        loop(OURS, "encode", 1)._replace(name="encode"),
    ],
    "transformers, 64 lines a call": [
        through_transformers(OURS, "SubwordToolsTokenizer", "raw.tokenizer"),
        through_transformers(
            "tokenizers-0.23", "PreTrainedTokenizerFast", "raw.json", "cuts only at spaces"
        ),
    ],
}
