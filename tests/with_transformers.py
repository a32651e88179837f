"""What compat/test_transformers.py runs through call.py, with the real transformers.

Each function finds tokenizers in the working folder: NAME.json, and its export in the folder NAME.
"""

import pickle
import random
import sys
from functools import partial
from pathlib import Path
from unittest import mock

import numpy
import pytest
from transformers import AutoTokenizer, DataCollatorForSeq2Seq, set_seed

from subword_tools import BpeError, Encoder
from subword_tools.compat.transformers import SubwordToolsTokenizer
from subword_tools.errors import ArgumentError

LINES = ["The RIVER , it 's here .", "", " kami  toru 山😀 ", "<2de> a </s> <pad> <s>", "a\rb\r"]


def load(folder, **settings):
    return AutoTokenizer.from_pretrained(folder, trust_remote_code=True, **settings)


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
            lines = draw.choices([*LINES, "a b\r\n"], k=3)
            batch = tokenizer(lines, text_target=LINES, **options)
            assert batch.data == base(lines, text_target=LINES, **options).data, options
        tokenizer = load(name)
        with mock.patch.object(SubwordToolsTokenizer, "tokenize", side_effect=AssertionError):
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
    checks = [pairs, patterns, special_tokens, spelled_special_tokens, line_ends, dropout]
    for check in *checks, added_tokens, tags, ignored_arguments, numpy_ids, stop_strings:
        check(pickle.loads(pickle.dumps(tokenizer)))
    return True


def pairs(tokenizer):
    expected = tokenizer.encode("one") + tokenizer.encode("two")
    assert tokenizer("one", "two").input_ids == expected
    assert tokenizer(["one"], ["two"]).input_ids == [expected]
    assert tokenizer([("one", "two")]).input_ids == [expected]
    assert tokenizer.decode(expected) == "one</s> two</s>"


def patterns(tokenizer):
    expected = {
        None: "a b",
        "eos": "a </s> b </s>",
        "bos": "<s> a <s> b",
        "bos_eos": "<s> a </s> b </s>",
        "cls_sep": "<s> a </s> b </s>",
        "cls_double_sep": "<s> a </s> </s> b </s>",
    }
    for pattern, tokens in expected.items():
        made = load("learned", special_tokens_pattern=pattern, cls_token="<s>", sep_token="</s>")
        made.save_pretrained("framed")
        for each in made, load("framed"):
            pair = each("a", "b", return_special_tokens_mask=True, return_token_type_ids=True)
            assert each.convert_ids_to_tokens(pair.input_ids) == tokens.split()
            assert pair.special_tokens_mask == [int("<" in token) for token in tokens.split()]
            first = each.encode("a")
            assert pair.token_type_ids == [int(n >= len(first)) for n in range(len(pair.input_ids))]
            assert each(["a"]).input_ids == [first]
    tokenizer.special_tokens_pattern = "bos"
    tokenizer.save_pretrained("framed")
    assert load("framed").encode("") == [tokenizer.bos_token_id]
    for wrong in "eso", "cls_sep":
        with pytest.raises(ArgumentError, match="pattern"):
            load("learned", special_tokens_pattern=wrong)(["a"])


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


def spelled_special_tokens(tokenizer):
    options = {"split_special_tokens": False, "add_special_tokens": False}
    for line in "a</s> b", "a </s> b", "<s>a b</s>", "<s> a", "a</s><pad> b":
        ids = tokenizer(line, **options).input_ids
        assert tokenizer([line], **options).input_ids == [ids]
        assert not set(ids).isdisjoint(tokenizer.all_special_ids)
        assert tokenizer.decode(ids) == line


def line_ends(tokenizer):
    assert tokenizer(["a\n", "a\r\n"]).input_ids == [tokenizer.encode("a\n")] * 2
    assert tokenizer.encode("a\n") == tokenizer.encode("a")
    for text in "a\nb", ["a\r\nb"]:
        with pytest.raises(ValueError, match="line"):
            tokenizer(text)


def dropout(tokenizer):
    line = "the other then and there"
    plain = tokenizer.encode(line)
    tokenizer = SubwordToolsTokenizer.from_pretrained("learned", dropout=1.0)
    dropped = tokenizer.encode(line)
    assert len(dropped) > len(plain)
    assert pickle.loads(pickle.dumps(tokenizer))([line]).input_ids == [dropped]
    tokenizer.save_pretrained("dropped")
    assert load("dropped").encode(line) == plain

    tokenizer.dropout = 0.3

    def draw():
        return [tokenizer.encode(line) for _ in range(9)], tokenizer([line] * 9).input_ids

    set_seed(3)
    first = draw()
    assert draw() != first
    set_seed(3)
    assert draw() == first
    assert all(len(set(map(tuple, rows))) > 1 for rows in first)


