"""The steps of segmenting, called rewriters, and ways to chain them and to cache their results."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import Marked
from subword_tools.engine.python.text import join_lines, rewrite_words, split_words


class Rewriter(ABC):
    """One step of segmenting. It turns text into other text or, if it is the last, into ids.

    Any number of threads may call one at the same time.
    """

    @abstractmethod
    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the rewritten text, which has as many lines as before.

        Only the rewriters that merge use `dropout`.
        """


class Sequence(Rewriter):
    """Runs several steps of segmenting, each on the output of the one before."""

    def __init__(self, steps: Iterable[Rewriter]) -> None:
        self.steps = list(steps)

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Pass the text through each step in turn."""
        for step in self.steps:
            text = step.rewrite(text, dropout)
        return text


class Function(Rewriter):
    """Makes a step of segmenting out of a Python function from bytes to bytes."""

    def __init__(self, function: Callable[[bytes], bytes]) -> None:
        self.function = function

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return what the function makes of the text."""
        return self.function(text)


class Cached(Rewriter):
    """Runs the step `inner` once for each distinct word, without dropout, and keeps the result.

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
        """Split the output of the cached step into its lines, one for each new word."""
        return rewritten.split(b"\n")[:-1]  # nothing follows the last LF

    def write_results(self, text: bytes, result_of: Callable[[bytes], bytes]) -> bytes:
        """Return the text with each word's result in its place."""
        return rewrite_words(text, result_of)


class BareTokens(Rewriter):
    """Prepares text for the learner: drops protected strings, and the marks between tokens."""

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the text to learn from, without the strings that must never be split.

        The marks that show where a word was cut are dropped too.
        """

        def bare(marked: bytes) -> bytes:
            token = Marked.parse(marked)
            return token.text if token.may_split else b""

        return rewrite_words(text, bare)
