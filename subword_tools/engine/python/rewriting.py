"""To the engine, each stage of segmenting is a rewriter: it turns text into other text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import Marked
from subword_tools.engine.python.text import join_lines, rewrite_words, split_words


class Rewriter(ABC):
    """Turns text into other text or, at the end of the stages, into packed ids.

    Any number of threads may call one at the same time.
    """

    @abstractmethod
    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the rewritten text, which has as many lines as before.

        Only the rewriters that merge use `dropout`.
        """


class Sequence(Rewriter):
    """Runs rewriters one after another."""

    def __init__(self, steps: Iterable[Rewriter]) -> None:
        self.steps = list(steps)

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Pass the text through each step in turn."""
        for step in self.steps:
            text = step.rewrite(text, dropout)
        return text


class Function(Rewriter):
    """Lets a Python function stand among the engine's own rewriters."""

    def __init__(self, function: Callable[[bytes], bytes]) -> None:
        self.function = function

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return what the function makes of the text."""
        return self.function(text)


class Cached(Rewriter):
    """The word cache. It runs `inner` once for each distinct word, and never with dropout.

    `inner` gets the new words together, one a line. It must not rewrite a word as nothing.
    The cache forgets words when it has more than `most_words`, or up to twice as many.
    `inner_takes_text` promises that `inner` rewrites running text as this class would. The native
    engine then passes the cache by wherever words do not repeat.
    """

    def __init__(self, inner: Rewriter, most_words: int, inner_takes_text: bool = False) -> None:
        self.inner = inner
        # A new word costs far more here than in the native engine, so more are kept.
        self.capacity = 2 * most_words
        self.results: dict[bytes, bytes] = {}

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Replace each word by its cached result, after working out those of the new words."""
        if len(self.results) > self.capacity:
            self.results = {}
        results = self.results  # another thread may replace the attribute meanwhile
        distinct_words = dict.fromkeys(split_words(text))
        new_words = [word for word in distinct_words if word not in results]
        if new_words:
            rewritten = self.inner.rewrite(join_lines(new_words))
            results.update(zip(new_words, self.split_results(rewritten), strict=True))
        return self.write_results(text, results.__getitem__)

    def split_results(self, rewritten: bytes) -> list[bytes]:
        """Return each line that the inner rewriter wrote."""
        return rewritten.split(b"\n")[:-1]  # nothing follows the last LF

    def write_results(self, text: bytes, result_of: Callable[[bytes], bytes]) -> bytes:
        """Return the text with each word's result in its place."""
        return rewrite_words(text, result_of)


class BareTokens(Rewriter):
    """Leaves only the tokens that may merge, without their marks. Learning counts those."""

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Take the marks off each token, and drop the tokens that are kept whole."""

        def bare(marked: bytes) -> bytes:
            token = Marked.parse(marked)
            return token.text if token.may_split else b""

        return rewrite_words(text, bare)
