"""Carries what is known of words, such as tags and alignments, over to their pieces."""

from collections.abc import Iterable

from subword_tools.corpus.links import links_to_pieces, links_to_words
from subword_tools.corpus.misreading import hidden_space
from subword_tools.corpus.sentences import Sentences
from subword_tools.corpus.tags import positions_of_pieces, tags_of_pieces, write_tags
from subword_tools.corpus.word_arrays import BadLine
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.columns import Columns
from subword_tools.files.reading.inputs import Input, Source, listed, listed_input, name_of
from subword_tools.files.reading.lockstep import read_in_step
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.files.writing.overwriting import needed_files, needed_inputs
from subword_tools.model.assembling import CodesOrTokenizer
from subword_tools.segment.other_spellings import refuse_other_cuts
from subword_tools.segment.restoring import spelling_of_pieces


def carry(
    pieces: Iterable[Source],
    destination: Destination,
    *,
    tags: Source | None = None,
    positions: bool = False,
    alignments: Source | None = None,
    inline: str | None = None,
    to: str = "pieces",
    codes: CodesOrTokenizer | None = None,
    separator: str | None = None,
    raw: bool = False,
) -> None:
    """Write one of three things for each line of the files of `pieces`.

    `tags` repeats each word's tag for each of its pieces. `positions` writes B, I or E for a word's
    first, inner or last piece, and O for an uncut word. With `inline`, each tag or position is
    written after its piece and that string, as in `low@@|B`. `alignments` has links such as `0-1`
    between two files of pieces, which are renumbered `to` "pieces" or "words".

    The `codes`, or a tokenizer file in their place, tell how the pieces were written.
    An `Input` may name one of its `columns`, but no `word_regex`.
    """
    texts = listed(pieces, "pieces")
    if [tags is not None, bool(positions), alignments is not None].count(True) != 1:
        raise ArgumentError("give one of `tags`, `positions` and `alignments`")
    _check(len(texts), alignments is not None, inline, to)
    annotations = [source for source in (tags, alignments) if source is not None]
    spelling = spelling_of_pieces(codes, separator, byte_fallback=False, raw=raw)
    files = [listed_input(file) for file in [*texts, *annotations]]
    columns = [_column_of(file) for file in files]

    mark = None if inline is None else inline.encode()

    def convert(lines: list[bytes]) -> bytes:
        """Return the tags or links of some lines of pieces. `lines` has them from each file."""
        sentences = Sentences(lines[0], spelling)
        if positions:
            return write_tags(sentences, positions_of_pieces(sentences), mark)
        if tags is not None:
            return write_tags(sentences, tags_of_pieces(sentences, lines[1]), mark)
        relink = links_to_pieces if to == "pieces" else links_to_words
        return relink(sentences, Sentences(lines[1], spelling), lines[2])

    with open_output(
        destination, [*needed_inputs(files), *needed_files(codes, "the codes")]
    ) as write:
        for rows in read_in_step(files):
            blocks = [
                column.take(block) if column else block
                for column, block in zip(columns, rows, strict=True)
            ]
            for block in blocks[: len(texts)]:
                if block.line == 1:
                    refuse_other_cuts(block, spelling)
                if mark and mark in block.data:
                    place = block.place(block.data.count(b"\n", 0, block.data.index(mark)))
                    raise BpeError(f"{place}: a piece holds {inline!r}; choose another `inline`")
            try:
                output = convert([block.data for block in blocks])
            except BadLine as error:
                causes = [hidden_space(block, error.index) for block in blocks[: len(texts)]]
                problem = "; ".join(filter(None, [str(error), *causes]))
                raise BpeError(f"{blocks[-1].place(error.index)}: {problem}") from None
            write(output)


def _check(texts: int, aligns: bool, inline: str | None, to: str) -> None:
    """Refuse arguments of `carry` that do not go together."""
    if texts != (2 if aligns else 1):
        raise ArgumentError("`pieces` takes two files for `alignments`, and otherwise one")
    if to not in (("pieces", "words") if aligns else ("pieces",)):
        raise ArgumentError("`to` is 'pieces' or, for `alignments`, 'words'")
    if inline is not None and (aligns or inline.split() != [inline]):
        raise ArgumentError("`inline` is a mark with no space, for `tags` or `positions`")


def _column_of(file: Input) -> Columns | None:
    """Return the one column that is to be read of a file, or None if whole lines are."""
    if file.word_regex is not None:
        raise ArgumentError(
            f"{name_of(file)}: a `word_regex` would change the pieces, tags or links; leave it out"
        )
    if file.columns is None:
        return None
    columns = Columns(file.columns)
    if len(columns.indices) > 1:
        raise ArgumentError(
            f"{name_of(file)}: `columns` must name one column; give the file once for each"
        )
    return columns
