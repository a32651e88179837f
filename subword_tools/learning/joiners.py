"""The "joiners": characters, such as the apostrophe, at which a new tokenizer does not cut words.

Raw text is cut at every character that is no letter. That suits a script that writes spaces between
its words, and punctuation around them. It wastes ids where such a character is a part of the word,
or where there are no spaces, so that the cut only doubles the forms of the letter before it.

A tokenizer file lists its own joiners, so a change here affects only new files.
"""

from subword_tools.engine.unicode import NUMBER, OTHER, characters

_INSIDE_WORDS = (
    "\u00ad\u200b\u2060"  # invisible hints of where a line may break, common in Khmer and Lao
    "\u200c\u200d\u180e"  # invisible, and shape the letters of Persian, Sinhala and Mongolian
    "'\u2019"  # apostrophes: l'homme, don't, Ankara'da
    "\u00b7"  # the middle dot of Catalan, and of foreign names in Chinese
    "\u201c\u201d"  # quotation marks, which Chinese writes between letters
)

# Punctuation that belongs to one script, as the first and the last character of a range.
_PUNCTUATION_OF_A_SCRIPT = [
    ("\u055a", "\u058a"),  # Armenian
    ("\u05be", "\u05f4"),  # Hebrew
    ("\u06d4", "\u06d4"),  # the full stop of Urdu
    ("\u0964", "\u0965"),  # the dandas of India's scripts
    ("\u0e00", "\u109f"),  # Thai, Lao, Tibetan and Myanmar
    ("\u1360", "\u1368"),  # Ethiopic
    ("\u17d4", "\u180a"),  # Khmer and Mongolian
    ("\u3001", "\u30ff"),  # Chinese and Japanese
    ("\uff01", "\uff65"),  # their full-width forms
]
# Much Burmese is typed in the Zawgyi encoding, which uses these digits as letters and marks.
_MYANMAR = ("\u1000", "\u109f")


def joiners() -> str:
    """Return the characters that are no letters, but at which a new tokenizer does not cut."""
    found = [_of_kind(OTHER, first, last) for first, last in _PUNCTUATION_OF_A_SCRIPT]
    return "".join(sorted(_INSIDE_WORDS + "".join(found) + _of_kind(NUMBER, *_MYANMAR)))


def _of_kind(kind: int, first: str, last: str) -> str:
    """Return the digits, or the punctuation, among the characters from `first` to `last`."""
    in_range = map(chr, range(ord(first), ord(last) + 1))
    return "".join(character for character in in_range if characters().kind(character) == kind)
