"""Lists the jobs that turn text into ids. jobs.py explains INPUTS, MODELS and JOBS."""

from benchmarks.entrants import OURS, Entrant, ours, peer
from benchmarks.raw_jobs import GIGATOKEN

ID_OPTIONS = "--ids raw.dict --toolkit fairseq --byte-fallback"
ENCODE = f"subword-tools encode -c raw.codes {ID_OPTIONS} -i raw.txt"
EXPORT = "subword-tools export --format fairseq -c raw.codes --complete --byte-fallback"

INPUTS = {"raw.dict": f"get-vocab -i raw.bpe | {EXPORT}"}
MODELS = {
    "raw.json": peer("tokenizers-0.23", "$PEER tokenizers_learn raw-tenth.txt $MERGES raw.json"),
    "raw.yttm": peer("YouTokenToMe", "$PEER youtokentome_learn raw-tenth.txt $MERGES raw.yttm"),
}
# The model that each library loads.
_LIBRARIES = {
    OURS: "raw.codes",
    "SentencePiece": "raw.model",
    "tokenizers-1.0": "raw.json",
    "YouTokenToMe": "raw.yttm",
}


def from_python(lines_a_call: int, dropout: float) -> list[Entrant]:
    """Return an entrant for each library, which encodes a tenth of raw.txt in a Python loop."""
    entrants = []
    for name, model in _LIBRARIES.items():
        if dropout and name == "tokenizers-1.0":  # that version has no dropout
            name = "tokenizers-0.23"
        entrant = Entrant(
            name,
            f"python loops.py {name} {model} raw-tenth.txt {lines_a_call} {dropout}",
            needs=None if name == OURS else name,
            slow=name not in (OURS, "tokenizers-1.0"),
            times_itself=True,
        )
        entrants.append(entrant)
    return entrants


def through_transformers(name: str, loader: str, model: str, differs: str = "") -> Entrant:
    """Return an entrant that pads batches of a tenth of raw.txt with a class of transformers."""
    command = f"python loops.py {loader} {model} raw-tenth.txt 64 0"
    return Entrant(name, command, needs="transformers", differs=differs, times_itself=True)


JOBS = {
    "ids of raw.txt": [
        ours(f"{ENCODE} --format npy -o t", "raw.txt", result="$PEER decode_npy t && rm t.*.npy"),
        GIGATOKEN,
    ],
    "ids, a line a call": from_python(lines_a_call=1, dropout=0),
    "ids, 64 lines a call": from_python(lines_a_call=64, dropout=0),
    "ids, a line a call, dropout": from_python(lines_a_call=1, dropout=0.1),
    "ids, 64 lines a call, dropout": from_python(lines_a_call=64, dropout=0.1),
    "transformers, 64 lines a call": [
        through_transformers(OURS, "SubwordToolsTokenizer", "raw.tokenizer"),
        through_transformers(
            "tokenizers-0.23", "PreTrainedTokenizerFast", "raw.json", "cuts only at spaces"
        ),
    ],
}
