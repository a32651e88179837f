"""Made the files beside it. The tests borrow `objects` and `behaviour`, to ask the same again."""

import io
import json
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support import ROOT, flags_reached

import subword_tools
from subword_tools import Codes, Input, Segmenter, Vocabulary, count_words, learn
from subword_tools.compat.apply_bpe import BPE, read_vocabulary

TEXT = """\
the oldest reader is reading the newest newspaper .
THE librarian opens 12 windows in<b>the</b>2024th street
żółw and 山 are waiting\tat the longest door
the readers are reading\tthe readers are reading
"""
DROPOUT = "-c codes --dropout 0.3 --seed 7"
SCRIPTS = [
    "apply-bpe -c codes --vocabulary vocabulary --vocabulary-threshold 9 < text",
    f"apply-bpe {DROPOUT} < text",
    f"apply-bpe {DROPOUT} --glossaries '\\d+' read --vocabulary vocabulary"
    " --vocabulary-threshold 9 < text",
    f"tail -n 2 text | apply-bpe {DROPOUT} --columns 2",
    f"tail -n 2 text | apply-bpe {DROPOUT} --columns 1,2",
    f"python stand-in/apply_bpe.py {DROPOUT} < text",
    f"python stand-in/subword_nmt/apply_bpe.py {DROPOUT} --glossaries read < text",
    f"stand-in/bin/subword-nmt apply-bpe {DROPOUT} < text",
    "for s in stand-in stand-in/subword_nmt; do $s/learn_bpe.py -s 5 < text; done",
    "for s in stand-in stand-in/subword_nmt; do tail -n 1 text | $s/get_vocab.py; done",
    "for s in stand-in stand-in/subword_nmt; do tail -n 1 text > t;"
    " $s/learn_joint_bpe_and_vocab.py -i t -s 5 -o c --write-vocabulary v; cat c v; rm c t v; done",
    "PYTHONPATH=stand-in python -m subword_nmt.subword_nmt apply-bpe -c codes < text",
    "PYTHONPATH=stand-in python -c 'import apply_bpe, subword_nmt.apply_bpe as inner;"
    ' print(inner.BPE is apply_bpe.BPE, inner.BPE(open("codes")).segment("slowest reader"))\'',
]
COMMANDS = """learn-bpe apply-bpe remove-bpe get-vocab learn-joint-bpe-and-vocab export stats sweep
trace explain stand-in"""


def objects():
    """One of each kind, from the files in the working folder."""
    codes, old = Codes.load("codes"), Codes.load("codes-0.1")
    known = Vocabulary.load("vocabulary", threshold=9)
    pieces = read_vocabulary(["the 9", "read@@ 9", "er 9", "ing 9", "est 1"], 2)
    return {
        "codes": codes,
        "codes-0.1": old,
        "vocabulary": Vocabulary.load("vocabulary"),
        "input": Input(
            "table.cp1250", encoding="cp1250", errors="replace", word_regex=r"[^\d-]+", columns=[2]
        ),
        "bpe": BPE(io.StringIO(bytes(codes).decode()), 100, "+", pieces, [r"\d+", "news"]),
        "segmenter": Segmenter(codes),
        "segmenter-every-option": Segmenter(
            codes,
            separator="￭",
            vocabulary=[piece.replace("@@", "￭") for piece in known],
            glossaries=[r"\d+", "news"],
            protect=["<b>", "</b>", "24th"],
            byte_fallback=True,
        ),
        "segmenter-vocabulary": Segmenter(codes, vocabulary=known),
        "segmenter-vocabulary-0.1": Segmenter(old, vocabulary=known),
        "segmenter-flagged-glossary": Segmenter(codes, glossaries=[re.compile("the", re.I)]),
    }


def behaviour(thing):
    """What using it shows, as JSON would give it back."""
    if isinstance(thing, Codes):
        return [thing.version, len(thing), [*thing[-1]], bytes(thing).decode()]
    if isinstance(thing, Vocabulary):
        return [len(thing), thing["the"], " ".join(thing), bytes(thing).decode()]
    if isinstance(thing, Input):
        fields = "source", "encoding", "errors", "progress", "word_regex", "columns"
        return [*(getattr(thing, name) for name in fields), bytes(count_words(thing)).decode()]
    if isinstance(thing, BPE):
        return [thing.process_line(line) for line in TEXT.splitlines()]
    pieces = thing.count_pieces({"newest": 2, "żółw12": 1})
    return [thing.segment(TEXT), thing.segment(TEXT, dropout=0.2, seed=7), bytes(pieces).decode()]


def write_json(name, value):
    Path(name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def write_inputs():
    words = count_words(ROOT / "data" / "sample.en")
    codes = learn(words, 120)
    codes.save("codes")
    Segmenter(codes).count_pieces(words).save("vocabulary")
    # The same merges, with each </w> joined on by a merge of its own.
    ends = {(right[0], "</w>"): 0 for _, right in codes if right[1:] == "</w>"}
    Codes([*ends, *codes], version="0.1").save("codes-0.1")
    Path("text").write_text(TEXT, "utf-8")
    Path("table.cp1250").write_bytes("one\tżółw-12-łąka żółw ".encode("cp1250") + b"a\x81b\n")


def write_pickles():
    things = objects()
    len(things["codes"])  # fills its cache, which 1.0.0 pickled too
    for name, thing in things.items():
        Path(f"{name}.pickle").write_bytes(pickle.dumps(thing))
    name = "segmenter-every-option"
    Path(f"{name}.protocol-0.pickle").write_bytes(pickle.dumps(things[name], 0))
    write_json("behaviour.json", {name: behaviour(thing) for name, thing in things.items()})


def write_stand_in_and_outputs(folder):
    shutil.copytree(".", folder, dirs_exist_ok=True)
    as_if_elsewhere = (
        "import runpy, sys; sys.executable = '/usr/bin/python3';"
        "runpy.run_module('subword_tools', run_name='__main__')"
    )
    subprocess.check_output(
        [sys.executable, "-c", as_if_elsewhere, "stand-in", "stand-in"], cwd=folder
    )
    files = sorted(path for path in Path(folder, "stand-in").rglob("*") if path.is_file())
    write_json("stand-in.json", {str(p.relative_to(folder)): p.read_text() for p in files})
    run = ["bash", "-e", "-o", "pipefail", "-c"]
    outputs = {s: subprocess.check_output([*run, s], cwd=folder).decode() for s in SCRIPTS}
    write_json("outputs.json", outputs)


def shortest_prefixes(command):
    shortest = {}
    shown = subprocess.check_output(["subword-tools", command, "--help"], text=True)
    for flag in sorted({*re.findall(r"--[a-z][a-z-]*", shown)}):
        prefixes = [flag[:end] for end in range(3, len(flag) + 1)]
        if reaching := [prefix for prefix in prefixes if flag in flags_reached(command, prefix)]:
            assert reaching == prefixes[-len(reaching) :]
            shortest[flag] = reaching[0]
    return shortest


if __name__ == "__main__":
    assert subword_tools.__version__ == "1.0.0"
    write_inputs()
    write_pickles()
    with tempfile.TemporaryDirectory() as scratch:
        write_stand_in_and_outputs(scratch)
    write_json("prefixes.json", {name: shortest_prefixes(name) for name in COMMANDS.split()})
