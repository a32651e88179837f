"""The folder that takes the place of a clone, used as recipes and toolkits use one."""

import shutil
import sys
import venv
from pathlib import Path

import pytest
from support import ROOT

import subword_tools

pytestmark = pytest.mark.one_engine

JOINT_RECIPE = """set -e
subword-nmt learn-joint-bpe-and-vocab --input {0} {1} -s {2} -o c --write-vocabulary v1 v2
subword-nmt apply-bpe -c c --vocabulary v1 --vocabulary-threshold 50 < {0} > b1
subword-nmt apply-bpe -c c --vocabulary v2 --vocabulary-threshold 50 < {1} > b2
cat c v1 v2 b1 b2; rm c v1 v2 b1 b2"""


@pytest.fixture(autouse=True)
def stand_in(shell):
    shutil.copytree(ROOT / "data", ".", dirs_exist_ok=True)
    return shell("subword-tools stand-in s").out


def test_the_stand_in(shell):
    assert Path("here/apply_bpe.py") in subword_tools.write_stand_in("here")
    assert shell("echo kamis | here/apply_bpe.py -c C").out == "ka@@ m@@ i@@ s\n"


def test_it_says_how_to_use_the_folder(stand_in, folder):
    assert f"export PATH={folder}/s/bin:" in stand_in


@pytest.mark.parametrize(
    "arguments",
    [("sample.en", "sample.pl", 100), ("$PUBLIC/text/ntrex.en", "$PUBLIC/text/ntrex.de", 2000)],
)
def test_the_recipe_for_a_joint_vocabulary(arguments, shell):
    recipe = JOINT_RECIPE.format(*arguments)
    ours = shell(f"PATH=$PWD/s/bin:$PATH; subword-nmt --version >&2; {recipe}")
    assert ours.err.startswith("subword-tools")
    assert ours.out == shell(recipe).out


def test_the_script_obeys_a_seed_as_theirs_does(shell):
    options = "-c c --dropout 0.2 --seed 5 --glossaries the < sample.en"
    theirs = shell(f"learn-bpe -s 200 < sample.en > c; python -m subword_nmt.apply_bpe {options}")
    assert shell(f"s/apply_bpe.py {options}").out == theirs.out
    assert shell(f"apply-bpe {options}").out != theirs.out


def test_their_pickle_loads(shell):
    dump = "from subword_nmt.apply_bpe import BPE; pickle.dump(BPE(open('C')), open('p', 'wb'))"
    load = "b = pickle.load(open('p', 'rb')); print(type(b).__module__, b.segment('kamis'))"
    done = shell(
        f'python -c "import pickle; {dump}"; PYTHONPATH=s python -c "import pickle; {load}"'
    )
    assert done.out == "subword_tools.compat.apply_bpe ka@@ m@@ i@@ s\n"


def test_another_python_hands_over_or_says_what_is_missing(shell, folder):
    venv.create("bare", symlinks=True)
    assert shell("echo kamis | bare/bin/python s/apply_bpe.py -c C").out == "ka@@ m@@ i@@ s\n"
    beside_a_clone = f"echo kami | PYTHONPATH={ROOT}:s bare/bin/python -m apply_bpe -c C"
    assert shell(beside_a_clone).out == "kami\n"
    load = "try: import subword_nmt.apply_bpe\nexcept ImportError as error: print(error)"
    assert "needs subword-tools" in shell(f"PYTHONPATH=s bare/bin/python -c '{load}'").out
    script = folder / "s" / "apply_bpe.py"
    script.write_text(script.read_text().replace(sys.executable, "/moved/python"))
    assert "needs subword-tools" in shell("bare/bin/python s/apply_bpe.py -c C", status=1).err


@pytest.mark.parametrize(
    "change", ["echo '# mine' >> $F", "echo mine > $F", "rm $F; ln -s ../C $F", ": > $F"]
)
def test_it_runs_again_but_replaces_only_its_own_files(change, shell):
    before = shell(f"subword-tools stand-in s >&2 && F=s/get_vocab.py && {change}; cat s/*.py").out
    assert "s/get_vocab.py" in shell("subword-tools stand-in s", status=1).err
    assert shell("cat s/*.py").out == before


def test_folders_that_are_refused(shell, folder):
    assert "empty" in shell("subword-tools stand-in ''", status=2).err
    assert "e/bin" in shell("mkdir e; touch e/bin; subword-tools stand-in e", status=1).err
    assert [path.name for path in (folder / "e").iterdir()] == ["bin"]


@pytest.mark.parametrize("caller", ["joeynmt", "fairseq", "laserembeddings"])
def test_real_callers(caller, shell, call):
    shell(
        "learn-bpe -s 300 < sample.pl > codes; tail -n +2 codes | sed 's/$/ 1/' > fastbpe;"
        "head -n 20 sample.pl | apply-bpe -c codes | get-vocab > vocab"
    )
    their_module, theirs = call(f"{caller}_segments", "sample.pl")
    our_module, ours = call(f"{caller}_segments", "sample.pl", path="s")
    assert (their_module, our_module) == ("subword_nmt.apply_bpe", "subword_tools.compat.apply_bpe")
    assert "@@" in str(theirs)
    assert ours == theirs


@pytest.mark.parametrize("target", ["learn_bpe.py", "missing"])
def test_a_link_is_kept_even_if_it_leads_to_a_launcher_or_nowhere(target):
    link = Path("s/get_vocab.py")
    link.unlink()
    link.symlink_to(target)
    with pytest.raises(subword_tools.BpeError, match="not as stand-in wrote it"):
        subword_tools.write_stand_in("s")
    assert link.readlink() == Path(target)


def test_a_folder_in_the_place_of_a_launcher_is_refused():
    Path("f/fast").mkdir(parents=True)
    with pytest.raises(subword_tools.BpeError, match="not as stand-in wrote it"):
        subword_tools.write_stand_in("f", fastbpe=True)
