"""Gives a tokenizer with a separator more merges and pieces, until it has as many ids as wanted."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from subword_tools.engine import kernels
from subword_tools.engine.marks import END_OF_WORD
from subword_tools.engine.unicode import characters
from subword_tools.errors import ArgumentError
from subword_tools.learning.choosing import choose_pieces
from subword_tools.learning.growing import OnMerge, Weighed, with_merges, with_pieces
from subword_tools.learning.vocabulary_size import merge_until_full
from subword_tools.model.complete_vocabulary import complete_vocabulary
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges
from subword_tools.model.model import Model
from subword_tools.segment.pipeline import token_stages


def tokens_of(words: Counts, model: Model) -> Counts:
    """Count the tokens that the words are cut into, with the marks that show where they touch."""
    return words.recount(kernels.Sequence(token_stages(model)).rewrite)


def grow(model: Model, text: Weighed, room: int, on_merge: OnMerge | None) -> Model:
    """Return the model with up to `room` more ids, for the pieces that are worth most."""
    bare = text._replace(tokens=text.tokens.recount(kernels.BareTokens().rewrite))
    if not model.spelling.byte_fallback:
        return _with_an_id_for_every_merge(model, bare, room, on_merge)

    # Some merges only lead to larger pieces, and get no id. So more are learned than fit.
    wanted = room + room // 4
    learned = bare.merges_of(bare.start_learner(model, wanted), wanted)
    merges = with_merges(model, learned, text.unit, on_merge).merges
    pieces = text.tokens.recount(merges.stage().rewrite)
    with_ids = {piece.encode() for piece in model.id_table.ids}
    chosen, useful = choose_pieces(pieces, text.unit, merges, model.spelling, with_ids, room)
    # A merge that leads to no id would only ever be undone. The old merges all stay.
    new_merges = [merge for merge in merges.pairs[len(model.merges) :] if merge in useful]
    model = replace(model, merges=merges.with_pairs(model.merges.pairs + new_merges))

    if len(chosen) < room:
        alphabet = text.tokens.recount(kernels.BareTokens().rewrite).characters()
        if model.merges.mode.fold_case:
            alphabet = _with_capitals(alphabet)
        chosen += _missing_forms(alphabet, {*model.id_table.ids, *chosen}, model.spelling.separator)
    return with_pieces(model, chosen[:room])


def _with_capitals(alphabet: dict[str, int]) -> dict[str, int]:
    """Add the capital of each letter. Folding hides most, but not those in `iPhone`."""
    _, to_upper = characters().lower_and_upper()
    return alphabet | {
        capital: 0 for capital in "".join(alphabet).translate(to_upper) if capital not in alphabet
    }


def _missing_forms(alphabet: dict[str, int], with_ids: set[str], separator: str) -> list[str]:
    """Return the form that each character lacks, inside a word or at its end, commonest first.

    The text may have a character only inside words, and other text would get bytes at a word's end.
    """
    by_count = sorted(alphabet, key=alphabet.__getitem__, reverse=True)
    forms = [form for character in by_count for form in (character + separator, character)]
    return [form for form in forms if form not in with_ids]


def _with_an_id_for_every_merge(
    model: Model, text: Weighed, room: int, on_merge: OnMerge | None
) -> Model:
    """Grow a packed model that has no byte fallback.

    Such a model cannot split a piece that has no id, so there is nothing to choose. Each new
    character gets its ids, and then each merge, until the table is full.
    """
    learner = text.start_learner(model, room)
    symbols = learner.alphabet().decode().split("\n")[:-1]
    alphabet = [symbol.removesuffix(END_OF_WORD) for symbol in symbols]
    complete = complete_vocabulary(model.spelling, alphabet, Merges(), protected=())
    old_pieces = model.id_table.ids
    complete.pieces = dict.fromkeys([*old_pieces, *complete.pieces])
    if len(complete.pieces) > len(old_pieces) + room:
        least = model.id_table.size + len(complete.pieces) - len(old_pieces)
        raise ArgumentError(f"`size` must be at least {least}, for the new characters")
    merges = merge_until_full(partial(text.merges_of, learner), complete, len(old_pieces) + room)
    return with_pieces(with_merges(model, merges, text.unit, on_merge), complete.pieces)
