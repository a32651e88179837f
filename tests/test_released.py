"""What each release wrote still loads, and what it printed is printed still."""

import io
import json
import pickle
import runpy
import shutil
from pathlib import Path

import pytest
from support import ROOT, flags_reached

import subword_tools
from subword_tools import Codes, Vocabulary

RELEASE = ROOT / "tests" / "released" / "1.0.0"
BEHAVIOUR, OUTPUTS, PREFIXES, STAND_IN = (
    json.loads((RELEASE / f"{name}.json").read_text("utf-8"))
    for name in ("behaviour", "outputs", "prefixes", "stand-in")
)
MAKER = runpy.run_path(str(RELEASE / "make.py"))
objects, behaviour = MAKER["objects"], MAKER["behaviour"]
PUBLIC_NAMES = {
    *(("subword_tools", name) for name in subword_tools.__all__),
    ("subword_tools.compat.apply_bpe", "BPE"),
}


@pytest.fixture(autouse=True)
def released_files(folder):
    shutil.copytree(RELEASE, folder, dirs_exist_ok=True)
    for name, content in STAND_IN.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
        Path(name).chmod(0o755)


def names_in(pickled):
    """The module and name of each class or function that loading it looks up."""
    names = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            names.add((module, name))
            return super().find_class(module, name)

    Recorder(io.BytesIO(pickled)).load()
    return names


@pytest.mark.parametrize("name", [*BEHAVIOUR, "segmenter-every-option.protocol-0"])
def test_its_pickles_load_and_can_be_pickled_again(name):
    expected = BEHAVIOUR[name.removesuffix(".protocol-0")]
    loaded = pickle.loads(Path(f"{name}.pickle").read_bytes())
    assert behaviour(loaded) == expected
    assert behaviour(pickle.loads(pickle.dumps(loaded))) == expected


@pytest.mark.parametrize("name", BEHAVIOUR)
def test_new_objects_and_their_pickles_behave_as_its_did(name):
    thing = objects()[name]
    assert behaviour(thing) == BEHAVIOUR[name]
    for protocol in 0, pickle.DEFAULT_PROTOCOL:
        assert behaviour(pickle.loads(pickle.dumps(thing, protocol))) == BEHAVIOUR[name]


@pytest.mark.parametrize("name", BEHAVIOUR)
def test_new_pickles_name_nothing_private(name):
    others = names_in(pickle.dumps(objects()[name])) - PUBLIC_NAMES
    assert {found for found in others if found[0] not in ("builtins", "copyreg")} == set()
    assert ("builtins", "getattr") not in others  # which is how a pickle names a method


@pytest.mark.parametrize("name", BEHAVIOUR)
def test_new_pickles_hold_no_cache(name):
    thing = objects()[name]
    unused = pickle.dumps(thing)
    behaviour(thing)
    assert pickle.dumps(thing) == unused


@pytest.mark.parametrize(
    ("kind", "name"), [(Codes, "codes"), (Codes, "codes-0.1"), (Vocabulary, "vocabulary")]
)
def test_its_files_are_written_back_unchanged(kind, name):
    kind.load(name).save("again")
    assert Path("again").read_bytes() == Path(name).read_bytes()


@pytest.mark.parametrize("script", OUTPUTS, ids=map(str, range(len(OUTPUTS))))
def test_seeded_dropout_and_its_stand_in_print_the_same(script, shell):
    assert shell(f"set -e; {script}").out == OUTPUTS[script]


def test_its_stand_in_is_replaced(shell):
    shell("subword-tools stand-in stand-in && subword-tools stand-in fresh")
    assert shell("diff -r stand-in fresh").out == ""


@pytest.mark.parametrize("command", PREFIXES)
def test_each_prefix_reaches_the_option_that_it_did(command):
    lost = [
        (flag[:end], flag)
        for flag, shortest in PREFIXES[command].items()
        for end in range(len(shortest), len(flag) + 1)
        if flag not in flags_reached(command, flag[:end])
    ]
    assert lost == []


def test_the_raw_codes_and_the_encoder_of_1_1_0():
    release, line = RELEASE.with_name("1.1.0"), "The  LIBRARY, <2de> 山"
    encoder = pickle.loads((release / "encoder.pickle").read_bytes())
    ids = [*map(int, (release / "ids").read_text().split())]
    assert (encoder.encode(line), encoder.decode(ids)) == (ids, line)
    codes = subword_tools.Codes.load(release / "codes")
    assert (bytes(codes), codes.fold_case) == ((release / "codes").read_bytes(), True)
