"""Splits a word's last piece once more if it would be read as something other than text.

The piece `x@@` at the end of a word looks as if the word went on, so restoring would join it to the
next word. And the piece `</s>` would get the id of the end token. Raw text never has such pieces.
"""

from __future__ import annotations

from collections.abc import Iterator

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.marks import END_OF_WORD, Marked, join_marked
from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import Block
from subword_tools.model.model import Model
from subword_tools.segment.vocabulary_filter import HalvesOf, halves_in
from subword_tools.spelling import Spelling

_CACHED_PIECES = 1 << 17


def ambiguity_stages(model: Model) -> list[kernels.Rewriter]:
    """Build the step that splits a word's last piece if it ends in `@@` or is a special token.

    Most models can make no such piece, and then the list is empty.
    """
    splitter = _Splitter(model)
    if model.spelling.is_exact or not splitter.has_work():
        return []
    return [kernels.Cached(kernels.Function(splitter.rewrite), _CACHED_PIECES)]


def refuse_unrestorable(block: Block, spelling: Spelling) -> None:
    """Refuse a word that ends in a separator which is too short to be cut in two, such as `+`."""
    separator = spelling.separator_bytes
    can_be_cut = len(spelling.separator) > 1 and b" " not in separator
    if can_be_cut or spelling.is_exact or not separator.strip():
        return
    if kernels.count_separators(block.data, separator):
        lines = block.data.split(b"\n")
        index = [kernels.count_separators(line, separator) > 0 for line in lines].index(True)
        raise BpeError(
            f"{block.place(index)}: a word ends in {spelling.separator!r}, and would be "
            "joined to the next when it is restored; choose another `separator`"
        )


class _Splitter:
    """Splits a word's last piece that ends in `@@` or is a special token, by undoing its merges."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.separator = model.spelling.separator_bytes
        self.special_tokens = {
            token for token in model.special_tokens() if token.decode() not in model.protected
        }

    def has_work(self) -> bool:
        """Tell whether the model can end a word with `@@`, or with a special token."""
        if self.model.glossaries:
            return True
        merges = self.model.merges
        symbols = merges.lines.replace(b" ", b"")
        endings = [b"</w>\n", b"\n"] if merges.end_stands_alone else [b"</w>\n"]
        # Nearly all codes lack these texts altogether, which is quicker to find out.
        texts = [each for each in [self.separator, *self.special_tokens] if each in symbols]
        return any(text + ending in symbols for text in texts if text for ending in endings)

    def rewrite(self, lines: bytes) -> bytes:
        """Take a piece on each line, and split those that would be misread when restored."""
        pieces = lines.split(b"\n")
        for index, marked in enumerate(pieces):
            may_be_ambiguous = marked.endswith((self.separator, *self.special_tokens))
            piece = Marked.parse(marked) if may_be_ambiguous else None
            if piece and not piece.after and self._is_ambiguous(piece.text):
                pieces[index] = join_marked(piece.into_pieces(list(self._parts(piece.text))))
        return b"\n".join(pieces)

    def _is_ambiguous(self, text: bytes) -> bool:
        ends_in_separator = bool(self.separator) and text.endswith(self.separator)
        return ends_in_separator or text in self.special_tokens

    def _parts(self, text: bytes) -> Iterator[bytes]:
        """Split a word's last piece until its end can no longer be misread, and yield the parts.

        If no merge made it, it gives up its last character.
        """
        while self._is_ambiguous(text) and len(text.decode()) > 1:
            _, right = self._halves_of(text, END_OF_WORD.encode()) or (text, b"")
            right = right or text.decode()[-1].encode()
            yield text.removesuffix(right)
            text = right
        yield text

    @cached_attribute
    def _halves_of(self) -> HalvesOf:
        """The function that gives the two halves that a piece was merged from."""
        return halves_in(self.model.merges)
