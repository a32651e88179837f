"""Made the files beside it, with release 1.1.0. Never run it again: they pin that release.

The tests borrow `objects`, `behaviour` and `write_data_sets`, to ask the same again.
"""

import io
import json
import pickle
import random
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from unittest import mock

from support import ROOT, flags_reached

import subword_tools
from subword_tools import (
    BpeError,
    BpeWarning,
    Codes,
    Encoder,
    Input,
    Segmenter,
    Vocabulary,
    count_words,
    export,
    learn,
)
from subword_tools.compat.apply_bpe import BPE, read_vocabulary
from subword_tools.compat.fastbpe import fastBPE

TEXT = """\
the reader is reading the newest<b>2024th</b>news .
"The  LIBRARY," she says, <2de> żółw 山.

the readers are reading\tthe readers are reading
"""
LINES = TEXT.splitlines()
GLOSSARIES = [r"\d+", "news"]
PROTECTED = ["<b>", "</b>", "<2de>", "24th"]
TOOLKITS = ["fairseq", "marian", "sockeye", "opennmt", "joeynmt"]
COMMANDS = """learn-bpe learn-joint-bpe-and-vocab get-vocab apply-bpe remove-bpe encode decode clean
carry stats sweep explain trace export stand-in"""

DROPOUT = "--dropout 0.3 --seed 7"
PLAIN_IDS = "-c codes-plain --ids id-table-plain --toolkit fairseq --byte-fallback"
FOLDED_IDS = "-c codes-fold-case --ids id-table-fold-case --toolkit fairseq --byte-fallback"
SCRIPTS = [
    f"apply-bpe -c codes-plain {DROPOUT} < text",
    f"apply-bpe -c codes-raw {DROPOUT} --glossaries '\\d+' news < text",
    f"apply-bpe -c codes-fold-case {DROPOUT} --vocabulary id-table-fold-case --byte-fallback"
    " < text | tee pieces; remove-bpe -c codes-fold-case --byte-fallback < pieces",
    f"tail -n 1 text | apply-bpe -c codes-raw {DROPOUT} --columns 1,2",
    f"subword-tools encode {PLAIN_IDS} {DROPOUT} --bos --eos < text",
    f"subword-tools encode {FOLDED_IDS} {DROPOUT} < text | tee numbers;"
    f" subword-tools decode {FOLDED_IDS} < numbers",
    f"tail -n 1 text | subword-tools encode {PLAIN_IDS} {DROPOUT} --columns 2",
    f"subword-tools encode {FOLDED_IDS} {DROPOUT} --format npy -i text -o new;"
    " for end in ids.npy offsets.npy; do cmp new.$end data-sets/dropout.$end; echo $end; done",
    f"subword-tools encode {FOLDED_IDS} {DROPOUT} --format fairseq -i text -o new;"
    " for end in bin idx; do cmp new.$end data-sets/dropout.$end; echo $end; done",
    f"python stand-in/apply_bpe.py -c codes-plain {DROPOUT} < text",
    f"python stand-in/subword_nmt/apply_bpe.py -c codes-fold-case {DROPOUT} < text",
    f"stand-in/bin/subword-nmt apply-bpe -c codes-plain {DROPOUT} < text",
    "for s in stand-in stand-in/subword_nmt; do $s/learn_bpe.py -s 5 < text; done",
    "for s in stand-in stand-in/subword_nmt; do tail -n 1 text | $s/get_vocab.py; done",
    "for s in stand-in stand-in/subword_nmt; do tail -n 1 text > t;"
    " $s/learn_joint_bpe_and_vocab.py -i t -s 5 -o c --write-vocabulary v; cat c v; rm c t v; done",
    "PYTHONPATH=stand-in:$PYTHONPATH python -m subword_nmt.subword_nmt apply-bpe -c codes < text",
    "PYTHONPATH=stand-in:$PYTHONPATH python -c 'import apply_bpe, subword_nmt.apply_bpe as inner;"
    ' print(inner.BPE is apply_bpe.BPE, inner.BPE(open("codes-plain")).segment("slow reader"))\'',
    "fast-stand-in/fast learnbpe 9 text | tee c; fast-stand-in/fast applybpe_stream c < text",
    "fast-stand-in/fast getvocab text",
    "fast-stand-in/fast applybpe pieces text codes-plain vocabulary; cat pieces",
    "PYTHONPATH=fast-stand-in:$PYTHONPATH python -c 'import fastBPE;"
    ' print(fastBPE.fastBPE("codes-plain", "vocabulary").apply([" slow reader", "the"]))\'',
]


