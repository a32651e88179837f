"""Writes the fields of a protocol buffer, the binary format of SentencePiece's models.

A message is its fields, one after another. A field is a key, which holds the field's number and how
its value is written, and then the value.
"""

import struct

# How a value is written.
_VARYING_INTEGER = 0
_LENGTH_AND_BYTES = 2
_FOUR_BYTES = 5


def integer(field: int, value: int) -> bytes:
    """Return a field that holds a whole number or a truth value."""
    unsigned = value % 2**64  # a negative number is written in two's complement
    return _key(field, _VARYING_INTEGER) + _varying(unsigned)


def real(field: int, value: float) -> bytes:
    """Return a field that holds a floating-point number of 32 bits."""
    return _key(field, _FOUR_BYTES) + struct.pack("<f", value)


def text(field: int, value: str) -> bytes:
    """Return a field that holds a string."""
    return _with_length(field, value.encode())


def message(field: int, inner_fields: list[bytes]) -> bytes:
    """Return a field that holds other fields."""
    return _with_length(field, b"".join(inner_fields))


def _with_length(field: int, data: bytes) -> bytes:
    return _key(field, _LENGTH_AND_BYTES) + _varying(len(data)) + data


def _key(field: int, how_written: int) -> bytes:
    return _varying(field << 3 | how_written)


def _varying(number: int) -> bytes:
    """Write a number seven bits to a byte, the lowest first. The eighth bit says that more come."""
    data = bytearray()
    while number >= 0x80:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    data.append(number)
    return bytes(data)
