"""The folder of a portable tokenizer, which transformers loads with or without our class."""

import json
import os
from pathlib import Path

import pytest
from support import contents, saved
from tokenizer_support import ENGLISH, POLISH, small_tokenizer

from subword_tools import BpeError, export, learn_tokenizer

pytestmark = pytest.mark.one_engine


def portable(**options):
    return learn_tokenizer([ENGLISH, POLISH], 400, **options)


@pytest.fixture
def check(call, monkeypatch):
    """Exports tokenizers of both kinds, and runs a function of with_portable_folders.py on them."""
    monkeypatch.setenv("HF_HOME", os.path.abspath("cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    tokenizers = {
        "tagged": portable(protect=["<2de>", "<2de>!", "<mask>"]),
        "marian": portable(toolkit="marian"),
        "folded": small_tokenizer(),
    }
    for name, tokenizer in tokenizers.items():
        tokenizer.save(f"{name}.json")
        export("transformers", codes=tokenizer, folder=name)
    return lambda function: call("transformers_checks_portable", function)


def test_it_loads_without_remote_code_and_without_this_package(check):
    assert check("without_this_package")


def test_both_classes_agree_before_and_after_saving(check):
    assert check("both_classes")


def test_an_export_leaves_nothing_of_the_other_kind(folder):
    for name, tokenizer in ("a", small_tokenizer()), ("b", portable()):
        export("transformers", codes=tokenizer, folder=name)
    export("transformers", codes=portable(), folder="a")
    for name in os.listdir("b"):
        assert Path("a", name).read_bytes() == Path("b", name).read_bytes()
    export("transformers", codes=small_tokenizer(), folder="a")
    assert not Path("a/tokenizer.json").exists()
    config = json.loads(Path("a/tokenizer_config.json").read_bytes())
    assert config["tokenizer_class"] == "SubwordToolsTokenizer"


@pytest.mark.parametrize("make", [portable, small_tokenizer])
def test_another_tokenizer_json_is_neither_lost_nor_left_to_win(make, folder):
    saved("tokenizer.json", '{"model": {}}')
    before = contents()
    with pytest.raises(BpeError, match=r"tokenizer\.json: .* move it"):
        export("transformers", codes=make(), folder=".")
    assert contents() == before


def test_added_tokens_after_a_gap_are_refused(folder):
    saved("tokenizer_config.json", '{"added_tokens_decoder": {"401": {"content": "[PAD]"}}}')
    with pytest.raises(BpeError, match="without a gap"):
        export("transformers", codes=portable(), folder=".")
