"""Lists the jobs on parallel text. jobs.py explains its dictionaries.

The two halves of a corpus stand for its two languages.
"""

from benchmarks.entrants import Entrant, on_two_cores, ours, peer
from benchmarks.raw_jobs import MOSES

# Limits on the ratio of the lengths of a pair's two sides. The whole job runs with each.
# fairseq's recipes use the strict one. It drops most pairs here, as they are not translations.
STRICT_RATIO = 1.5
# This is the default in Moses. It leaves most of the text for the later steps.
MOSES_RATIO = 9
CLEAN_BY_RATIO = "subword-tools clean --max-length 250 --max-ratio"
CLEAN = f"{CLEAN_BY_RATIO} {STRICT_RATIO}"
HALVES = f"{CLEAN} -i left.txt right.txt --output-dir out"
KEPT = "paste out/* && rm -r out"


def halves(corpus: str, prefix: str) -> dict[str, str]:
    """Return the commands that write the two halves of a corpus, by the name of each file."""
    half = f"-n $(($(wc -l < {corpus}) / 2)) {corpus}"
    return {f"{prefix}left.txt": f"head {half}", f"{prefix}right.txt": f"tail {half}"}


def by_awk(left: str, right: str, ratio: float) -> str:
    """Return an awk command that filters pairs as `clean` does, but shares no code with it.

    The command prints each kept pair on one line, with a tab between its sides.
    """
    return (
        f'awk \'{{ getline other < "{right}"; a = split($0, w); b = split(other, w) }} '
        f"a && b && a <= 250 && b <= 250 && a / b <= {ratio} && b / a <= {ratio} "
        f"""{{ print $0 "\\t" other }}' {left}"""
    )


def whole_job(prefix: str, ratio: float) -> list[Entrant]:
    """Return the entrants that filter raw pairs, learn one model for both sides, and write ids."""
    left = f"{prefix}left.txt"
    right = f"{prefix}right.txt"
    start = "set -e; rm -rf job; mkdir job"
    kept = by_awk("job/a", "job/b", ratio)
    filtered = f"{kept} > job/ab; cut -f 1 job/ab > job/a; cut -f 2 job/ab > job/b"
    return [
        ours(
            f"""{start}; {CLEAN_BY_RATIO} {ratio} -i {left} {right} --output-dir job; cd job
            subword-tools learn-tokenizer -i *.txt --size $IDS -o model.json
            subword-tools encode -c model.json --format fairseq -i *.txt --output-dir bin""",
            None,
            # This fails unless the ids of the first side decode to its text.
            result=f"subword-tools decode -c job/model.json --format fairseq -i job/bin/{left} "
            f"| cmp - job/{left}",
        ),
        peer(
            "SentencePiece",
            f"""{start}; cp {left} job/a; cp {right} job/b; {filtered}
            $PEER sentencepiece_learn_raw job/a,job/b $IDS job/m
            for side in a b; do $PEER sentencepiece_ids job/$side job/m.model; done""",
            "awk filters; flat arrays",
        ),
        peer(
            "sacremoses, subword-nmt, fairseq",
            f"""{start}; {MOSES} tokenize < {left} > job/a; {MOSES} tokenize < {right} > job/b
            {filtered}; cat job/a job/b > job/ab; cd job
            {on_two_cores("learn-bpe -s $MERGES -i ab -o codes")}
            for side in a b; do {on_two_cores("apply-bpe -c codes -i $side -o $side.bpe")}; done
            cat *.bpe | subword-nmt get-vocab > d
            printf 'a.bpe\\nb.bpe\\n' |
                xargs -P 2 -n 1 python "$CALL" "$PYTHONPATH" fairseq_binarises""",
            "awk filters",
        ),
    ]


INPUTS = {
    **halves("mixed.txt", ""),
    **halves("raw.txt", "raw-"),
    **halves("raw-tenth.txt", "raw-tenth-"),
    "pairs.txt": "paste - - < mixed.txt",
    "kept.txt": by_awk("left.txt", "right.txt", STRICT_RATIO),
}
TEN = "for i in $(seq 10); do cat pairs.txt; done"

MORE_JOBS = {
    "clean two halves": [
        ours(HALVES, "kept.txt", result=KEPT),
        Entrant("wc -w", "LC_ALL=C.UTF-8 wc -w left.txt right.txt", differs="only counts"),
        ours(f"{HALVES} --unique", None, "--unique", KEPT),
        ours(f"{HALVES} -c mixed.codes", None, "by pieces", KEPT),
        ours("apply-bpe -c mixed.codes -i mixed.txt", "mixed.bpe", "apply-bpe"),
    ],
    "clean ten copies, piped": [
        ours(f"{TEN} | {CLEAN} --columns 1,2 > /dev/null", None),
        ours(f"cat pairs.txt | {CLEAN} --columns 1,2 > /dev/null", None, "one copy"),
    ],
    # The first two leave out the last entrant, the chain of sacremoses, subword-nmt and fairseq.
    # On all of raw.txt, that chain would take over half an hour.
    "the whole job, raw.txt": whole_job("raw-", MOSES_RATIO)[:2],
    "the whole job, strict ratio": whole_job("raw-", STRICT_RATIO)[:2],
    "the whole job, a tenth": whole_job("raw-tenth-", MOSES_RATIO),
}
