"""What compat/test_transformers.py runs through call.py, with the real transformers.

Each function finds tokenizers in the working folder: NAME.json, and its export in the folder NAME.
"""

import pickle
import random
import warnings
from pathlib import Path
from unittest import mock

import pytest
from transformers import AutoTokenizer, DataCollatorForSeq2Seq, PreTrainedTokenizer

from subword_tools import BpeError, BpeWarning, Encoder
from subword_tools.compat.transformers import SubwordToolsTokenizer

LINES = ["The RIVER , it 's here .", "", " kami  toru 山😀 ", "<2de> a </s> <pad> <s>", "a\rb\r"]


def load(folder):
    return AutoTokenizer.from_pretrained(folder, trust_remote_code=True)


def names():
    return sorted(path.stem for path in Path().glob("*.json") if Path(path.stem).is_dir())


def ids_and_text():
    """Compare each tokenizer with its encoder on `text`, as exported, saved and pickled."""
    lines = LINES + Path("text").read_text("utf-8").split("\n")
    for name in names():
        encoder = Encoder.load(f"{name}.json")
        ids = [encoder.encode(line, eos=encoder.eos_id is not None) for line in lines]
        texts = encoder.decode_batch(ids)
        exported = load(name)
        exported.save_pretrained(f"{name}_saved")
        modules = [path.name for path in Path(f"{name}_saved").glob("*.py")]
        assert modules == ["tokenization_subword_tools.py"]
        for tokenizer in exported, load(f"{name}_saved"), pickle.loads(pickle.dumps(exported)):
            assert type(tokenizer) is SubwordToolsTokenizer
            assert len(tokenizer) == len(encoder)
            assert sorted(tokenizer.get_vocab().values()) == list(range(len(encoder)))
            assert tokenizer(lines).input_ids == ids
            assert tokenizer.batch_decode(ids, skip_special_tokens=True) == texts
            assert [tokenizer.encode(line) for line in lines[:50]] == ids[:50]
    return names()


def both_paths():
    """Compare a batch encoded at once with the base class's, under random arguments."""
    choices = {
        "add_special_tokens": [True, False],
        "padding": [False, True, "max_length"],
        "truncation": [None, False, True, True, "only_first"],
        "max_length": [None, 4, 8, 40],
        "pad_to_multiple_of": [None, 4],
        "padding_side": [None, "left", "right"],
        "return_attention_mask": [None, True, False],
        "return_length": [False, False, False, True],
    }
    draw = random.Random(0)
    for name in "learned", "marian":
        tokenizer = load(name)
        base = load(name)
        base._are_common = lambda options: False
        for _ in range(400):
            options = {key: draw.choice(values) for key, values in choices.items()}
            tokenizer.padding_side = base.padding_side = draw.choice(["left", "right"])
            tokenizer.truncation_side = base.truncation_side = draw.choice(["left", *["right"] * 4])
            lines = draw.choices([*LINES, "a\nb\r\n"], k=3)
            batch = tokenizer(lines, text_target=LINES, **options)
            assert batch.data == base(lines, text_target=LINES, **options).data, options
        tokenizer = load(name)
        with mock.patch.object(PreTrainedTokenizer, "_encode_plus", side_effect=AssertionError):
            batch = tokenizer(LINES, padding=True, truncation=True, max_length=4)
        rows, _ = tokenizer.encoder.encode_batch(LINES, eos=True, padded=True, max_length=4)
        assert batch.input_ids == rows.tolist()
    return True


