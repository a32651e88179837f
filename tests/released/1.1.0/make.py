"""Wrote the files beside it, with release 1.1.0. Never run it again: they pin that release."""

import pickle
from pathlib import Path

from subword_tools import Encoder, Segmenter, export, learn

TEXT = ['"The library," she says.', "THE reader reads 12 books, <2de> 12."] * 2

codes = learn(TEXT, 12, fold_case=True, protect=["<2de>"])
codes.save("codes")
segmenter = Segmenter(codes, protect=["<2de>"])
table = export(
    "fairseq", {"the": 1}, codes=codes, complete=True, byte_fallback=True, protect=["<2de>"]
)
encoder = Encoder(segmenter, table.splitlines(), toolkit="fairseq", byte_fallback=True)
Path("encoder.pickle").write_bytes(pickle.dumps(encoder, protocol=4))
encoder.encode_file(["The  LIBRARY, <2de> 山"], "ids")
