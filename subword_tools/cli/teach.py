"""The commands that show BPE step by step: trace and explain."""

from collections.abc import Iterator

import click

from subword_tools import BpeError, Input
from subword_tools.analysis.classroom import TIE_RULES, Classroom, Markers
from subword_tools.analysis.explanation import Explainer, Explanation
from subword_tools.cli.command import command, option
from subword_tools.cli.layout import ruler, table
from subword_tools.cli.model import Model, model_options
from subword_tools.cli.options import input_option, output_option, text
from subword_tools.cli.reading import Reading, reading_options
from subword_tools.cli.streams import destination
from subword_tools.engine.python.text import split_words
from subword_tools.errors import warn
from subword_tools.inputs import name_of
from subword_tools.outputs import open_output
from subword_tools.selecting import read_text

_DEFAULT_MERGES = 10


@command("trace")
@input_option
@output_option
@option("--word-start", type=text, metavar="TEXT", help="A marker to write before each word.")
@option("--word-end", type=text, metavar="TEXT", help="A marker to end each word, and its merges.")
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
    show_default=f"{_DEFAULT_MERGES}, without --lexicon-size",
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
    with reading.inputs(input, "reading") as texts:
        words = [word for each in texts for word in _words(each)]
    if not words:
        raise BpeError(f"{name_of(texts[0])}: no words to trace; check that the input is not empty")
    markers = Markers(word_start or "", word_end or "")
    for marker in markers.start, markers.end:
        if marker and any(marker in word for word in words):
            warn(f"the text itself holds the marker {marker!r}; choose another")
    classroom = Classroom(words, markers, ties)

    limits = [] if merges is None else [merges]
    if lexicon_size is not None:
        if lexicon_size < len(classroom.lexicon):
            warn(
                f"the characters alone are {len(classroom.lexicon)} tokens; ask for more than that"
            )
        limits.append(lexicon_size - len(classroom.lexicon))
    with open_output(destination(output)) as write:
        for step in _steps(classroom, min(limits, default=_DEFAULT_MERGES)):
            write(step.encode())
        if apply is not None:
            pieces = classroom.segment(_words(Input([apply], word_regex=reading.word_regex)))
            between = " " if markers.start or markers.end else "|"  # as pieces then hold spaces
            write(f"\n{between.join(pieces)}\n".encode())


@command("explain")
@click.argument("words", nargs=-1, required=True, type=text, metavar="WORD...")
@output_option
@model_options(required=True)
def explain(words: tuple[str, ...], output: str, model: Model) -> None:
    """Show how codes cut each word, merge by merge.

    \b
    Example:
      subword-tools explain -c codes lowest
    """
    explainer = Explainer(model.segmenter())
    shown = [f"{word}\n{_rounds(explainer.explain(word))}" for word in _words(Input(words))]
    if not shown:
        raise click.UsageError("WORD is empty")
    with open_output(destination(output)) as write:
        write("\n".join(shown).encode())


def _words(source: Input) -> list[str]:
    return [word.decode() for block in read_text(source) for word in split_words(block.data)]


def _steps(classroom: Classroom, merges: int) -> Iterator[str]:
    yield _state(classroom)
    for number in range(1, merges + 1):
        merge = classroom.merge()
        if not merge:
            warn(f"no pair is left after {number - 1} merges")
            return
        left, right, new = (
            f"[{index}:{classroom.lexicon[index]}]"
            for index in (merge.left, merge.right, len(classroom.lexicon) - 1)
        )
        yield f"\nMERGE # {number} : {left} | {right} -{merge.frequency}x-> {new}\n"
        yield _state(classroom)


def _state(classroom: Classroom) -> str:
    lexicon, corpus = classroom.lexicon, classroom.corpus
    heading = f"LEXICON [{len(lexicon)}] : ["
    return (
        f"{ruler(lexicon, len(heading), len(', '))}\n"
        f"{heading}{', '.join(lexicon)}]\n"
        f"CORPUS [{len(corpus)}] : {'|'.join(lexicon[index] for index in corpus)}\n"
    )


def _rounds(word: Explanation) -> str:
    rows = [
        ("  start", "", " ".join(word.start)),
        *((f"  rank {rank}", " ".join(pair), " ".join(after)) for rank, pair, after in word.rounds),
        *(("  unknown", piece, parts) for piece, parts in word.undone),
        ("  pieces", "", word.result),
    ]
    return table(rows, "<<<")
