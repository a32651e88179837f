"""Joint learning: one set of codes for several texts, and a vocabulary of pieces for each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from subword_tools.model.codes import Codes
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.segment.glossaries import compile_glossaries
from subword_tools.segment.protected_strings import read_protected
from subword_tools.segment.segmenter import Segmenter
from subword_tools.train.counting import Words, counted
from subword_tools.train.learning import learn, starting_codes
from subword_tools.train.weighing import check_temperature, weigh


def learn_jointly(
    texts: Iterable[Words],
    merges: int | None = None,
    *,
    temperature: float = 1.0,
    separator: str = "@@",
    workers: int | None = None,
    **options: Any,
) -> tuple[Codes, list[Vocabulary]]:
    """The codes, and each text's pieces with their real counts. `options` are those of `learn`."""
    old = options["continue_from"] = starting_codes(
        options.get("continue_from"), options.get("raw", False), options.get("fold_case", False)
    )
    # Either may be an iterator, and both are needed more than once.
    options["protect"] = read_protected(options.get("protect")) or None
    options["glossaries"] = [p.pattern for p in compile_glossaries(options.get("glossaries", ()))]
    reserved = {name: options[name] for name in ("glossaries", "protect")}
    Segmenter(old, separator=separator)  # refuse a bad argument before the long work
    check_temperature(temperature)
    vocabularies = [counted(text, workers, with_gaps=old.raw) for text in texts]
    codes = learn(weigh(vocabularies, temperature), merges, **options)
    segmenter = Segmenter(codes, separator=separator, **reserved)
    return codes, [segmenter.count_pieces(words, workers=workers) for words in vocabularies]
