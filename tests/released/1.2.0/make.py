"""Made the files beside it, with release 1.2.0. Never run it again: they pin that release.

The tests borrow `LEARNED`, `objects` and `behaviour`, to ask the same again.
"""

import json
import pickle
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import subword_tools
from subword_tools import Encoder, Segmenter, count_words, export, learn, learn_tokenizer

TEXT = """\
<2de> The RIVER flows,lower and McLower (in 2018)!
The reader's LIBRARY... is reading the NEWS, the news.

  two  spaces\tand a tab, no\xa0break
Żółw płynie 😀 e\u0301 İß 山 x<2pl>y low12er <unk> </s> <0x41> <C>
"""
LINES = TEXT.splitlines()
TAGS = ["<2de>", "<2pl>"]

# The arguments of `learn_tokenizer` for each file. The last one extends another.
LEARNED = {
    "learned": {"texts": ["training.en"], "size": 450},
    "fold-case": {
        "texts": ["training.en", "training.pl"],
        "size": 560,
        "toolkit": "marian",
        "protect": TAGS,
        "temperature": 3,
        "fold_case": True,
        "split_digits": True,
    },
    "extended": {
        "texts": ["training.pl"],
        "size": 520,
        "protect": TAGS,
        "continue_from": "learned.json",
    },
}
TOKENIZERS = [*LEARNED, "packed", "packed-raw"]

DROPOUT = "--dropout 0.3 --seed 7"
SCRIPTS = [
    f"apply-bpe -c fold-case.json {DROPOUT} < text | tee pieces;"
    " remove-bpe -c fold-case.json < pieces",
    f"subword-tools encode -c extended.json {DROPOUT} --bos --eos < text | tee numbers;"
    " subword-tools decode -c extended.json < numbers",
    f"subword-tools encode -c packed-raw.json {DROPOUT} < text",
]


def objects():
    """Return the encoder and the segmenter of each tokenizer file in the working folder."""
    found = {}
    for name in TOKENIZERS:
        found[f"encoder-{name}"] = Encoder.load(f"{name}.json")
        found[f"segmenter-{name}"] = Segmenter(f"{name}.json")
    return found


def behaviour(thing):
    """Return what using the object shows. Ids are strings, which JSON keeps on one line."""
    dropout = {"dropout": 0.2, "seed": 7, "line": 3}
    if isinstance(thing, Segmenter):
        pieces = thing.segment(TEXT)
        return {
            "segment": pieces,
            "dropout": thing.segment(TEXT, **dropout),
            "restore": thing.restore(pieces),
        }
    ids = [thing.encode(line) for line in LINES]
    return {
        "size": len(thing),
        "special ids": str([thing.unk_id, thing.pad_id, thing.bos_id, thing.eos_id]),
        "encode": [str(each) for each in ids],
        "decode": [thing.decode(each) for each in ids],
        "encode with dropout": str(thing.encode(LINES[1], eos=True, **dropout)),
    }


def packed():
    """Return the encoder of a plain model with a filter and glossaries, and no byte fallback."""
    codes = learn("training.en", 60)
    codes.save("codes")
    pieces = Segmenter(codes).count_pieces(count_words("training.en"))
    pieces.save("vocabulary")
    known = [f"{piece} {count}" for piece, count in pieces.items() if count > 5]
    glossaries = [r"\d+", re.compile("news", re.IGNORECASE)]
    table = export("fairseq", pieces, codes=codes, complete=True, protect=TAGS).splitlines()
    segmenter = Segmenter(codes, vocabulary=known, glossaries=glossaries, protect=TAGS)
    return Encoder(segmenter, table, toolkit="fairseq")


def packed_raw():
    """Return the encoder of a raw model with its own separator, and with gaps between its ids."""
    codes = learn("training.en", 40, fold_case=True)
    codes.save("codes-fold-case")
    options = {"separator": "￭", "protect": TAGS}
    table = export("sockeye", {"the": 1}, codes=codes, complete=True, byte_fallback=True, **options)
    ids = {piece: 2 * number for piece, number in json.loads(table).items()}
    return Encoder(Segmenter(codes, **options), ids, byte_fallback=True)


def write_json(name, value):
    Path(name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def write_tokenizers():
    data = Path("../../../data")
    english = (data / "raw.en").read_bytes() + (data / "sample.en").read_bytes()
    Path("training.en").write_bytes(english)
    shutil.copyfile(data / "sample.pl", "training.pl")
    Path("text").write_text(TEXT, "utf-8")
    for name, arguments in LEARNED.items():
        learn_tokenizer(**arguments).save(f"{name}.json")
    packed().save("packed.json")
    packed_raw().save("packed-raw.json")


def write_pickles():
    things = objects()
    for name in "encoder-fold-case", "encoder-packed", "segmenter-learned", "segmenter-packed":
        Path(f"{name}.pickle").write_bytes(pickle.dumps(things[name], protocol=4))
    name = "encoder-packed"
    Path(f"{name}.protocol-0.pickle").write_bytes(pickle.dumps(things[name], protocol=0))
    write_json("behaviour.json", {name: behaviour(thing) for name, thing in things.items()})


def write_outputs(folder):
    shutil.copytree(".", folder, dirs_exist_ok=True)
    bash = ["bash", "-e", "-o", "pipefail", "-c"]
    outputs = {}
    for script in SCRIPTS:
        outputs[script] = subprocess.check_output([*bash, script], cwd=folder).decode()
    write_json("outputs.json", outputs)


def write_for_transformers():
    from transformers import AutoTokenizer

    command = "subword-tools export --format transformers -c fold-case.json -o exported"
    subprocess.check_call(command.split())
    tokenizer = AutoTokenizer.from_pretrained("exported", trust_remote_code=True)
    tokenizer.save_pretrained("saved")
    write_json("transformers-ids.json", [str(ids) for ids in tokenizer(LINES).input_ids])


if __name__ == "__main__":
    assert subword_tools.__version__ == "1.2.0"
    write_tokenizers()
    write_pickles()
    with tempfile.TemporaryDirectory() as scratch:
        write_outputs(scratch)
    write_for_transformers()
