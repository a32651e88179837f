"""Writes a portable tokenizer as a model of SentencePiece, which then gives the same ids.

SentencePiece keeps no merges. It joins whichever two neighbours spell the piece of highest score,
so an earlier merge gets a higher score. `model/formats/portable_rules.py` makes that exact.
"""

from enum import IntEnum

from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model
from subword_tools.spelling.portable import BYTE_PIECES
from subword_tools.toolkits import protobuf

# SentencePiece's schema gives a number to each field of each kind of message.


class _File(IntEnum):
    PIECE = 1
    TRAINER = 2
    NORMALIZER = 3


class _Piece(IntEnum):
    TEXT = 1
    SCORE = 2
    KIND = 3


class _Trainer(IntEnum):
    ALGORITHM = 3
    SIZE = 4
    BYTE_FALLBACK = 35
    DECODED_UNKNOWN = 44


class _Normalizer(IntEnum):
    NAME = 1
    SPACE_BEFORE_THE_LINE = 3
    DROP_EXTRA_SPACES = 4
    MARK_SPACES = 5


# The trainer's fields for the id of each special token, and for its text.
_ID_FIELDS = {"unknown": 40, "start": 41, "end": 42, "padding": 43}
_TEXT_FIELDS = {"unknown": 45, "start": 46, "end": 47, "padding": 48}
_NO_ID = -1
_BPE = 2


class _Kind(IntEnum):
    """What a piece is for."""

    ORDINARY = 1
    UNKNOWN = 2
    SPECIAL = 3
    PROTECTED = 4
    BYTE = 6


def sentencepiece_model(model: Model) -> bytes:
    """Return the content of the file that SentencePiece loads."""
    return b"".join([*_pieces(model), _trainer(model.id_table), _normalizer()])


def _pieces(model: Model) -> list[bytes]:
    """Return a message for each piece, in the order of the ids."""
    kinds = _kinds(model)
    ranks = {left + right: rank for rank, (left, right) in enumerate(model.merges.pairs)}
    messages = []
    for piece, _ in model.id_table.rows:
        rank = ranks.get(piece, len(ranks))  # what no merge makes comes last
        fields = [
            protobuf.text(_Piece.TEXT, piece),
            protobuf.real(_Piece.SCORE, -rank),
            protobuf.integer(_Piece.KIND, kinds.get(piece, _Kind.ORDINARY)),
        ]
        messages.append(protobuf.message(_File.PIECE, fields))
    return messages


def _kinds(model: Model) -> dict[str, _Kind]:
    """Return the kind of each piece that is not an ordinary one."""
    kinds = dict.fromkeys(BYTE_PIECES, _Kind.BYTE) | dict.fromkeys(model.protected, _Kind.PROTECTED)
    tokens = model.id_table.special_tokens
    kinds |= dict.fromkeys(tokens.values(), _Kind.SPECIAL)
    kinds[tokens["unknown"]] = _Kind.UNKNOWN
    return kinds


def _trainer(table: IdTable) -> bytes:
    """Return the settings of SentencePiece's trainer, from which it also learns how to encode."""
    fields = [
        protobuf.integer(_Trainer.ALGORITHM, _BPE),
        protobuf.integer(_Trainer.SIZE, table.size),
        protobuf.integer(_Trainer.BYTE_FALLBACK, True),
        protobuf.text(_Trainer.DECODED_UNKNOWN, table.special_tokens["unknown"]),
    ]
    for role, field in _ID_FIELDS.items():
        fields.append(protobuf.integer(field, table.special_ids.get(role, _NO_ID)))
    for role, token in table.special_tokens.items():
        fields.append(protobuf.text(_TEXT_FIELDS[role], token))
    return protobuf.message(_File.TRAINER, fields)


def _normalizer() -> bytes:
    """Return the settings that put ▁ before a line and for each space, and change nothing else."""
    fields = [
        protobuf.text(_Normalizer.NAME, "identity"),
        protobuf.integer(_Normalizer.SPACE_BEFORE_THE_LINE, True),
        protobuf.integer(_Normalizer.DROP_EXTRA_SPACES, False),
        protobuf.integer(_Normalizer.MARK_SPACES, True),
    ]
    return protobuf.message(_File.NORMALIZER, fields)
