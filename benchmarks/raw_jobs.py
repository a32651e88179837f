"""Lists the jobs on raw text. jobs.py explains INPUTS, MODELS and JOBS."""

from benchmarks.entrants import Entrant, on_two_cores, ours, peer

LEARN = "learn-bpe -s $MERGES -i raw.txt"
LEARN_TOKENIZER = "subword-tools learn-tokenizer --size $IDS -i raw.txt"
APPLY = "apply-bpe -c raw.codes"
UNDO = "remove-bpe --raw < written"
MOSES = "python -m sacremoses -q -l en -j 2"

INPUTS = {
    "raw.codes": f"{LEARN} --raw",
    "folding.codes": f"{LEARN} --fold-case",
    "raw.tokenizer": LEARN_TOKENIZER,
    "raw.bpe": f"{APPLY} -i raw.txt",
    "raw-tenth.txt": "awk 'NR % 10 == 0' raw.txt",
}
MODELS = {
    "raw.ranks": peer("gigatoken", "$PEER gigatoken_learn raw.txt $MERGES raw.ranks"),
    "raw.model": peer("SentencePiece", "$PEER sentencepiece_learn_raw raw-tenth.txt $MERGES raw"),
}
GIGATOKEN = peer(
    "gigatoken", "$PEER gigatoken_apply raw.txt raw.ranks", "ids, not written", slow=False
)


def restoring(entrant: Entrant, undo: str) -> Entrant:
    """Make the entrant report the share of input lines that the command `undo` restores."""
    return entrant._replace(result=undo, restores="raw-tenth.txt")


JOBS = {
    "learn raw.txt": [
        ours(f"{LEARN} --raw", "raw.codes"),
        ours(f"{LEARN} --fold-case", "folding.codes", "--fold-case"),
        ours(LEARN, None, "plain learn-bpe"),
        ours(LEARN_TOKENIZER, "raw.tokenizer", "learn-tokenizer"),
    ],
    "apply raw.txt": [
        ours(f"{APPLY} -i raw.txt", "raw.bpe"),
        ours("apply-bpe -c folding.codes -i raw.txt", "raw.txt", "--fold-case", UNDO),
        ours("remove-bpe --raw -i raw.bpe", "raw.txt", "remove-bpe"),
        GIGATOKEN,
    ],
    "apply raw.txt, a tenth": [
        restoring(ours(f"{APPLY} -i raw-tenth.txt", "raw-tenth.txt"), UNDO),
        restoring(
            peer("SentencePiece", "$PEER sentencepiece_apply raw-tenth.txt raw.model"),
            "$PEER sentencepiece_restore written raw.model",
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
