"""Parity: weighing the texts so that a sentence costs about as many ids in every language.

The measure is one text in all the languages. A language in which it takes more ids than the mean
gets more weight, the tokenizer is learned again, and so on for a few rounds.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.driver import read_text
from subword_tools.files.reading.blocks import lines_in, read_blocks, refuse_cr_line_ends
from subword_tools.files.reading.inputs import Input, Source, each_file, name_of
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.learning.growing import Weighed
from subword_tools.learning.weighing import StoredTexts
from subword_tools.model.model import Model
from subword_tools.segment.pipeline import Pipeline

_ROUNDS = 6
_STEP = 2.5  # the length of a text falls only slowly with its weight, so the steps are large
_CLOSE_ENOUGH = 1.06  # the longest over the shortest; the last few percent cost everyone more ids
_FAR_APART = 1.2


class Translation(NamedTuple):
    """One language's copy of the text that parity is measured on."""

    name: str
    text: bytes


def read_translations(sources: Iterable[Source]) -> list[Translation]:
    """Read the files of `parity`, and refuse them unless they can be translations of one text."""
    translations = []
    for source in each_file(sources, "parity"):
        refuse_records(source)
        translations.append(Translation(name_of(source), _text_of(source)))
    if len(translations) < 2:
        raise ArgumentError("`parity` needs several languages; give one file for each input")
    first = translations[0]
    for other in translations:
        # An editor may have left blank lines at the end of one of them.
        lines = [lines_in(each.text.rstrip()) for each in (other, first)]
        if lines[0] != lines[1] and lines_in(other.text) != lines_in(first.text):
            raise BpeError(
                f"{other.name} ends at line {lines[0]}, but {first.name} at line {lines[1]}; the "
                "files of `parity` must be translations of one text"
            )
    return translations


def _text_of(source: Source) -> bytes:
    """Return a translation's lines, unless it has no words, or seems to have several columns."""
    if isinstance(source, Input):
        blocks = (task.run() for task in read_text(source))
    else:
        blocks = (block for block in read_blocks(source, remedy="save the translation as UTF-8"))
    lines = []
    for block in blocks:
        refuse_cr_line_ends(block)
        lines += [line.strip() for line in block.data.removesuffix(b"\n").split(b"\n")]
    text = b"\n".join([*lines, b""])  # without the stray spaces that an editor leaves
    if not text.strip():
        raise BpeError(f"{name_of(source)}: it has no words; give a translation for `parity`")
    if 2 * sum(b"\t" in line for line in lines) > len(lines):
        raise BpeError(
            f"{name_of(source)}: most lines hold a tab; for `parity`, keep only the column that "
            "has the translation"
        )
    return text


def check_one_each(translations: int, inputs: int) -> None:
    """Refuse a number of translations that is not the number of inputs."""
    if translations != inputs:
        raise ArgumentError(
            f"the number of files of `parity` is {translations}, but that of inputs is {inputs}; "
            "give one file for each input, in the same order"
        )


def learn_with_parity(
    learn: Callable[[Weighed], Model], texts: StoredTexts, translations: Sequence[Translation]
) -> tuple[Model, list[dict[str, Any]]]:
    """Learn with several sets of weights, and return the fairest model.

    With it comes, for each language, its weight and the number of ids that its translation takes.
    """
    check_one_each(len(translations), len(texts.lengths))
    weights = texts.factors(temperature=math.inf)  # at first, all have the same share
    best = None
    for _ in range(_ROUNDS):
        model = learn(Weighed.of(texts, weights))
        pipeline = Pipeline(model)
        ids = [len(pipeline.run(translation.text).split()) for translation in translations]
        if best is None or spread(ids) < spread(best.ids):
            best = _Round(model, weights, ids)
        if spread(ids) <= _CLOSE_ENOUGH:
            break
        mean = sum(ids) / len(ids)
        weights = [w * (count / mean) ** _STEP for w, count in zip(weights, ids, strict=True)]
    assert best is not None
    if spread(best.ids) > _FAR_APART:
        longest = translations[best.ids.index(max(best.ids))]
        warn(
            f"weights could not bring {longest.name} close to the other languages; check that the "
            "files are in the order of the inputs, and give more text or a smaller `size`"
        )
    rows = zip(translations, best.weights, best.ids, strict=True)
    record = [{"name": each.name, "weight": round(w, 4), "ids": count} for each, w, count in rows]
    return best.model, record


def spread(ids: Sequence[int]) -> float:
    """Return how many times as long as the shortest translation the longest is."""
    return max(ids) / min(ids)


class _Round(NamedTuple):
    """A model, the weights that it was learned with, and the length of each translation."""

    model: Model
    weights: list[float]
    ids: list[int]
