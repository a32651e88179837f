"""The tokenizer class for transformers, and the folder that loads it."""

import ast
import json
import os
import sys
from importlib import import_module
from pathlib import Path

import pytest
from support import ROOT
from tokenizer_support import ENGLISH, run, small_tokenizer

from subword_tools import BpeError, Encoder, Segmenter, learn_tokenizer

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
    learn_tokenizer([ENGLISH], 500, toolkit="marian").save("marian.json")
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


def test_pairs_special_tokens_line_ends_dropout_and_added_tokens(check):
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
    with pytest.raises(ValueError, match="is the tokenizer"):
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


def test_a_tag_that_is_registered_as_special_keeps_its_spaces(check):
    assert check("a_tag_registered_as_special") == "the <2de> river</s>"
