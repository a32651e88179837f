"""The command `trace`, which prints every step of BPE on a short text."""

import click

import subword_tools
from subword_tools import BpeError, Input
from subword_tools.analysis.tracing import DEFAULT_MERGES, TIE_RULES, Step, read_words
from subword_tools.cli.options.texts import Reading, input_option, output_option, reading_options
from subword_tools.cli.parser import command, option, text
from subword_tools.cli.streams import source, write_together
from subword_tools.cli.tables import printable, ruler
from subword_tools.files.reading.inputs import name_of


@command
@input_option
@output_option
@option("--word-start", type=text, metavar="TEXT", help="A marker to write before each word.")
@option("--word-end", type=text, metavar="TEXT", help="A marker to write after each word.")
@option(
    "--lexicon-size",
    type=click.IntRange(min=0),
    metavar="N",
    help="Stop when the lexicon has this many tokens.",
)
@option(
    "-m",
    "--merges",
    type=click.IntRange(min=0),
    metavar="N",
    show_default=f"{DEFAULT_MERGES}, without --lexicon-size",
    help="Stop after this many merges.",
)
@option(
    "--ties",
    type=click.Choice(list(TIE_RULES)),
    default="heap",
    help="Of equally frequent pairs, take the root of a heap, or the first to occur.",
)
@option("--apply", type=text, metavar="TEXT", help="Then segment this text with the tokens.")
@reading_options
def trace(
    input: tuple[str, ...],
    output: str,
    word_start: str | None,
    word_end: str | None,
    lexicon_size: int | None,
    merges: int | None,
    ties: str,
    apply: str | None,
    reading: Reading,
) -> None:
    """Show each step of BPE on a short text, as courses teach it.

    \b
    Example:
      echo le lapin lit la lettre | subword-tools trace --word-start _ --merges 5
    """
    with reading.inputs([source(path) for path in input], "reading") as texts:
        words = read_words(texts)
    if not words:
        raise BpeError(f"{name_of(texts[0])}: no words to trace; check that the input is not empty")
    if apply is not None:
        apply = " ".join(read_words([Input(apply.split("\n"), word_regex=reading.word_regex)]))
    # The leading space keeps a U+FEFF in the first word from being read as a byte order mark.
    line = " " + " ".join(words)
    result = subword_tools.trace(
        [line],
        merges,
        lexicon_size=lexicon_size,
        word_start=word_start or "",
        word_end=word_end or "",
        ties=ties,
        apply=apply,
    )
    with write_together(output) as (write,):
        for number, step in enumerate(result["steps"]):
            step["lexicon"] = [printable(token) for token in step["lexicon"]]
            write((_merge(number, step) + _state(step)).encode())
        if result["applied"] is not None:
            between = " " if word_start or word_end else "|"  # with no marker, pieces hold spaces
            applied = printable(between.join(result["applied"]))
            write(f"\n{applied}\n".encode())


def _merge(number: int, step: Step) -> str:
    """Return the line that announces a step's merge. The first step has no merge, and no line."""
    if not step["merge"]:
        return ""
    lexicon = step["lexicon"]
    left, right, frequency = step["merge"]
    new = len(lexicon) - 1

    def token(index: int) -> str:
        return f"[{index}:{lexicon[index]}]"

    return f"\nMERGE # {number} : {token(left)} | {token(right)} -{frequency}x-> {token(new)}\n"


def _state(step: Step) -> str:
    """Return the lexicon after a step, under a line of its indices, and then the corpus."""
    lexicon = step["lexicon"]
    corpus = [lexicon[index] for index in step["corpus"]]
    heading = f"LEXICON [{len(lexicon)}] : ["
    indices = ruler(lexicon, indent=len(heading), gap=len(", "))
    lexicon_line = heading + ", ".join(lexicon) + "]"
    corpus_line = f"CORPUS [{len(corpus)}] : " + "|".join(corpus)
    return f"{indices}\n{lexicon_line}\n{corpus_line}\n"
