"""What a vocabulary means for raw text, where a piece may have a separator on either side."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from subword_tools.engine.marks import CAPITAL, END_OF_WORD, GLUE, UPPER, Marked
from subword_tools.engine.unicode import ESCAPED, LETTER, characters
from subword_tools.model.codes import Codes
from subword_tools.model.complete_vocabulary import CompleteVocabulary
from subword_tools.segment.raw_text import can_stay_whole

_ESCAPE = re.compile(r"<U\+((?:10|0?[0-9A-F])?[0-9A-F]{4})>")


def detach_separators(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """`@@,` -> `@@ ,` if the piece is not known with the separator that joins two tokens."""
    left, right = bool(piece.before), piece.after == GLUE
    if not (piece.text and (left or right)):
        return [piece]
    for keeps_left, keeps_right in (left, right), (left, False), (False, right), (False, False):
        after = b"" if right and not keeps_right else piece.after
        rest = Marked(piece.text, piece.kept, GLUE * keeps_left, after)
        if rest.written(separator) in known:
            rest = rest._replace(kept=True)  # or the filter would look it up without them
            break
    alone = [Marked(b"", before=GLUE)]
    return [*alone * (left and not keeps_left), rest, *alone * (right and not keeps_right)]


def spell_unknown_escape(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """`<U+00A0>` -> `<0xC2>@@ <0xA0>`, if it is not known."""
    escape = _ESCAPE.fullmatch(piece.text.decode())
    if not escape or piece.written(separator) in known:
        return [piece]
    return piece.into_pieces([b"<0x%02X>" % byte for byte in chr(int(escape[1], 16)).encode()])


def fixed_pieces(separator: str, fold_case: bool) -> list[str]:
    """Those that raw mode may write whatever the alphabet."""
    cases = [CAPITAL.decode(), UPPER.decode()] if fold_case else []
    return [separator, f"<U+0020>{separator}", f"{separator}<U+0020>", *cases]


def text_of_piece(piece: str, separator: str) -> str:
    """The characters that it adds to an alphabet."""
    text = piece.removeprefix(separator).removesuffix(separator)
    if escape := _ESCAPE.fullmatch(text):
        return chr(int(escape[1], 16))
    return "" if text.encode() in (CAPITAL, UPPER) else text


class CompleteRawVocabulary(CompleteVocabulary):
    """A symbol of letters gives the same pieces as in plain text. Any other may also start its
    token after a separator, and end it before one: `4`, `4@@`, `@@4` and `@@4@@`.
    """

    def __init__(self, symbols: Iterable[str], codes: Codes, separator: str = "@@") -> None:
        self.characters, self.separator = characters(separator), separator
        self.end_stands_alone = codes.version == "0.1"
        symbols = [*symbols, *(s.removesuffix(END_OF_WORD) for merge in codes for s in merge)]
        alphabet = set("".join(symbols)) - {" ", "\n"}
        if codes.fold_case:
            alphabet |= self._other_cases(alphabet)
        self.pieces = dict.fromkeys(fixed_pieces(separator, codes.fold_case))
        for character in sorted(alphabet):
            is_escaped = self.characters.kind(character) == ESCAPED
            text = f"<U+{ord(character):04X}>" if is_escaped else character
            self._add_forms(text, self._has_letter(character), inside=True, ending=True)
        for left, right in codes:
            self.add(left, right)

    def add(self, left: str, right: str) -> None:
        text, ending = (left + right).removesuffix(END_OF_WORD), right.endswith(END_OF_WORD)
        self._add_forms(text, self._has_letter(text), not ending, ending or self.end_stands_alone)

    def _add_forms(self, text: str, has_letter: bool, inside: bool, ending: bool) -> None:
        ends = [self.separator] * (inside or not has_letter) + [""] * ending
        starts = [""] if has_letter else ["", self.separator]
        self.pieces.update({start + text + end: None for start in starts for end in ends})

    def _has_letter(self, text: str) -> bool:
        return LETTER in map(self.characters.kind, text)

    def _other_cases(self, alphabet: set[str]) -> set[str]:
        """Folding hides which case a text had, so the alphabet has both."""
        lower, upper = self.characters.lower_and_upper()
        pairs = [(chr(c), chr(lower[c])) for c in lower if upper.get(lower[c]) == c]
        return {character for pair in pairs if alphabet.intersection(pair) for character in pair}


def complete_vocabulary(
    symbols: Iterable[str], codes: Codes, separator: str, protected: Iterable[str]
) -> CompleteVocabulary:
    """In plain text, a protected string takes the separator if its word goes on."""
    kind = CompleteRawVocabulary if codes.raw else CompleteVocabulary
    complete, ends = kind(symbols, codes, separator), [""] if codes.raw else ["", separator]
    strings = staying_whole(protected, separator, codes.raw)
    complete.pieces.update(dict.fromkeys(string + end for string in strings for end in ends))
    return complete


def staying_whole(protected: Iterable[str], separator: str, raw: bool) -> list[str]:
    return [string for string in protected if not raw or can_stay_whole(string, separator.encode())]
