"""What each release wrote still loads, and what it printed is printed still.

Each folder of `released/` has a release's files, and the `make.py` that made them. These tests ask
today's code what that script asked the release, through public names alone.
"""

import copyreg
import io
import json
import pickle
import runpy
import shutil
from functools import partialmethod
from pathlib import Path

import pytest
from support import ROOT, flags_reached
from tokenizer_support import bytes_of, learn_with_separator

import subword_tools
from subword_tools import Codes, Encoder, Vocabulary

PUBLIC_NAMES = {
    *(("subword_tools", name) for name in subword_tools.__all__),
    ("subword_tools.compat.apply_bpe", "BPE"),
    ("subword_tools.compat.fastbpe", "fastBPE"),
}
# Its stand-ins are those of 1.1.0, and abbreviations of our own options are no longer kept.
NOT_RECORDED = {("1.2.0", "stand-in"), ("1.2.0", "prefixes")}


class Release:
    """A release's folder: what it recorded, and the functions that it was recorded with."""

    def __init__(self, version):
        self.folder = ROOT / "tests" / "released" / version
        self.maker = runpy.run_path(str(self.folder / "make.py"))
        self.objects = self.maker["objects"]
        self.behaviour = self.maker["behaviour"]

    def recorded(self, name):
        if (self.folder.name, name) in NOT_RECORDED:
            return {}
        return json.loads((self.folder / f"{name}.json").read_text("utf-8"))

    def pickles(self):
        return sorted(path.name for path in self.folder.glob("*.pickle"))

    def codes_files(self):
        paths = self.folder.glob("codes*")
        return sorted(path.name for path in paths if path.suffix != ".pickle")


RELEASES = {version: Release(version) for version in ["1.0.0", "1.1.0", "1.2.0"]}


def in_each_release(argument, values_of):
    """Run a test for each release, and for each value that `values_of(release)` lists."""
    cases = []
    for version, release in RELEASES.items():
        for number, value in enumerate(values_of(release)):
            label = number if " " in value else value  # a script is too long for a label
            cases.append(pytest.param(version, value, id=f"{version}-{label}"))
    return pytest.mark.parametrize(("release", argument), cases, indirect=["release"])


since_1_1_0 = pytest.mark.parametrize("release", ["1.1.0"], indirect=True)
since_1_2_0 = pytest.mark.parametrize("release", ["1.2.0"], indirect=True)


