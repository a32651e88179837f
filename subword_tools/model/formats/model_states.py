"""Turns a model into the plain data that a pickle holds, and back."""

import re

from subword_tools.forks import importing
from subword_tools.model.codes import codes_with
from subword_tools.model.model import Model
from subword_tools.pickles import WITH_TOKENIZERS, State, upgraded, versioned


def state_of(model: Model) -> State:
    """Return the data to pickle for a model: its tokenizer file, or else its codes and options."""
    if model.table is not None:
        with importing():  # slow
            from subword_tools.model.formats.tokenizer_file import tokenizer_bytes
        return versioned(WITH_TOKENIZERS, name=model.table.name, tokenizer=tokenizer_bytes(model))
    return versioned(
        codes=codes_with(model.merges),
        separator=model.spelling.separator_bytes,
        known=sorted(model.vocabulary),
        glossaries=[(pattern.pattern, pattern.flags) for pattern in model.glossaries],
        protected=sorted(model.protected),
        byte_fallback=model.spelling.byte_fallback,
    )


def model_in(state: State) -> Model:
    """Rebuild a model from the data in a pickle, whichever release wrote it."""
    state = upgraded(state)
    if "tokenizer" in state:
        with importing():  # slow
            from subword_tools.model.formats.tokenizer_file import parse_tokenizer
        return parse_tokenizer(state["tokenizer"], state["name"])
    merges = state["codes"].core
    return Model(
        merges,
        merges.mode.spelling(state["separator"].decode(), state["byte_fallback"]),
        protected=state["protected"],
        glossaries=[re.compile(pattern, flags) for pattern, flags in state["glossaries"]],
        vocabulary=frozenset(state["known"]),
    )
