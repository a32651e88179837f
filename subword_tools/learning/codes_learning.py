"""The public calls that learn codes: from one text, or jointly from several."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from typing import Any

from subword_tools.engine.marks import END_OF_WORD, without_marks
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.reading.inputs import Source
from subword_tools.learning.counting import Texts, Words, counted, each_counted
from subword_tools.learning.running_the_learner import next_merges, start_learner, tokens_to_merge
from subword_tools.learning.vocabulary_size import merge_until_full
from subword_tools.learning.weighing import check_temperature, weigh_counts
from subword_tools.model.assembling import CodesOrTokenizer, model_of, or_no_merges
from subword_tools.model.codes import Codes, codes_with
from subword_tools.model.complete_vocabulary import (
    check_coverage,
    complete_vocabulary,
    uncovered_characters,
)
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges, Mode
from subword_tools.model.vocabulary import Vocabulary, vocabulary_with
from subword_tools.segment.pipeline import Pipeline
from subword_tools.spelling import Spelling

DEFAULT_MERGES = 10000

# subword-nmt ends a word at each of these, as str.splitlines would.
_OTHER_LINE_BREAKS = frozenset("\v\f\x1c\x1d\x1e\x85\u2028\u2029")


def learn(
    words: Words,
    merges: int | None = None,
    *,
    min_frequency: int = 2,
    total_symbols: bool = False,
    vocab_size: int | None = None,
    continue_from: Codes | Source | None = None,
    raw: bool = False,
    fold_case: bool = False,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    character_coverage: float = 1.0,
    on_merge: Callable[[int, str, str, int], object] | None = None,
    workers: int | None = None,
) -> Codes:
    """Learn up to `merges` merges (by default 10,000) from word counts, or from a text.

    With `total_symbols`, the symbols that words start as count towards `merges`. A `vocab_size`
    replaces both: learning stops when the codes can make that many different pieces.
    The codes in `continue_from` come first, and the words start as their pieces.
    `raw` splits off punctuation first, and `fold_case` also lowers case; the codes record both.
    No merge is spent on `glossaries` and `protect`, which are as in `Segmenter`, nor on characters
    beyond the most frequent ones that make up the share `character_coverage` of the text.
    `on_merge(rank, left, right, frequency)` is called as learning goes.
    With no `workers`, learning keeps to those that the words were counted with.
    """
    old = _starting_merges(continue_from, Mode.of(raw, fold_case))
    _check_limits(merges, total_symbols, vocab_size, old)
    check_coverage(character_coverage)
    model = model_of(codes_with(old), glossaries=glossaries, protect=protect)
    spelling = model.spelling
    wanted = vocab_size or (DEFAULT_MERGES if merges is None else merges)

    word_counts = counted(words, spelling, workers)
    tokens = tokens_to_merge(word_counts, model)
    never_merged = uncovered_characters(tokens, character_coverage)
    learner = start_learner(tokens, old, min_frequency, wanted, never_merged)
    first_symbols = learner.alphabet().decode().split("\n")[:-1]
    _warn_of_line_breaks(first_symbols)

    if total_symbols:
        if wanted <= len(first_symbols):
            warn(f"the characters alone are {len(first_symbols)} symbols; ask for more than that")
        wanted = max(wanted - len(first_symbols), 0)
    if vocab_size:
        alphabet = [symbol.removesuffix(END_OF_WORD) for symbol in first_symbols]
        if spelling.is_exact:  # escaped characters need pieces too, but never reach the merges
            in_text = set(without_marks(word_counts.lines()).decode())
            alphabet += filterfalse(spelling.can_stay_whole, in_text)
        complete = complete_vocabulary(spelling, alphabet, old, model.protected)
        new_merges = merge_until_full(partial(next_merges, learner), complete, vocab_size)
    else:
        new_merges = next_merges(learner, wanted)

    pairs = list(old.pairs)
    for left, right, frequency in new_merges:
        if on_merge:
            on_merge(len(pairs), left, right, frequency)
        pairs.append((left, right))
    del learner, new_merges  # so that writing out the codes adds nothing to the peak of memory

    done = len(complete.pieces) if vocab_size else len(pairs) - len(old)
    if done < wanted:
        unit = "entries" if vocab_size else "merges"
        warn(f"no pair has frequency >= {min_frequency}. Stopping after {done} of {wanted} {unit}")
    return codes_with(old.with_pairs(pairs))


def learn_jointly(
    texts: Texts,
    merges: int | None = None,
    *,
    temperature: float = 1.0,
    separator: str = "@@",
    workers: int | None = None,
    **options: Any,
) -> tuple[Codes, list[Vocabulary]]:
    """Learn one set of codes from several texts, and return it with each text's pieces.

    The `temperature` weighs the texts for learning only, so the pieces have their real counts.
    `options` are those of `learn`.
    """
    # These arguments may be files or iterators. They are needed twice, so they are read here.
    mode = Mode.of(options.get("raw", False), options.get("fold_case", False))
    old = codes_with(_starting_merges(options.pop("continue_from", None), mode))
    kept_whole = {name: options[name] for name in ("glossaries", "protect") if name in options}
    model = model_of(old, separator=separator, **kept_whole)
    options["glossaries"] = [each.pattern for each in model.glossaries]
    options["protect"] = model.protected or None
    check_temperature(temperature)
    each_text: list[Counts] = []

    def count_and_weigh(_: Spelling) -> Counts:
        each_text.extend(each_counted(texts, model.spelling, workers))
        return weigh_counts(each_text, temperature, model.spelling)

    codes = learn(count_and_weigh, merges, continue_from=old, **options)
    pipeline = Pipeline(replace(model, merges=codes.core))
    return codes, [vocabulary_with(pipeline.count_pieces(words, workers)) for words in each_text]


def _starting_merges(continue_from: CodesOrTokenizer | None, wanted: Mode) -> Merges:
    """Return the merges in `continue_from`, or none. Refuse those for another kind of text."""
    model = model_of(or_no_merges(continue_from))
    if model.table is not None:
        name = model.table.name
        raise ArgumentError(f"{name} is a tokenizer file; extend it with learn-tokenizer")
    old = model.merges
    start = old.in_mode(wanted)
    if old.lines and start.mode != old.mode:
        raise ArgumentError(
            f"the codes to continue from are {old.mode}, and cannot become {wanted}; learn new ones"
        )
    return start


def _check_limits(
    merges: int | None, total_symbols: bool, vocab_size: int | None, old: Merges
) -> None:
    """Refuse arguments that disagree about when learning should stop, or where it starts."""
    if merges is not None and operator.index(merges) < 0:
        raise ArgumentError("`merges` cannot be negative")
    if vocab_size is not None and operator.index(vocab_size) < 1:
        raise ArgumentError("`vocab_size` must be at least 1")
    if vocab_size and (merges is not None or total_symbols):
        raise ArgumentError(
            "a vocabulary size sets the number of merges, so give neither `merges` nor "
            "`total_symbols`"
        )
    if old.lines and total_symbols:
        raise ArgumentError(
            "with codes to continue from, `merges` counts only new merges, so give no "
            "`total_symbols`"
        )
    if old.version == "0.1":
        raise BpeError("the codes to continue from are of version 0.1; give what learn-bpe wrote")


def _warn_of_line_breaks(alphabet: list[str]) -> None:
    """Warn of characters for which subword-nmt would learn other codes than we do."""
    if found := _OTHER_LINE_BREAKS.intersection("".join(alphabet)):
        names = ", ".join(f"U+{ord(character):04X}" for character in sorted(found))
        warn(
            f"the text holds {names}, which subword-nmt takes for the end of a word, so its codes "
            "can differ; replace such characters with spaces to get the same codes from both"
        )
