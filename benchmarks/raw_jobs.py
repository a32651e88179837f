"""Lists the jobs on raw text. jobs.py explains its dictionaries."""

from benchmarks.entrants import Entrant, on_two_cores, ours, peer

LEARN = "learn-bpe -s $MERGES -i raw.txt"
APPLY = "apply-bpe -c raw.codes"
UNDO = "remove-bpe --raw < written"
MOSES = "python -m sacremoses -q -l en -j 2"

INPUTS = {
    "raw.codes": f"{LEARN} --raw",
    "folding.codes": f"{LEARN} --fold-case",
    "raw.bpe": f"{APPLY} -i raw.txt",
    "raw-tenth.txt": "awk 'NR % 10 == 0' raw.txt",
}


def restoring(entrant: Entrant, undo: str) -> Entrant:
    """Make the entrant report the share of input lines that the command `undo` restores."""
    return entrant._replace(result=undo, restores="raw-tenth.txt")


MORE_JOBS = {
    "learn raw.txt": [
        ours(f"{LEARN} --raw", "raw.codes"),
        ours(f"{LEARN} --fold-case", "folding.codes", "--fold-case"),
        ours(LEARN, None, "plain learn-bpe"),
    ],
    "apply raw.txt": [
        ours(f"{APPLY} -i raw.txt", "raw.bpe"),
        ours("apply-bpe -c folding.codes -i raw.txt", "raw.txt", "--fold-case", UNDO),
        ours("remove-bpe --raw -i raw.bpe", "raw.txt", "remove-bpe"),
        peer(
            "gigatoken",
            "$PEER gigatoken_apply raw.txt raw-bytes.json",
            "byte-level model; ids, not written",
            slow=False,
        ),
    ],
    "apply raw.txt, a tenth": [
        restoring(ours(f"{APPLY} -i raw-tenth.txt", "raw-tenth.txt"), UNDO),
        restoring(
            peer("SentencePiece", "$PEER sentencepiece_apply raw-tenth.txt exported.spm"),
            "$PEER sentencepiece_restore written exported.spm",
        ),
        restoring(
            peer("pyonmttok", "$PEER pyonmttok_apply raw-tenth.txt raw.codes"),
            "$PEER pyonmttok_restore written",
        ),
        restoring(
            peer(
                "sacremoses, subword-nmt",
                f"{MOSES} tokenize < raw-tenth.txt > scratch && "
                + on_two_cores("apply-bpe -c mixed.codes -i scratch"),
            ),
            f"remove-bpe < written | {MOSES} detokenize",
        ),
    ],
}
