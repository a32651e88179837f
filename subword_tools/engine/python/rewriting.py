"""To the engine, each stage of segmenting is a rewriter: it turns text into other text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from subword_tools.engine.marks import Marked
from subword_tools.engine.python.dropout import NO_DROPOUT, Dropout
from subword_tools.engine.python.text import rewrite_words, split_words


class Rewriter(ABC):
    """Any number of threads may call one at the same time. It never adds or removes a line."""

    @abstractmethod
    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes: ...


class Sequence(Rewriter):
    """Runs rewriters one after another."""

    def __init__(self, steps: Iterable[Rewriter]) -> None:
        self.steps = list(steps)

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        for step in self.steps:
            text = step.rewrite(text, dropout)
        return text


class Function(Rewriter):
    """Lets a Python function stand among the engine's own rewriters."""

    def __init__(self, function: Callable[[bytes], bytes]) -> None:
        self.function = function

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        return self.function(text)


class Cached(Rewriter):
    """The word cache. It runs `inner` once for each distinct word, and never with dropout.

    `inner` gets the new words together, one a line. It must not rewrite a word as nothing.
    The cache forgets words when it has more than about `most_words`.
    """

    def __init__(self, inner: Rewriter, most_words: int) -> None:
        self.inner, self.most_words = inner, most_words
        self.results: dict[bytes, bytes] = {}

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        if len(self.results) > self.most_words:
            self.results = {}
        results = self.results  # another thread may replace the attribute meanwhile
        if new := [word for word in dict.fromkeys(split_words(text)) if word not in results]:
            lines = self.inner.rewrite(b"\n".join([*new, b""])).split(b"\n")
            results.update(zip(new, lines[:-1], strict=True))
        return rewrite_words(text, results.__getitem__)


class BareTokens(Rewriter):
    """Leaves only the tokens that may merge, without their marks. Learning counts those."""

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        def bare(marked: bytes) -> bytes:
            token = Marked.parse(marked)
            return token.text if token.may_split else b""

        return rewrite_words(text, bare)