def objects():
    """Return an object of each public class with each option, from the working folder's files."""
    return {
        "codes-plain": Codes.load("codes-plain"),
        "codes-0.1": Codes.load("codes-0.1"),
        "codes-raw": Codes.load("codes-raw"),
        "codes-fold-case": Codes.load("codes-fold-case"),
        "vocabulary": Vocabulary.load("vocabulary"),
        "vocabulary-from-counts": Vocabulary({"żółw": 2, "the": 5, "a": 2}),
        "input": Input("text"),
        "input-every-option": Input(
            "table.cp1250",
            encoding="cp1250",
            errors="replace",
            progress=abs,  # any function that pickle can name
            word_regex=r"[^\d-]+",
            columns=[2],
        ),
        "error": BpeError("text:3: a problem"),
        "warning": BpeWarning("text:3: a doubt"),
        **segmenters(),
        **encoders(),
        **compat_objects(),
    }


def segmenter_with_every_option(codes_file, **options):
    known = Vocabulary.load("vocabulary", threshold=9)
    return Segmenter(
        codes_file,
        separator="￭",
        vocabulary=[piece.replace("@@", "￭") for piece in known],
        glossaries=GLOSSARIES,
        protect=PROTECTED,
        **options,
    )


def segmenters():
    known = Vocabulary.load("vocabulary", threshold=9)
    flagged = re.compile("the", re.IGNORECASE)
    return {
        "segmenter": Segmenter("codes-plain"),
        "segmenter-raw": Segmenter("codes-raw"),
        "segmenter-raw-argument": Segmenter("codes-plain", raw=True),
        "segmenter-fold-case": Segmenter("codes-fold-case"),
        "segmenter-vocabulary": Segmenter("codes-plain", vocabulary=known),
        "segmenter-vocabulary-0.1": Segmenter("codes-0.1", vocabulary=known),
        "segmenter-flagged-glossary": Segmenter("codes-plain", glossaries=[flagged]),
        "segmenter-every-option": segmenter_with_every_option("codes-plain", byte_fallback=True),
        "segmenter-every-option-fold-case": segmenter_with_every_option(
            "codes-fold-case", byte_fallback=True
        ),
    }


def encoders():
    found = {"encoder": small_encoder()}
    # The three of a kind share a table, so only byte fallback tells them apart.
    for kind in "plain", "fold-case":
        table = f"id-table-{kind}"
        segmenter = Segmenter(f"codes-{kind}")
        falling_back = Segmenter(f"codes-{kind}", vocabulary=table, byte_fallback=True)
        found[f"encoder-{kind}"] = Encoder(segmenter, table, toolkit="fairseq")
        found[f"encoder-{kind}-fallback"] = Encoder(
            segmenter, table, toolkit="fairseq", byte_fallback=True
        )
        found[f"encoder-{kind}-segmenter-fallback"] = Encoder(
            falling_back, table, toolkit="fairseq"
        )

    known = Vocabulary.load("vocabulary", threshold=30)
    for toolkit in TOOLKITS:
        found[f"encoder-{toolkit}"] = Encoder(Segmenter("codes-plain"), known, toolkit=toolkit)
    found["encoder-wide-ids"] = encoder_with_wide_ids()

    table = export(
        "sockeye",
        {"the": 1},
        codes="codes-raw",
        complete=True,
        byte_fallback=True,
        separator="￭",
        protect=PROTECTED,
    )
    found["encoder-every-option"] = Encoder(
        segmenter_with_every_option("codes-raw"), json.loads(table), byte_fallback=True
    )
    return found


def small_encoder():
    """Return the encoder of `codes`, which wrote `ids`."""
    codes = Codes.load("codes")
    table = export(
        "fairseq", {"the": 1}, codes=codes, complete=True, byte_fallback=True, protect=["<2de>"]
    )
    segmenter = Segmenter(codes, protect=["<2de>"])
    return Encoder(segmenter, table.splitlines(), toolkit="fairseq", byte_fallback=True)


