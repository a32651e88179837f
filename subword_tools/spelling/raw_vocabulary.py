"""What a vocabulary means for raw text, where a piece may have a separator on either side."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from subword_tools.engine.marks import END_OF_WORD, GLUE, Marked, Pair
from subword_tools.engine.unicode import ESCAPED, LETTER, Characters
from subword_tools.model.merges import Merges
from subword_tools.spelling.base import CompleteVocabulary
from subword_tools.spelling.byte_fallback import as_byte_pieces

_ESCAPE = re.compile(r"<U\+((?:10|0?[0-9A-F])?[0-9A-F]{4})>")  # up to <U+10FFFF>
_LONE_SEPARATOR = Marked(b"", before=GLUE)


def escaped_character(text: str) -> str | None:
    """Return the character that an escape such as `<U+00A0>` names, or None for other text."""
    escape = _ESCAPE.fullmatch(text)
    return chr(int(escape[1], 16)) if escape else None


def detach_separators(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """Let a separator that joins two tokens stand alone, if its piece is not known with it.

    For example, `@@,` becomes `@@ ,`. The piece keeps as many of its separators as it can.
    """
    joins_left = piece.before == GLUE
    joins_right = piece.after == GLUE
    if not piece.text or not (joins_left or joins_right):
        return [piece]

    without_right = piece._replace(after=b"") if joins_right else piece
    without_left = piece._replace(before=b"")
    without_both = without_right._replace(before=b"")
    rest = without_both
    for form in piece, without_right, without_left, without_both:
        if form.written(separator) in known:
            # Mark it as kept, or the next splitter would look it up without its joining separators,
            # and might split it.
            rest = form._replace(kept=True)
            break

    pieces = []
    if rest.before != piece.before:
        pieces.append(_LONE_SEPARATOR)
    pieces.append(rest)
    if rest.after != piece.after:
        pieces.append(_LONE_SEPARATOR)
    return pieces


def spell_unknown_escape(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """Spell an unknown escape as its character's bytes: `<U+00A0>` -> `<0xC2>@@ <0xA0>`."""
    character = escaped_character(piece.text.decode())
    if character is None or piece.written(separator) in known:
        return [piece]
    return as_byte_pieces(piece, character.encode())


class CompleteRawVocabulary(CompleteVocabulary):
    """Lists the fixed pieces, and then every form of each character and of each merged symbol.

    A symbol with a letter has the same forms as in plain text. Any other symbol may also touch a
    neighbouring token on either side, so the digit 4 gives `4@@`, `4`, `@@4@@` and `@@4`.
    """

    has_wide_merges = True

    def __init__(
        self,
        fixed_pieces: Iterable[str],
        alphabet: Iterable[str],
        merges: Merges,
        separator: str,
        characters: Characters,
    ) -> None:
        self.separator = separator
        self.characters = characters
        self.end_stands_alone = merges.end_stands_alone
        self.pieces = dict.fromkeys(fixed_pieces)

        listed = (set("".join(alphabet)) | merges.characters()) - {" ", "\n"}
        if merges.mode.fold_case:
            listed |= self._other_cases(listed)
        for character in sorted(listed):
            is_escaped = characters.kind(character) == ESCAPED
            text = f"<U+{ord(character):04X}>" if is_escaped else character
            self._add_forms(text, self._has_letter(character), may_go_on=True, may_end=True)
        for merge in merges.pairs:
            self.add(merge)

    def add(self, merge: Pair) -> None:
        left, right = merge
        text = (left + right).removesuffix(END_OF_WORD)
        ends_token = right.endswith(END_OF_WORD)
        self._add_forms(
            text,
            self._has_letter(text),
            may_go_on=not ends_token,
            may_end=ends_token or self.end_stands_alone,
        )

    def _add_forms(self, text: str, has_letter: bool, may_go_on: bool, may_end: bool) -> None:
        """Add a symbol's pieces. Its token `may_go_on` after it, `may_end` with it, or both."""
        takes_joining_separators = not has_letter
        starts = [""]
        if takes_joining_separators:
            starts.append(self.separator)
        ends = []
        if may_go_on or takes_joining_separators:
            ends.append(self.separator)
        if may_end:
            ends.append("")
        for start in starts:
            for end in ends:
                self.pieces[start + text + end] = None

    def _has_letter(self, text: str) -> bool:
        return LETTER in map(self.characters.kind, text)

    def _other_cases(self, alphabet: set[str]) -> set[str]:
        """Return both cases of each letter in the alphabet, as folding hides which one it had."""
        to_lower, to_upper = self.characters.lower_and_upper()
        both_cases = set()
        for capital, small in to_lower.items():
            pair = {chr(capital), chr(small)}
            if to_upper.get(small) == capital and not alphabet.isdisjoint(pair):
                both_cases |= pair
        return both_cases
