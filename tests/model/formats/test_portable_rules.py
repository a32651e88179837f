"""A portable tokenizer file is refused if other libraries would give other ids for it."""

import json

import pytest
from support import file_of

from subword_tools import BpeError, Encoder

RESERVED = ["<unk>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]


def load(pieces="▁ a b c ab", merges=("a b",), protected=(), reserved=RESERVED, last_id=None):
    ids = {piece: number for number, piece in enumerate([*reserved, *pieces.split(" ")])}
    if last_id:
        ids[list(ids)[-1]] = last_id
    content = {
        "format": "subword-tools tokenizer",
        "version": 2,
        "made": {},
        "settings": {"joiners": "", "split_digits": False, "protected": list(protected)},
        "special_ids": {"unknown": 0, "end": 1},
        "other_rows": [],
        "counts": {"merges": len(merges), "pieces": len(ids)},
        "merges": list(merges),
        "pieces": ids,
    }
    return Encoder.load(file_of(json.dumps(content, ensure_ascii=False)))


def test_a_file_that_keeps_the_rules_loads():
    assert load().encode("abc") == [258, 262, 261]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"reserved": ["<unk>", "Ω", *RESERVED[2:]]}, "single character"),
        ({"last_id": 900}, "without a gap"),
        ({"reserved": RESERVED[:-1]}, "'<0xFF>' has no id"),
        ({"pieces": "a b ab"}, "'▁' has no id"),
        ({"protected": ["<x>"]}, "'<x>' has no id"),
        ({"protected": ["</s>"]}, "is a special token"),
        ({"protected": ["ab"]}, "'ab' has no ordinary id"),
        ({"protected": ["a"]}, "'a' is part of a merge"),
        ({"pieces": "▁ a b ab ▁x", "protected": ["▁x"]}, "cannot be protected"),
        ({"pieces": "▁ a b ab \t"}, "holds '.t'"),
        ({"pieces": "▁ a b ab \uffe8"}, "holds '\uffe8'"),
        ({"pieces": "▁ a a▁", "merges": ["a ▁"]}, "has ▁ inside"),
        ({"pieces": "▁ a ab"}, "'b' is part of a merge"),
        ({"pieces": "▁ a b"}, "'ab' has no ordinary id"),
        ({"merges": []}, "'ab' is made by no merge"),
        ({"pieces": "▁ a b c ab abc", "merges": ["ab c", "a b"]}, "no earlier merge"),
        ({"pieces": "▁ a b c ab bc abc", "merges": ["a b", "b c", "ab c", "a bc"]}, "two merges"),
        ({"pieces": "▁ a b c ab bc abc", "merges": ["a b", "b c", "a bc"]}, "own characters"),
    ],
)
def test_each_broken_rule_is_named(changes, message):
    with pytest.raises(BpeError, match=f"damaged.*{message}"):
        load(**changes)
