"""Writes the files beside it, which show version 1 of the tokenizer file.

They were written once, and must give the same ids in every later release. So never run this again
to make a test pass. A new version of the format gets a new folder. The text is model-written.
"""

import json
from pathlib import Path

from subword_tools import Encoder, Segmenter, count_words, export, learn, learn_tokenizer

HERE = Path(__file__).parent
TAGS = ["<2de>", "<2pl>"]
TRAINING = [
    "The lower river is slower than the newest river, and the widest is the lowest.",
    "Żółta łódź płynie wolno, a rzeka płynie szybko: 12 mil w 2018 roku.",
    "山の川は山の下。 می\u200cرود བོད་སྐད་",
] * 2
LINES = [
    *TRAINING[:3],
    "<2de> The RIVER flows,lower and McLower (in 2018)!",
    "",
    "  two  spaces\tand a tab, no\xa0break ",
    "Łódź 😀 e\u0301 İß ǅ 海 x<2pl>y low12er",
    "low@@ er </w> <unk> </s> <0x41> <C> <U+0020>",
]


def packed():
    """Return the encoder of a plain model with glossaries and a vocabulary."""
    codes = learn(TRAINING, 40)
    pieces = count_words(map(Segmenter(codes).segment, TRAINING))
    table = export("fairseq", pieces, codes=codes, complete=True).splitlines()
    known = [f"{piece} {count}" for piece, count in pieces.items() if count > 2]
    segmenter = Segmenter(codes, vocabulary=known, glossaries=[r"\d+", "west"])
    return Encoder(segmenter, table, toolkit="fairseq")


def main():
    learned = learn_tokenizer([TRAINING], 500, protect=TAGS, fold_case=True)
    for name, encoder in ("learned", learned), ("packed", packed()):
        encoder.save(HERE / f"{name}.json")
        rows = []
        for line in LINES:
            ids = encoder.encode(line)
            row = {"line": line, "ids": ids, "decoded": encoder.decode(ids)}
            rows.append(json.dumps(row) + "\n")
        (HERE / f"{name}.ids.jsonl").write_bytes("".join(rows).encode())


if __name__ == "__main__":
    main()
