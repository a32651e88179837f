"""Lists the job that moves annotations to pieces. jobs.py explains its dictionaries.

Each word's tag is its number in the line. The text is aligned with itself, word for word.
"""

from benchmarks.entrants import ours

CARRY = "subword-tools carry --pieces tenth.bpe"


def for_each_field(statements: str, file: str) -> str:
    """Return an awk command that writes one `value` for each word or piece of each line.

    The statements set `value`. They can use `i`, the number of the field; `word`, the number of its
    word; and `starts` and `ends`, which tell whether it is the first or last piece of that word.
    """
    return f"""awk '{{
        word = 0; ends = 1
        for (i = 1; i <= NF; i++) {{
            starts = ends; ends = ($i !~ /@@$/)
            if (starts) word++
            {statements}
            printf "%s%s", (i > 1 ? " " : ""), value
        }}
        print ""
    }}' {file}"""


WORD_NUMBER = "value = word"
POSITION = 'value = starts ? (ends ? "O" : "B") : (ends ? "E" : "I")'

INPUTS = {
    "tenth.tags": for_each_field(WORD_NUMBER, "tenth.txt"),
    "tenth.links": for_each_field('value = (i - 1) "-" (i - 1)', "tenth.txt"),
    "tenth.piece-tags": for_each_field(WORD_NUMBER, "tenth.bpe"),
    "tenth.positions": for_each_field(POSITION, "tenth.bpe"),
}
MORE_JOBS = {
    "carry, a tenth": [
        ours(f"{CARRY} --tags tenth.tags", "tenth.piece-tags", "--tags"),
        ours(f"{CARRY} --positions", "tenth.positions", "--positions"),
        ours(
            f"{CARRY} tenth.bpe --alignments tenth.links",
            "tenth.links",
            "--alignments",
            result=f"{CARRY} tenth.bpe --alignments written --to words",
        ),
        ours("apply-bpe -c mixed.codes -i tenth.txt", "tenth.bpe", "apply-bpe"),
    ],
}