@pytest.fixture
def release(request, folder, monkeypatch):
    """A release, with its files and its stand-ins copied into the working folder."""
    # The changelog's step for a program that wants the draws of these releases.
    segment = partialmethod(subword_tools.Segmenter.segment, line=1)
    monkeypatch.setattr(subword_tools.Segmenter, "segment", segment)
    release = RELEASES[request.param]
    shutil.copytree(release.folder, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name, content in release.recorded("stand-in").items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
        Path(name).chmod(0o755)
    return release


def names_in(pickled):
    """Return the module and name of each class or function that loading a pickle looks up."""
    names = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            names.add((module, name))
            return super().find_class(module, name)

    Recorder(io.BytesIO(pickled)).load()
    return names


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@in_each_release("file", Release.pickles)
def test_its_pickles_load_and_can_be_pickled_again(release, file):
    name = file.removesuffix(".pickle").removesuffix(".protocol-0")
    expected = release.recorded("behaviour")[name]
    loaded = pickle.loads(Path(file).read_bytes())
    assert release.behaviour(loaded) == expected
    assert release.behaviour(pickle.loads(pickle.dumps(loaded))) == expected


@in_each_release("name", lambda release: release.recorded("behaviour"))
def test_new_objects_behave_as_its_did_and_pickle_cleanly(release, name, monkeypatch):
    expected = release.recorded("behaviour")[name]
    # Some of its encoders have a table that does not fit their options, which is refused today.
    monkeypatch.setattr("subword_tools.model.joining_ids.refuse_mismatches", lambda *_: None)
    thing = release.objects()[name]
    # Importing Dask installs its own way to pickle every class of exception.
    monkeypatch.delitem(copyreg.dispatch_table, type(thing), raising=False)
    before_use = pickle.dumps(thing)
    assert release.behaviour(thing) == expected
    assert pickle.dumps(thing) == before_use, "the pickle holds a cache"

    for protocol in 0, pickle.DEFAULT_PROTOCOL:
        assert release.behaviour(pickle.loads(pickle.dumps(thing, protocol))) == expected

    others = names_in(before_use) - PUBLIC_NAMES
    private = {(module, name) for module, name in others if module not in ("builtins", "copyreg")}
    assert private == set()
    assert ("builtins", "getattr") not in others  # which is how a pickle names a method


@in_each_release("file", Release.codes_files)
def test_its_codes_are_written_back_unchanged(release, file):
    Codes.load(file).save("again")
    assert Path("again").read_bytes() == Path(file).read_bytes()


@pytest.mark.parametrize("release", RELEASES, indirect=True)
def test_its_vocabulary_is_written_back_unchanged(release):
    Vocabulary.load("vocabulary").save("again")
    assert Path("again").read_bytes() == Path("vocabulary").read_bytes()


@since_1_1_0
def test_new_data_sets_have_the_same_bytes(release):
    release.maker["write_data_sets"]("new")
    assert files_in("new") == files_in("data-sets")


@since_1_1_0
def test_its_ids_spell_the_same_line(release):
    line = "The  LIBRARY, <2de> 山"
    ids = [int(number) for number in Path("ids").read_text().split()]
    encoder = pickle.loads(Path("encoder.pickle").read_bytes())
    assert encoder.encode(line) == ids
    assert encoder.decode(ids) == line


@since_1_2_0
def test_its_tokenizer_files_are_written_back_unchanged(release):
    for name in release.maker["TOKENIZERS"]:
        old = json.loads(Path(f"{name}.json").read_bytes())
        new = json.loads(bytes_of(Encoder.load(f"{name}.json")))
        new["made"].pop("lengths", None)  # which only later releases note
        assert new == old


@since_1_2_0
@pytest.mark.parametrize("name", sorted(RELEASES["1.2.0"].maker["LEARNED"].keys() - {"fold-case"}))
def test_the_same_text_gives_the_same_tokenizer(release, name):
    """The one with folded case has a temperature, with which 1.2.0 merged what it saw only once."""
    old = json.loads(Path(f"{name}.json").read_bytes())
    new = json.loads(bytes_of(learn_with_separator(**release.maker["LEARNED"][name])))
    del old["made"], new["made"]
    assert new == old


@since_1_2_0
@pytest.mark.one_engine
def test_its_folders_load_in_transformers(release, call, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(Path("cache").resolve()))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    expected = release.recorded("transformers-ids")
    assert call("transformers_checks", "released_folders") == [expected, expected]


@in_each_release("script", lambda release: release.recorded("outputs"))
def test_seeded_dropout_and_its_stand_ins_print_the_same(release, script, shell):
    assert shell(f"set -e; {script}").out == release.recorded("outputs")[script]


@pytest.mark.parametrize(
    ("release", "stand_in", "flags"),
    [("1.0.0", "stand-in", ""), ("1.1.0", "stand-in", ""), ("1.1.0", "fast-stand-in", "--fastbpe")],
    indirect=["release"],
)
def test_its_stand_in_is_replaced(release, stand_in, flags, shell):
    shell(f"subword-tools stand-in {flags} {stand_in} && subword-tools stand-in {flags} fresh")
    assert shell(f"diff -r {stand_in} fresh").out == ""


@in_each_release("command", lambda release: release.recorded("prefixes"))
def test_each_of_its_options_is_still_there(release, command):
    flags = release.recorded("prefixes")[command]
    assert [flag for flag in flags if flag not in flags_reached(command, flag)] == []
