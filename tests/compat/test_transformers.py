"""The tokenizer class for transformers, and the folder that loads it."""

import ast
import json
import os
import sys
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest
from support import ROOT
from tokenizer_support import ENGLISH, learn_with_separator, run, small_tokenizer

from subword_tools import BpeError, Encoder, Segmenter

pytestmark = pytest.mark.one_engine

FILES = ["subword_tools_tokenizer.json", "tokenization_subword_tools.py", "tokenizer_config.json"]
# The ids of tokenizers that are packed from the codes C.
PACKED = {
    "gaps": {"</s>": 0, "<unk>": 1, "kami": 5, "toru": 9, "a": 20},
    "endless": {"<unk>": 0, "kami": 1, "toru": 2},
}


@pytest.fixture
def check(call, monkeypatch):
    """Exports tokenizers of several kinds, and runs a function of with_transformers.py on them."""
    monkeypatch.setenv("HF_HOME", os.path.abspath("cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    small_tokenizer().save("learned.json")
    learn_with_separator([ENGLISH], 500, toolkit="marian").save("marian.json")
    for name, ids in PACKED.items():
        Path("ids.json").write_text(json.dumps(ids))
        Encoder(Segmenter("C"), "ids.json").save(f"{name}.json")
    for name in ["learned", "marian", *PACKED]:
        run(f"export --format transformers -c {name}.json -o {name}")
    return lambda function: call("transformers_checks", function)


def test_ids_and_text_are_the_encoders_on_the_public_texts(check, shell):
    shell("head -qn 50 $PUBLIC/{text,languages}/* > text")
    assert check("ids_and_text") == ["endless", "gaps", "learned", "marian"]


def test_a_batch_at_once_is_what_the_base_class_gives(check):
    assert check("both_paths")


def test_a_data_set_is_mapped_in_two_processes_and_collated(check):
    assert check("training")


def test_pairs_special_tokens_dropout_and_refused_arguments(check):
    assert check("details")


def test_without_transformers_the_folder_is_written_and_the_class_names_the_extra(
    folder, monkeypatch
):
    monkeypatch.setitem(sys.modules, "transformers", None)
    small_tokenizer().save("model.json")
    run("export --format transformers -c model.json -o new/folder")
    assert sorted(os.listdir("new/folder")) == FILES
    assert Path("new/folder", FILES[0]).read_bytes() == Path("model.json").read_bytes()
    with pytest.raises(ImportError, match=r"subword-tools\[transformers\]"):
        import_module("subword_tools.compat.transformers")


@pytest.mark.parametrize("name", FILES)
def test_the_export_never_replaces_the_tokenizer_that_it_reads(name, folder):
    small_tokenizer().save(name)
    with pytest.raises(ValueError, match=f"{name} is the (tokenizer|codes); write to another"):
        run(f"export --format transformers -c {name} -o .")
    assert sorted(os.listdir()) == ["C", name]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-c C -o out", "pack the codes with their ids"),
        ("-o out", "give it with -c"),
        ("-c model.json", "name it with -o"),
        ("-c model.json -o C", "a folder is needed"),
        ("-c model.json -o out --byte-fallback", "leave out --byte-fallback"),
    ],
)
def test_a_wrong_export_says_why_and_writes_nothing(arguments, message, folder):
    small_tokenizer().save("model.json")
    with pytest.raises((BpeError, ValueError), match=message):
        run(f"export --format transformers {arguments}")
    assert sorted(os.listdir()) == ["C", "model.json"]


def imports_transformers(path):
    """Tell whether a file imports the library, or our module of the same name."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            words = ast.unparse(node).replace(".", " ").replace(",", " ").split()
            if "transformers" in words:
                return True
    return False


def test_nothing_else_imports_transformers():
    package = ROOT / "subword_tools"
    importers = list(filter(imports_transformers, package.rglob("*.py")))
    assert importers == [package / "compat" / "transformers.py"]


def export_into_a_model(config):
    Path("model").mkdir()
    Path("model/tokenizer_config.json").write_text(config, "utf-8")
    small_tokenizer().save("model.json")
    run("export --format transformers -c model.json -o model")
    return json.loads(Path("model/tokenizer_config.json").read_bytes())


def test_an_export_keeps_the_settings_of_a_model(folder):
    old = {"model_max_length": 128, "tokenizer_class": "Old", "auto_map": {"AutoProcessor": "a.B"}}
    config = export_into_a_model("\ufeff" + json.dumps(old))
    assert config["model_max_length"] == 128
    assert config["tokenizer_class"] == "SubwordToolsTokenizer"
    assert list(config["auto_map"]) == ["AutoProcessor", "AutoTokenizer"]


def test_stored_settings_load_even_if_they_would_be_refused_as_arguments(check):
    added = {len(small_tokenizer()): {"content": "fon_Latn", "special": True}}
    config = {"model_max_length": 128, "src_lang": "fon_Latn", "added_tokens_decoder": added}
    export_into_a_model(json.dumps(config | {"extra_special_tokens": ["fon_Latn"]}))
    assert check("a_models_folder") == [128, 0, True]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('{"model_max_length": 128', "no configuration"),
        ("[]", "no configuration"),
        ('{"added_tokens_decoder": {"7": {"content": "[PAD]"}}}', "another tokenizer's"),
        ('{"added_tokens_decoder": {"9999": {"content": "</s>"}}}', "another tokenizer's"),
        ('{"eos_token": "[SEP]"}', "another tokenizer's"),
        ('{"eos_token": {"content": "[SEP]"}}', "another tokenizer's"),
    ],
)
def test_an_export_refuses_settings_that_it_cannot_keep(config, message, folder):
    with pytest.raises(BpeError, match=message):
        export_into_a_model(config)
    assert os.listdir("model") == ["tokenizer_config.json"]
    assert Path("model/tokenizer_config.json").read_text("utf-8") == config


def test_an_older_transformers_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", mock.Mock(__version__="4.56.2"))
    with pytest.raises(ImportError, match=r"4\.57 or later, not 4\.56\.2"):
        import_module("subword_tools.compat.transformers")
