"""Whatever a command does, a Python call does too, and its errors speak of arguments."""

import io
import re
from pathlib import Path

import pytest
from support import KAMI, ROOT

import subword_tools
from subword_tools import Input, Segmenter, Vocabulary, learn
from subword_tools.cli.messages import FLAGS

SAMPLES = [str(ROOT / "data" / name) for name in ("sample.en", "sample.pl")]


def test_vocabularies_add_up():
    first = Vocabulary({"a": 1, "b": 3})
    total = first + Vocabulary({"c": 3, "a": 1}) + {"d": 9}
    assert total.most_common() == [("d", 9), ("b", 3), ("c", 3), ("a", 2)]
    assert [len(total.most_common(n)) for n in (-1, 0, 2, 9)] == [0, 0, 2, 4]
    assert first == {"a": 1, "b": 3}
    with pytest.raises(TypeError):
        first + 1


def test_joint_learning(shell):
    inputs = " ".join(SAMPLES)
    shell(f"learn-joint-bpe-and-vocab -i {inputs} -s 90 --temperature 3 -o c --write-vocab a b")
    codes, pieces = subword_tools.learn_jointly(SAMPLES, 90, temperature=3)
    assert [*map(bytes, [codes, *pieces])] == [Path(name).read_bytes() for name in "cab"]
    assert codes == learn(subword_tools.weigh(subword_tools.count_each(SAMPLES), 3), 90)


def test_a_batch_reports_each_file(folder):
    Path("good").write_text("kamis\n")
    Path("bad").write_bytes(b"\xff")
    job, seen = Segmenter(KAMI).segment_file, []
    results = subword_tools.run_batch(job, ["bad", Path("good")], "out", on_result=seen.append)
    assert [(r["input"], r["output"], r["status"]) for r in results] == [
        ("bad", str(Path("out/bad")), "failed"),
        ("good", str(Path("out/good")), "written"),
    ]
    assert (seen, "bad:1" in str(results[0]["error"])) == (results, True)
    assert Path("out/good").read_text() == "ka@@ m@@ i@@ s\n"
    mended = [Input("bad", errors="replace"), "good"]
    results = subword_tools.run_batch(job, mended, "out", skip_existing=True)
    assert [result["status"] for result in results] == ["written", "skipped"]


def test_export(shell):
    exported = subword_tools.export("marian", {"kami": 2}, codes=KAMI, complete=True)
    assert (
        exported == shell("echo kami 2 | subword-tools export --format marian -c C --complete").out
    )


def test_the_stand_in(shell):
    assert Path("here/apply_bpe.py") in subword_tools.write_stand_in("here")
    assert shell("echo kamis | here/apply_bpe.py -c C").out == "ka@@ m@@ i@@ s\n"


def test_plots(folder):
    subword_tools.plot(subword_tools.statistics(SAMPLES[0]), "p.png")
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    drawn = io.BytesIO()
    subword_tools.plot(subword_tools.sweep(SAMPLES[0], KAMI), drawn, format="svg")
    assert b"Rare pieces" in drawn.getvalue()


def test_trace():
    traced = subword_tools.trace(["abab"], 1, apply="abb")
    assert traced["steps"][1] == {"merge": (0, 1, 2), "lexicon": ["a", "b", "ab"], "corpus": [2, 2]}
    assert traced["applied"] == ["ab", "b"]


def test_an_error_names_the_argument_or_the_flag(shell):
    with pytest.raises(ValueError, match="neither `merges` nor `total_symbols`"):
        learn(["a"], 5, vocab_size=9)
    assert "neither -s nor -t" in shell("learn-bpe -s 5 --vocab-size 9", status=2).err


def test_the_library_names_no_flag_and_each_argument_has_one():
    messages = [
        message
        for path in ROOT.glob("subword_tools/**/*.py")
        if not {"cli", "compat"} & {*path.parts}
        for message in re.findall(r"(?:Error|warn)\(((?:\s*f?\"[^\n]*)+)", path.read_text("utf-8"))
    ]
    assert len(messages) > 50
    assert [message for message in messages if re.search(r" --?[a-z]", message)] == []
    assert {name for m in messages for name in re.findall(r"`(\w+)[`=]", m)} - {*FLAGS} == {
        "line",
        "offsets",
    }  # only Python has these


def test_a_bug_is_not_a_usage_error(shell, folder):
    (folder / "broken.py").write_text(
        "import subword_tools.cli\n"
        "subword_tools.Segmenter.segment_file = lambda *_, **__: int('x')\n"
        "subword_tools.cli.apply_bpe()"
    )
    shown = shell("python broken.py -c C 2>&1", status=1).out
    assert ("Traceback" in shown, "--help" in shown) == (True, False)