def encoder_with_wide_ids():
    """Return an encoder whose ids have gaps, and do not fit in two bytes."""
    ids = {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "read@@": 300, "the": 70_000}
    return Encoder(Segmenter("codes-plain"), ids)


def compat_objects():
    def lines_of(name):
        return io.StringIO(Path(name).read_text("utf-8"))

    pieces = read_vocabulary(["the 9", "read+ 9", "er 9", "ing 9", "est 1"], 2)
    return {
        "bpe-0.1": BPE(lines_of("codes-0.1")),
        "bpe-raw": BPE(lines_of("codes-raw")),
        "bpe-fold-case": BPE(lines_of("codes-fold-case")),
        "bpe-every-option": BPE(lines_of("codes-plain"), 50, "+", pieces, GLOSSARIES),
        "fastbpe": fastBPE("codes-plain", "vocabulary"),
    }


def behaviour(thing):
    """Return what using the object shows, as JSON would give it back."""
    if isinstance(thing, Codes):
        return [thing.version, thing.raw, thing.fold_case, len(thing), bytes(thing).decode()]
    if isinstance(thing, Vocabulary):
        return [len(thing), thing["the"], " ".join(thing), bytes(thing).decode()]
    if isinstance(thing, Input):
        fields = "source", "encoding", "errors", "progress", "word_regex", "columns"
        settings = [str(getattr(thing, name)) for name in fields]
        return [*settings, bytes(count_words(thing)).decode()]
    if isinstance(thing, Exception):
        return [type(thing).__name__, str(thing)]
    if isinstance(thing, fastBPE):
        return thing.apply(LINES)
    if isinstance(thing, BPE):
        return behaviour_of_bpe(thing)
    if isinstance(thing, Segmenter):
        return behaviour_of_segmenter(thing)
    return behaviour_of_encoder(thing)


def behaviour_of_bpe(bpe):
    earlier_state = random.getstate()
    random.seed(7)
    with_dropout = [bpe.process_line(line, dropout=0.2) for line in LINES]
    random.setstate(earlier_state)
    return {"process_line": [bpe.process_line(line) for line in LINES], "dropout": with_dropout}


def behaviour_of_segmenter(segmenter):
    pieces = segmenter.segment(TEXT)
    return {
        "segment": pieces,
        "dropout": segmenter.segment(TEXT, dropout=0.2, seed=7),
        "restore": segmenter.restore(pieces),
        "count_pieces": bytes(segmenter.count_pieces({"Newest": 2, "żółw12": 1})).decode(),
    }


def behaviour_of_encoder(encoder):
    """Lists of ids are recorded as strings, which JSON keeps on one line."""
    dropout = {"dropout": 0.2, "seed": 7}
    ids, offsets = encoder.encode_batch(LINES)
    drawn_ids, drawn_offsets = encoder.encode_batch(LINES, line=5, **dropout)
    rows, lengths = encoder.encode_batch(
        LINES, eos=True, padded=True, max_length=8, line=[9, 2, 4, 1], **dropout
    )
    pieces = encoder.pieces("The readers<b> 山", line=3, **dropout)
    file = io.BytesIO()
    encode_quietly(encoder, file, eos=True, **dropout)
    return {
        "size": len(encoder),
        "special ids": str([encoder.unk_id, encoder.pad_id, encoder.bos_id, encoder.eos_id]),
        "entries": [encoder.id_of("the"), encoder.piece_of(3)],
        "segmenter": encoder.segmenter.segment(TEXT),
        "encode": str(encoder.encode(LINES[1], eos=True)),
        "decode_batch": encoder.decode_batch(ids, offsets),
        "encode with dropout": str(encoder.encode(LINES[0], line=2, **dropout)),
        "encode_batch with dropout": [str(drawn_ids.tolist()), str(drawn_offsets.tolist())],
        "padded with dropout": [str(rows.tolist()), str(lengths.tolist())],
        "encode_file with dropout": file.getvalue().decode(),
        "pieces with dropout": ", ".join(
            "{id} {text} {word} {start}-{end}".format_map(piece) for piece in pieces
        ),
    }


