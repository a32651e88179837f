"""A saved tokenizer file gives the same ids in every later release."""

import json
from pathlib import Path

import pytest

from subword_tools import Encoder


@pytest.mark.parametrize("name", ["tokenizer-1/learned", "tokenizer-1/packed"])
def test_it_still_gives_its_ids(name):
    folder = Path(__file__).parent
    encoder = Encoder.load(folder / f"{name}.json")
    rows = [json.loads(row) for row in (folder / f"{name}.ids.jsonl").read_bytes().splitlines()]
    assert [encoder.encode(row["line"]) for row in rows] == [row["ids"] for row in rows]
    assert [encoder.decode(row["ids"]) for row in rows] == [row["decoded"] for row in rows]
    assert len(rows) == 8
