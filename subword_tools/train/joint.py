"""Joint learning: one set of codes for several texts, and a vocabulary of pieces for each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from subword_tools.model.codes import Codes
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.segment.segmenter import Segmenter
from subword_tools.segment.separators import encode_separator
from subword_tools.train.counting import Words, counted
from subword_tools.train.learning import learn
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
    encode_separator(separator)  # refuse a bad argument before the long work
    check_temperature(temperature)
    vocabularies = [counted(text, workers) for text in texts]
    codes = learn(weigh(vocabularies, temperature), merges, **options)
    segmenter = Segmenter(codes, separator=separator)
    return codes, [segmenter.count_pieces(words, workers=workers) for words in vocabularies]
