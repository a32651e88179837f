"""The special tokens that Hugging Face's libraries put round a text, or round a pair of texts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from subword_tools.errors import ArgumentError

# What transformers calls the special token of each role.
ROLE_NAMES = {
    "unknown": "unk_token",
    "padding": "pad_token",
    "start": "bos_token",
    "end": "eos_token",
}
# For each `special_tokens_pattern`: the tokens before a text, between a pair, and at the end.
_PATTERNS = {
    None: ("", "", ""),
    "none": ("", "", ""),
    "eos": ("", "eos", "eos"),
    "bos": ("bos", "bos", ""),
    "bos_eos": ("bos", "eos", "eos"),
    "cls_sep": ("cls", "sep", "sep"),
    "cls_double_sep": ("cls", "sep sep", "sep"),
}


class Frame(NamedTuple):
    """The tokens before the first text, between the texts of a pair, and after the last."""

    before: list[str]
    between: list[str]
    after: list[str]


def frame_of_roles(roles: Sequence[str], tokens: Mapping[str, str], name: str) -> Frame:
    """Return the frame that gives each text the tokens of the `roles`, "start" or "end".

    `tokens` has the special tokens by role, and `name` says whose they are.
    """
    for role in roles:
        if role not in tokens:
            raise ArgumentError(f"{name} has no {role} token, so none can be added")
    before = [tokens["start"]] if "start" in roles else []
    after = [tokens["end"]] if "end" in roles else []
    return Frame(before, after + before, after)


def frame_of_pattern(pattern: str | None, tokens: Mapping[str, Any]) -> Frame:
    """Return the frame that a `special_tokens_pattern` of transformers names.

    `tokens` has the special tokens by the names that transformers gives them, such as `eos_token`.
    """
    if pattern not in list(_PATTERNS):
        raise ArgumentError(f"`special_tokens_pattern` must be one of {list(_PATTERNS)}")
    if pattern == "eos" and "eos_token" not in tokens:  # the default, for a model with no end
        pattern = None
    places = []
    for place in _PATTERNS[pattern]:
        names = [f"{role}_token" for role in place.split()]
        if not all(name in tokens for name in names):
            raise ArgumentError(f"the tokenizer lacks a token of the pattern {pattern}; add it")
        places.append([tokens[name] for name in names])
    return Frame(*places)


def post_processor(frame: Frame, ids: Mapping[str, int]) -> dict[str, object] | None:
    """Return the step of a `tokenizer.json` that adds the frame's tokens, if it has any."""
    tokens = [*frame.before, *frame.between, *frame.after]
    if not tokens:
        return None
    # As many of the tokens between a pair belong to its first text as would end that text alone.
    end_of_first = frame.between[: len(frame.after)]
    start_of_second = frame.between[len(frame.after) :]
    return {
        "type": "TemplateProcessing",
        "single": _template(frame.before, "A", frame.after, 0),
        "pair": [
            *_template(frame.before, "A", end_of_first, 0),
            *_template(start_of_second, "B", frame.after, 1),
        ],
        "special_tokens": {
            token: {"id": token, "ids": [ids[token]], "tokens": [token]} for token in tokens
        },
    }


def _template(before: list[str], text: str, after: list[str], type_id: int) -> list[object]:
    """Return one text with the tokens on each side. `text` is its name in the template, A or B."""
    return [
        *({"SpecialToken": {"id": token, "type_id": type_id}} for token in before),
        {"Sequence": {"id": text, "type_id": type_id}},
        *({"SpecialToken": {"id": token, "type_id": type_id}} for token in after),
    ]