def training():
    """Prepare a data set in two processes, and collate it."""
    import pyarrow
    from datasets import Dataset

    tokenizer = load("learned")
    targets = LINES[::-1]
    table = pyarrow.table({"source": LINES, "target": targets})
    # As .ci/install-callers installs it, datasets cannot hash even a plain table by itself.
    data = Dataset(table, fingerprint="lines").map(
        lambda rows: tokenizer(rows["source"], text_target=rows["target"]),
        batched=True,
        num_proc=2,
        remove_columns=["source", "target"],
    )
    batch = DataCollatorForSeq2Seq(tokenizer, return_tensors="np")(list(data))
    rows, lengths = Encoder.load("learned.json").encode_batch(LINES, eos=True, padded=True)
    assert batch["input_ids"].tolist() == rows.tolist()
    assert batch["attention_mask"].sum(axis=1).tolist() == lengths.tolist()
    assert -100 in batch["labels"]
    assert tokenizer.batch_decode(batch["labels"], skip_special_tokens=True) == targets
    assert tokenizer.batch_decode(batch["labels"]) == [f"{line}</s>" for line in targets]
    return True


def details():
    tokenizer = SubwordToolsTokenizer.from_pretrained("learned")
    for check in pairs, special_tokens, line_ends, dropout, added_tokens:
        check(pickle.loads(pickle.dumps(tokenizer)))
    return True


def pairs(tokenizer):
    expected = tokenizer.encode("one") + tokenizer.encode("two")
    assert tokenizer("one", "two").input_ids == expected
    assert tokenizer(["one"], ["two"]).input_ids == [expected]
    assert tokenizer([("one", "two")]).input_ids == [expected]
    assert tokenizer.decode(expected) == "one</s> two</s>"


def special_tokens(tokenizer):
    ids = tokenizer.encode("</s> <pad> <s> <unk>", add_special_tokens=False)
    assert set(ids).isdisjoint(tokenizer.all_special_ids)
    assert tokenizer.decode([tokenizer.unk_token_id], skip_special_tokens=True) == "<unk>"
    for line in LINES[:3]:
        assert tokenizer.convert_tokens_to_string(tokenizer.tokenize(line)) == line
        ids = tokenizer.encode(line, add_special_tokens=False)
        for place in range(len(ids) + 1):
            shown = tokenizer.decode([*ids[:place], tokenizer.bos_token_id, *ids[place:]])
            assert shown.count("<s>") == 1
            assert shown.replace("<s>", "") == line
    with pytest.raises(BpeError, match="is no id"):
        tokenizer.decode([len(tokenizer)])


def line_ends(tokenizer):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert tokenizer.encode("a\n") == tokenizer.encode("a")
        assert not caught
        assert tokenizer(["a\nb", "a\r\nb"]).input_ids == [tokenizer.encode("a b")] * 2
        assert tokenizer.encode("a\nb") == tokenizer.encode("a b")
    assert [warning.category for warning in caught] == [BpeWarning]


def dropout(tokenizer):
    line = "the other then and there"
    plain = tokenizer.encode(line)
    tokenizer = SubwordToolsTokenizer.from_pretrained("learned", dropout=1.0)
    dropped = tokenizer.encode(line)
    assert len(dropped) > len(plain)
    assert pickle.loads(pickle.dumps(tokenizer))([line]).input_ids == [dropped]
    tokenizer.save_pretrained("dropped")
    assert load("dropped").encode(line) == plain


def added_tokens(tokenizer):
    with pytest.raises(ValueError, match="protect"):
        tokenizer.add_tokens(["<2fr>"])
    tokenizer = load("gaps")
    size = len(tokenizer)
    tokenizer.add_special_tokens({"pad_token": "[PAD]"})
    tokenizer.save_pretrained("padded")
    tokenizer = load("padded")
    assert len(tokenizer) == size + 1
    rows = tokenizer(["kami toru", "kami"], padding=True).input_ids
    assert rows[1][-1] == size
    assert tokenizer.batch_decode(rows, skip_special_tokens=True) == ["kami toru", "kami"]


def a_tag_registered_as_special():
    """Return what becomes of a line with a protected tag that transformers is told is special."""
    tokenizer = load("learned")
    tokenizer.add_special_tokens({"additional_special_tokens": ["<2de>"]})
    return tokenizer.decode(tokenizer("the <2de> river").input_ids)
