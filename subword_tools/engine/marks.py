"""Constants that both engines share with the code that calls them."""

END_OF_WORD = "</w>"
MAX_COUNT = 2**63 - 1

# UTF-8 never uses these bytes, so they can mark up a word and never clash with its text.
CUT = b"\xff"  # divides a word into parts, each segmented as a word of its own
KEEP = b"\xfe"  # starts a part that stays whole