def encode_quietly(encoder, destination, **options):
    """Encode the file `text`, without the warning that gives the share of unknown pieces."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", BpeWarning)
        encoder.encode_file("text", destination, **options)


def write_data_sets(folder):
    """Write the file `text` as binary data sets, in a new folder."""
    Path(folder).mkdir()
    segmenter = Segmenter("codes-fold-case")
    encoder = Encoder(segmenter, "id-table-fold-case", toolkit="fairseq", byte_fallback=True)
    for name in "npy", "fairseq":
        encode_quietly(encoder, f"{folder}/framed", format=name, bos=True, eos=True)
        encode_quietly(encoder, f"{folder}/dropout", format=name, dropout=0.3, seed=7)
        encode_quietly(encoder_with_wide_ids(), f"{folder}/wide", format=name)


def write_json(name, value):
    Path(name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def write_inputs():
    Path("text").write_text(TEXT, "utf-8")
    Path("table.cp1250").write_bytes("one\tżółw-12-łąka żółw ".encode("cp1250") + b"a\x81b\n")
    lines = ['"The library," she says.', "THE reader reads 12 books, <2de> 12."] * 2
    learn(lines, 12, fold_case=True, protect=["<2de>"]).save("codes")

    words = count_words(ROOT / "data" / "sample.en")
    codes = learn(words, 60)
    codes.save("codes-plain")
    Segmenter(codes).count_pieces(words).save("vocabulary")
    # The same merges, with each </w> joined on by a merge of its own.
    ends = {(right[0], "</w>"): 0 for _, right in codes if right[1:] == "</w>"}
    Codes([*ends, *codes], version="0.1").save("codes-0.1")
    learn(ROOT / "data" / "raw.en", 40, raw=True).save("codes-raw")
    learn(ROOT / "data" / "raw.en", 40, fold_case=True).save("codes-fold-case")

    for kind in "plain", "fold-case":
        table = export(
            "fairseq", {"the": 1}, codes=f"codes-{kind}", complete=True, byte_fallback=True
        )
        Path(f"id-table-{kind}").write_text(table, "utf-8")


def write_pickles():
    things = objects()
    for name, thing in things.items():
        Path(f"{name}.pickle").write_bytes(pickle.dumps(thing, protocol=4))
    name = "encoder-every-option"
    Path(f"{name}.protocol-0.pickle").write_bytes(pickle.dumps(things[name], protocol=0))
    write_json("behaviour.json", {name: behaviour(thing) for name, thing in things.items()})


def write_stand_ins_and_outputs(folder):
    shutil.copytree(".", folder, dirs_exist_ok=True)
    with mock.patch("sys.executable", "/usr/bin/python3"):  # a launcher holds this path
        files = subword_tools.write_stand_in(Path(folder, "stand-in"))
        files += subword_tools.write_stand_in(Path(folder, "fast-stand-in"), fastbpe=True)
    launchers = {str(path.relative_to(folder)): path.read_text() for path in sorted(files)}
    write_json("stand-in.json", launchers)
    bash = ["bash", "-e", "-o", "pipefail", "-c"]
    outputs = {}
    for script in SCRIPTS:
        outputs[script] = subprocess.check_output([*bash, script], cwd=folder).decode()
    write_json("outputs.json", outputs)


def shortest_prefixes(command):
    """Return the shortest prefix that reaches each long option of the command."""
    shortest = {}
    ask_for_help = [sys.executable, "-m", "subword_tools", command, "--help"]
    shown = subprocess.check_output(ask_for_help, text=True)
    for flag in sorted(set(re.findall(r"--[a-z][a-z-]*", shown))):
        prefixes = [flag[:end] for end in range(len("--x"), len(flag) + 1)]
        reaching = [prefix for prefix in prefixes if flag in flags_reached(command, prefix)]
        if reaching:
            assert reaching == prefixes[-len(reaching) :], (command, reaching)
            shortest[flag] = reaching[0]
    return shortest


if __name__ == "__main__":
    assert subword_tools.__version__ == "1.1.0"
    write_inputs()
    write_pickles()
    small_encoder().encode_file(["The  LIBRARY, <2de> 山"], "ids")
    write_data_sets("data-sets")
    with tempfile.TemporaryDirectory() as scratch:
        write_stand_ins_and_outputs(scratch)
    write_json("prefixes.json", {name: shortest_prefixes(name) for name in COMMANDS.split()})
