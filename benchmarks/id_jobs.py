"""The jobs that make ids."""

from benchmarks.entrants import OURS, Entrant, ours, peer
from benchmarks.raw_jobs import GIGATOKEN

TABLE = "--ids raw.dict --toolkit fairseq --byte-fallback"
ENCODE = f"subword-tools encode -c raw.codes {TABLE} -i raw.txt"
EXPORT = "subword-tools export --format fairseq -c raw.codes --complete --byte-fallback"

INPUTS = {"raw.dict": f"get-vocab -i raw.bpe | {EXPORT}"}
MODELS = {
    "raw.json": peer(
        "tokenizers-0.23", "$PEER tokenizers_learn raw-tenth.txt $MERGES raw.json", ""
    ),
    "raw.yttm": peer("YouTokenToMe", "$PEER youtokentome_learn raw-tenth.txt $MERGES raw.yttm", ""),
}
_LIBRARIES = {
    OURS: "raw.codes",
    "SentencePiece": "raw.model",
    "tokenizers-1.0": "raw.json",
    "YouTokenToMe": "raw.yttm",
}


def from_python(lines_a_call: int, dropout: float) -> list[Entrant]:
    return [
        Entrant(
            name,
            f"python loops.py {name} {model} raw-tenth.txt {lines_a_call} {dropout}",
            needs=None if name == OURS else name,
            slow=name not in (OURS, "tokenizers-1.0"),
            times_itself=True,
        )
        # tokenizers 1.0 has no dropout yet.
        for library, model in _LIBRARIES.items()
        for name in [library.replace("1.0", "0.23") if dropout else library]
    ]


JOBS = {
    "ids of raw.txt": [
        ours(f"{ENCODE} --format npy -o t", "raw.txt", result="$PEER decode_npy t && rm t.*.npy"),
        GIGATOKEN,
    ],
    "ids, a line a call": from_python(1, 0),
    "ids, 64 lines a call": from_python(64, 0),
    "ids, a line a call, dropout": from_python(1, 0.1),
    "ids, 64 lines a call, dropout": from_python(64, 0.1),
}
