"""The table of characters that both engines read."""

import unicodedata

from make_unicode_table import cases_of, kind_of

from subword_tools import Codes, Segmenter
from subword_tools.engine.unicode import characters


def test_the_table_agrees_with_pythons_unicode():
    table = characters()
    lower, upper = table.lower_and_upper()
    for character in map(chr, range(0x20000)):
        if unicodedata.ucd_3_2_0.category(character) != "Cn":
            assert chr(table.kind(character)) == kind_of(character)
            if cases_of(character) != [character] * 2:  # later versions add partners
                assert cases_of(character) == [character.translate(t) for t in (lower, upper)]
    assert Segmenter(Codes(fold_case=True)).segment("\U00010d50") == "<C> \U00010d70"  # from 16.0
