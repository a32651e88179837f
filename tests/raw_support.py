"""Generators of raw text, and of the codes and options that go with it."""

from hypothesis import strategies as st

from subword_tools import learn

TRICKY = [
    *"aaabAB12.,@<> \t\r\n\u0301\u0345İıßẞǅΣςᾳᾼ山😀\xa0\ufeff\u2028\x85￭",
    *["  ", "\r\n", "ab", "Ab", "AB", "@@", "</w>", "<C>", "<U>", "<U+0020>", "<0x41>", "<2de>"],
]
texts = st.lists(
    st.sampled_from(TRICKY) | st.sampled_from(TRICKY) | st.characters(codec="utf-8"), max_size=40
).map(lambda parts: "".join(parts).lstrip("\ufeff"))  # a file's byte-order mark is not text
cutting_options = st.fixed_dictionaries(
    {},
    optional={
        "separator": st.sampled_from(["￭", "+", "@#"]),
        "protect": st.just(["<2de>", "<0x41>", "\u0301a"]),
        "glossaries": st.lists(st.sampled_from([r"\d+", r"a.", r"\W", "B*", "<.*?>"]), max_size=2),
    },
)


def codes_for(text, fold_case, merges=12):
    return learn([text, "ab 12"], merges, min_frequency=1, raw=True, fold_case=fold_case)
