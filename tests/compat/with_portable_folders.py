"""What test_portable_folder.py runs through call.py, with the real transformers.

The working folder has the portable tokenizers `tagged` and `marian`, and one with a separator,
`folded`. Each is there as NAME.json, and as its export in the folder NAME.
"""

import json
import logging
import pickle
import sys
from pathlib import Path
from unittest import mock

from transformers import AutoTokenizer

LINES = ["The river , it 's here .", "", " the  old 山😀 ", "<2de> a </s><2de><pad>", "a\rb\t"]


def load(folder, trust, **settings):
    """Load our class if `trust` is true, and otherwise that of transformers."""
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=trust, **settings)
    assert (type(tokenizer).__name__ == "SubwordToolsTokenizer") == bool(trust)
    return tokenizer


def without_this_package():
    sys.modules["subword_tools"] = None
    ids = load("tagged", False)(LINES).input_ids
    with mock.patch("builtins.input", side_effect=SystemExit("it asks whether to trust the code")):
        assert load("tagged", None)(LINES).input_ids == ids
        for model_type in "bart", "marian", "m2m_100", "t5", "llama":
            Path("tagged/config.json").write_text(json.dumps({"model_type": model_type}))
            assert load("tagged", None)(LINES).input_ids == ids
            assert load("tagged", False)(LINES).input_ids == ids
    del sys.modules["subword_tools"]
    with mock.patch.object(logging.Logger, "callHandlers") as log:
        assert load("tagged", True)(LINES).input_ids == ids
    assert not log.called
    return True


def both_classes():
    for check in ids_and_text, frames, added_tokens, tags, spelled_special_tokens, saving_over:
        check()
    return True


def saved(tokenizer):
    """Save our class, check that both classes then give what it gives, and return them."""
    tokenizer.save_pretrained("saved")
    both = load("saved", True), load("saved", False)
    for each in both:
        assert len(each) == len(tokenizer)
        assert each(LINES, padding=True).data == tokenizer(LINES, padding=True).data
        pairs = [one(LINES, LINES[::-1], return_token_type_ids=True) for one in (each, tokenizer)]
        assert pairs[0].data == pairs[1].data
    return both


def ids_and_text():
    for name in "tagged", "marian":
        ours = load(name, True)
        rows, _ = ours.encoder.encode_batch(LINES, eos=True, padded=True)
        for each in ours, pickle.loads(pickle.dumps(ours)), load(name, False), *saved(ours):
            batch = each(LINES, padding=True)
            assert list(batch) == ["input_ids", "attention_mask"]
            assert batch.input_ids == rows.tolist()
            assert each.batch_decode(batch.input_ids, skip_special_tokens=True) == LINES
            assert each.batch_decode(each(LINES).input_ids) == [f"{line}</s>" for line in LINES]
            assert each.decode(each("the", "old").input_ids) == "the</s> old</s>"
            assert each.convert_tokens_to_string(each.tokenize(LINES[2])) == LINES[2]
            words = each(["the", "<2de>", "山"], is_split_into_words=True)
            assert words.input_ids == each.encode("the <2de> 山")

    ours = load("tagged", True)
    ids = ours.encode(LINES[2], add_special_tokens=False)
    for place in range(len(ids) + 1):  # even between the bytes of a character
        shown = ours.decode([*ids[:place], ours.bos_token_id, *ids[place:]])
        assert shown.count("<s>") == 1
        assert shown.replace("<s>", "") == LINES[2]
    ours.dropout = 1.0
    assert len(ours.encode(LINES[0])) > len(load("tagged", False).encode(LINES[0]))


def frames():
    for pattern in None, "bos", "bos_eos", "cls_double_sep":
        tokens = {"cls_token": "<s>", "sep_token": "</s>"}
        saved(load("tagged", True, special_tokens_pattern=pattern, **tokens))


def added_tokens():
    ours = load("marian", True)
    ours.add_special_tokens({"pad_token": "[PAD]", "bos_token": "[BOS]"})
    ours.special_tokens_pattern = "bos_eos"
    for each in saved(ours):
        assert {each.pad_token_id, each.bos_token_id} == {400, 401}


def tags():
    ours = load("tagged", True)
    ours.add_tokens(["<2de>"])
    saved(ours)
    ours.add_special_tokens({"additional_special_tokens": ["<2de>"], "mask_token": "<mask>"})
    reloaded, _ = saved(ours)
    skipped = {
        "<2de> the river": "the river",
        "the <mask> river": "the river",
        "the<2de>river <2de><mask>": "theriver",
        "<2de> the <2de>!": "the <2de>!",
    }
    for line, without in skipped.items():
        ids = reloaded.encode(line)
        assert reloaded(line, split_special_tokens=False).input_ids == ids
        assert reloaded.decode(ids) == f"{line}</s>"
        assert reloaded.decode(ids, skip_special_tokens=True) == without


def spelled_special_tokens():
    ours, theirs = (load("tagged", trust, split_special_tokens=False) for trust in (True, False))
    for line in "a</s>b", "a</s> b", "a </s> b", "<s>a b</s>", "<s> a", "a</s><pad> <2de>":
        assert ours([line]).input_ids == [ours.encode(line)] == [theirs.encode(line)]
        assert not set(ours.encode(line)[:-1]).isdisjoint(ours.all_special_ids)


def saving_over():
    saved(load("tagged", True))
    load("folded", True).save_pretrained("saved")
    assert not Path("saved/tokenizer.json").exists()
    saved(load("marian", True))
