"""The shapes behind `pieces`, which are numbered as they are met and forgotten when too many."""

from support import KAMI

from subword_tools import Encoder, Segmenter
from subword_tools.ids import spans


def test_pieces_stay_right_when_the_shapes_are_forgotten(monkeypatch):
    monkeypatch.setattr(spans, "_SHAPES_REMEMBERED", 8)
    encoder = Encoder(Segmenter(KAMI, glossaries=[r"\d+"]), {"</s>": 0, "<unk>": 1, "kami": 2})
    for number in [*range(90, 110), *range(90, 110)]:
        end = len(str(number))
        assert encoder.pieces(f"{number} kami") == [
            {"id": 1, "text": str(number), "word": 0, "start": 0, "end": end},
            {"id": 2, "text": "kami", "word": 1, "start": end + 1, "end": end + 5},
        ]
