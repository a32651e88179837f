"""The options that say what to learn, and learning with a bar and a log."""

from collections.abc import Iterable
from dataclasses import dataclass

import click

from subword_tools import Codes, Segmenter, Vocabulary, learn
from subword_tools.cli.command import option, was_given
from subword_tools.cli.model import load_codes
from subword_tools.cli.options import combine, gathered
from subword_tools.cli.process import say
from subword_tools.cli.progress import bar
from subword_tools.counting import add_up, rebalance
from subword_tools.errors import warn
from subword_tools.learning import DEFAULT_MERGES, check_limits
from subword_tools.outputs import Write


@dataclass
class Learning:
    """The values of `learning_options`."""

    symbols: int | None
    min_frequency: int
    total_symbols: bool
    verbose: bool
    vocab_size: int | None = None
    continue_from: str | None = None
    temperature: float = 1.0

    def __post_init__(self) -> None:
        """What can be refused is refused now, before the long work of counting."""
        if self.vocab_size and not was_given("symbols"):
            self.symbols = None
        if not self.temperature > 0:
            raise ValueError("--temperature must be above 0")
        self.old = Codes() if self.continue_from is None else load_codes(self.continue_from)
        check_limits(self.symbols, self.total_symbols, self.vocab_size, self.old)

    def learn(self, texts: Iterable[Vocabulary]) -> Codes:
        if self.temperature != 1:
            texts = list(texts)
            if len(texts) == 1:
                warn("--temperature does nothing with one input; give a file for each language")
            texts = rebalance(texts, self.temperature)
        words = add_up(texts)
        with bar("merging", self.symbols, " merges") as advance:

            def report(rank: int, left: str, right: str, frequency: int) -> None:
                if self.verbose:
                    say(f"pair {rank}: {left} {right} -> {left}{right} (frequency {frequency})")
                if advance:
                    advance(1)

            return learn(
                words,
                self.symbols,
                min_frequency=self.min_frequency,
                total_symbols=self.total_symbols,
                vocab_size=self.vocab_size,
                continue_from=self.old,
                on_merge=report if self.verbose or advance else None,
            )

    def learn_jointly(
        self, texts: list[Vocabulary], separator: str, writers: list[Write], workers: int
    ) -> None:
        """The first writer takes the codes, and the others each text's vocabulary of pieces."""
        codes = self.learn(texts)
        writers[0](bytes(codes))
        segmenter = Segmenter(codes, separator=separator)
        for words, write in zip(texts, writers[1:], strict=True):
            write(bytes(segmenter.count_pieces(words, workers=workers)))


learning_options = combine(
    option(
        "-s",
        "--symbols",
        type=click.IntRange(min=0),
        default=DEFAULT_MERGES,
        metavar="N",
        inherited=True,
        help="How many merges to learn.",
    ),
    option(
        "--vocab-size",
        type=click.IntRange(min=1),
        metavar="N",
        help="In place of -s: learn until the complete vocabulary has this many entries.",
    ),
    option(
        "--min-frequency",
        type=int,
        default=2,
        metavar="N",
        inherited=True,
        help="Stop when no pair is this frequent.",
    ),
    option(
        "-t",
        "--total-symbols",
        is_flag=True,
        inherited=True,
        rare=True,
        help="Count the characters, inside words and at their ends, towards --symbols.",
    ),
    option("-v", "--verbose", is_flag=True, inherited=True, help="Log each merge."),
    option(
        "--continue-from",
        metavar="CODES",
        rare=True,
        help="Write these codes first, and learn more merges on the text as they segment it.",
    ),
    option(
        "--temperature",
        type=float,
        default=1.0,
        metavar="T",
        rare=True,
        help="Above 1, give the smaller inputs more weight.",
    ),
    gathered("learning", Learning),
)
