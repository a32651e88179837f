"""A resumed batch skips only what the same input and settings made."""

from functools import partial
from pathlib import Path

import pytest
from support import KAMI, warnings_of

from subword_tools import Segmenter, run_batch

pytestmark = pytest.mark.one_engine

BATCH = "apply-bpe -c C --protect p -i a b --output-dir o"


@pytest.mark.parametrize(
    ("change", "options", "skipped"),
    [
        ("true", "", 2),
        ("true", "--num-workers 1", 2),
        ("touch C p", "", 2),
        ("true", "-m 1", 0),
        ("true", "-s +", 0),
        ("true", "--dropout 0.5 --seed 1", 0),
        ("true", "--encoding latin-1", 0),
        ("true", "--columns 1", 0),
        ("true", "--word-regex .", 0),
        ("echo 'u s</w>' >> C", "", 0),
        ("echo mis >> p", "", 0),
        ("echo torus > new; touch -r a new; mv new a", "", 1),
        ("rm o/a", "", 1),
        ("apply-bpe -c C -m 1 -i a -o o/a", "", 1),
        ("remove-bpe -i a --output-dir o", "", 1),
        ("rm -r o/.subword-tools", "", 0),
    ],
)
def test_what_is_made_again(change, options, skipped, shell):
    shell(f"echo kamis | tee a > b; printf 'x\\ny\\nz\\n' > p; {BATCH}; {change}")
    done = shell(f"{BATCH} {options} --skip-existing; ls o")
    assert (f"skipped {skipped} of 2" in done.err, done.out) == (True, "a\nb\n")
    shell(f"apply-bpe -c C --protect p -i a {options} | cmp - o/a")


def test_a_changed_data_set_is_decoded_again(shell):
    model = "-c C --ids d --toolkit fairseq --format npy"
    encode = f"subword-tools encode {model} -o t"
    decode = f"subword-tools decode {model} -i t --output-dir o --skip-existing"
    done = shell(f"printf 'kami 2\\ntoru 1\\n' > d; echo kami | {encode}; {decode}; {decode}")
    assert "skipped 1 of 1" in done.err
    assert shell(f"echo toru | {encode}; {decode}; cat o/t").out == "toru\n"


@pytest.mark.parametrize("change", ["-m 1", "--toolkit opennmt", "--glossaries a"])
def test_a_changed_tokenizer_is_applied_again(change, shell):
    pack = "subword-tools export --format tokenizer -c C --ids d -o m"
    toolkit = "" if "toolkit" in change else "--toolkit fairseq"
    encode = "subword-tools encode -c m -i C --output-dir o --skip-existing"
    done = shell(f"printf 'kami 2\\ntoru 1\\n' > d; {pack} --toolkit fairseq; {encode}; {encode}")
    assert "skipped 1 of 1" in done.err
    assert "skipped 0 of 1" in shell(f"{pack} {toolkit} {change}; {encode}").err


def test_the_library_sees_the_arguments_of_a_partial(folder):
    def status(seed):
        job = partial(Segmenter(KAMI).segment_file, dropout=0.5, seed=seed)
        return run_batch(job, ["C"], "o", skip_existing=True)[0]["status"]

    assert [status(1), status(1), status(2)] == ["written", "skipped", "written"]


def write_setting(source, output, workers):
    Path(output).write_text(Path("setting").read_text())


def test_a_function_with_unseen_settings_skips_nothing(folder):
    for setting in "old", "new":
        Path("setting").write_text(setting)
        (warning,) = warnings_of(lambda: run_batch(write_setting, ["C"], "o", skip_existing=True))
    assert ("no file is skipped" in warning, Path("o/C").read_text()) == (True, "new")
