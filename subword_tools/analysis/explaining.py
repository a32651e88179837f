"""Shows why a word is cut as it is: each merge in turn, and what a vocabulary then undoes."""

from collections.abc import Iterator
from typing import TypedDict

from subword_tools.engine import kernels
from subword_tools.engine.marks import Marked, Pair, join_marked
from subword_tools.engine.python.merging import first_symbols, merge_rounds, rank_merges, to_pieces
from subword_tools.engine.python.text import split_words
from subword_tools.segment.pipeline import piece_stages, token_stages
from subword_tools.segment.segmenter import Segmenter


class Token(TypedDict):
    """How a word, or a part that was cut from it beforehand, was merged round by round."""

    start: list[str]  # the first symbols; a token that is kept whole has just one
    rounds: list[tuple[int, Pair, list[str]]]  # each merge's rank, its pair, and the symbols after


class Explanation(TypedDict):
    """How one word became its pieces."""

    word: str
    tokens: list[Token]  # one, unless the word is cut before it merges, as by a glossary
    unknown: list[tuple[str, str]]  # each piece that the vocabulary lacks, and what replaces it
    pieces: str  # the word as the segmenter writes it


def explain(text: str, segmenter: Segmenter) -> list[Explanation]:
    """Return how each word of the text becomes its pieces, with every merge on the way."""
    explainer = _Explainer(segmenter)
    return [explainer.explain(word) for word in split_words(text.encode())]


class _Explainer:
    """Splits one word at a time as a segmenter does, and records each round of merging."""

    def __init__(self, segmenter: Segmenter) -> None:
        self.segmenter = segmenter
        self.model = segmenter.core.model
        self.ranks = rank_merges(self.model.merges.pairs)
        self.before = kernels.Sequence(token_stages(self.model))
        self.after = kernels.Sequence(piece_stages(self.model))

    def explain(self, word: bytes) -> Explanation:
        tokens = []
        pieces = []
        for token in map(Marked.parse, split_words(self.before.rewrite(word))):
            if token.may_split:
                steps, symbols = self._merge(token.text.decode())
                tokens.append(steps)
                pieces += token.into_pieces([piece.encode() for piece in to_pieces(symbols)])
            elif token.text:
                tokens.append(Token(start=[token.text.decode()], rounds=[]))
                pieces.append(token)
        return Explanation(
            word=word.decode(),
            tokens=tokens,
            unknown=list(self._replaced(pieces)),
            pieces=self.segmenter.segment(word.decode()),
        )

    def _merge(self, token: str) -> tuple[Token, list[str]]:
        """Merge the characters of a word or its part. Return the rounds, and the result."""
        start = first_symbols(token, self.model.merges.end_stands_alone)
        if self.model.spelling.is_portable:
            start.pop()  # its merges know no </w>
        symbols = start
        rounds = []
        for pair, symbols in merge_rounds(start, self.ranks):
            rounds.append((self.ranks[pair], pair, symbols))
        return Token(start=start, rounds=rounds), symbols

    def _replaced(self, pieces: list[Marked]) -> Iterator[tuple[str, str]]:
        """Yield each piece that is split again, because the vocabulary lacks it, with its parts."""
        write = self.model.spelling.writer().rewrite
        for piece in pieces:
            marked = join_marked([piece])
            before = write(marked)
            after = write(self.after.rewrite(marked))
            if before != after:
                yield before.decode(), after.decode()