def added_tokens(tokenizer):
    before = tokenizer.all_special_tokens, len(tokenizer)
    for token in "<2fr>", "the":  # the second is a piece, but dropout or a longer word splits it
        for add in (
            lambda token: tokenizer.add_tokens([token]),
            lambda token: tokenizer.add_tokens([token], special_tokens=True),
            lambda token: tokenizer.add_special_tokens({"mask_token": token}),
            lambda token: tokenizer.add_special_tokens({"additional_special_tokens": [token]}),
            lambda token: load("learned", additional_special_tokens=[token]),
            lambda token: SubwordToolsTokenizer("learned.json", mask_token=token),
        ):
            with pytest.raises(ArgumentError, match="protect"):
                add(token)
    assert (tokenizer.all_special_tokens, len(tokenizer)) == before

    tokenizer = load("endless")
    tokenizer.add_special_tokens({"eos_token": "[END]"})
    assert tokenizer(["kami"]).input_ids == [tokenizer.encode("kami")] == [[1, 3]]

    tokenizer = load("gaps")
    size = len(tokenizer)
    tokenizer.add_special_tokens({"pad_token": "[PAD]"})
    tokenizer.save_pretrained("padded")
    tokenizer = load("padded")
    assert len(tokenizer) == size + 1
    rows = tokenizer(["kami toru", "kami"], padding=True).input_ids
    assert rows[1][-1] == size
    assert tokenizer.batch_decode(rows, skip_special_tokens=True) == ["kami toru", "kami"]


def tags(tokenizer):
    skipped = {
        "the <2de> river": "the river",
        "<2de> the river": "the river",
        "the <2de>red<2de> river": "the red river",
        "the<2de>river <2de><2de> <2de>": "theriver",
        "the <2de>, a  <2de> b": "the , a  b",
        "<2de>": "",
    }
    tokenizer.add_special_tokens({"additional_special_tokens": ["<2de>"]})
    tokenizer.save_pretrained("tagged")
    for each in tokenizer, load("tagged"):
        for line, without in skipped.items():
            ids = each(line).input_ids
            assert each.convert_tokens_to_ids("<2de>") in ids
            assert each(line, split_special_tokens=False).input_ids == ids
            assert each.decode(ids) == f"{line}</s>"
            assert each.decode(ids, skip_special_tokens=True) == without


def ignored_arguments(tokenizer):
    for name, value in ("src_lang", "<2de>"), ("add_bos_token", True), ("add_eos_token", False):
        with pytest.raises(ArgumentError, match=name):
            setattr(tokenizer, name, value)
    for name in "tgt_lang", "add_bos_token", "do_lower_case", "drop_out":
        for call in (
            partial(SubwordToolsTokenizer, "learned.json"),
            partial(load, "learned"),
            partial(tokenizer, "a"),
            partial(tokenizer, ["a"]),
            partial(tokenizer.encode, "a"),
            partial(tokenizer.decode, [5]),
        ):
            with pytest.raises(ArgumentError, match=name):
                call(**{name: True})
    with pytest.raises((ArgumentError, NotImplementedError), match="offset"):
        tokenizer(["a"], return_offsets_mapping=True)
    harmless = load("learned", use_fast=True, add_eos_token=True, do_lower_case=False)
    assert harmless.encode("The") == tokenizer.encode("The")


def numpy_ids(tokenizer):
    ids = numpy.array(tokenizer.encode("the river"))
    assert tokenizer.decode(ids) == tokenizer.decode(list(ids)) == "the river</s>"
    assert tokenizer.batch_decode([list(ids)], skip_special_tokens=True) == ["the river"]
    assert tokenizer.decode(ids[-1]) == tokenizer.convert_ids_to_tokens(ids[-1]) == "</s>"


def stop_strings(tokenizer):
    """Run the step with which `stop_strings` starts. Its module imports PyTorch, unused there."""
    absent = dict.fromkeys(["torch", "torch.nn", "transformers.pytorch_utils"], mock.MagicMock())
    with mock.patch.dict(sys.modules, absent):
        from transformers.generation.stopping_criteria import StopStringCriteria
    with pytest.raises(ArgumentError, match="stopping_criteria"):
        StopStringCriteria.clean_tokenizer_vocab(tokenizer)


def a_models_folder():
    """Return what the tokenizer in the folder `model` has of the settings that were there."""
    tokenizer = load("model")
    assert tokenizer.encode("the") == Encoder.load("learned.json").encode("the", eos=True)
    added = tokenizer.convert_tokens_to_ids("fon_Latn") - tokenizer.vocab_size
    return [tokenizer.model_max_length, added, "fon_Latn" in tokenizer.all_special_tokens]


def released_folders():
    """Return the ids of `text` by each of the folders that a release wrote."""
    lines = Path("text").read_text("utf-8").splitlines()
    return [list(map(str, load(name)(lines).input_ids)) for name in ("exported", "saved")]
