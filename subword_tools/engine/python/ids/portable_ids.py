"""Merges the tokens of the portable spelling straight into ids."""

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import Marked
from subword_tools.engine.python.ids.id_lookup import IdLookup
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.text import rewrite_words


class PortableIds(Rewriter):
    """Does the work of three stages at once: merging, byte fallback, and looking up ids.

    Each byte must have an id, and so must each symbol of the merges.
    """

    def __init__(self, merger: Rewriter, ids: IdLookup) -> None:
        self.merger = merger
        self.ids = ids

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the packed ids of the text's tokens."""
        pieces = self.merger.rewrite(text, dropout)
        return self.ids.rewrite(rewrite_words(pieces, self._with_ids))

    def _with_ids(self, marked: bytes) -> bytes:
        """Return a piece without its marks or, if it has no id, its byte pieces."""
        piece = Marked.parse(marked).text
        if piece in self.ids.ids:
            return piece
        return b" ".join(b"<0x%02X>" % byte for byte in piece)
