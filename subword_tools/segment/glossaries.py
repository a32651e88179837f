"""Glossaries: patterns whose matches are cut out of a word and never split."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from subword_tools.segment.python_stages import Matcher


def glossary_matcher(patterns: Sequence[re.Pattern[str]]) -> Matcher:
    """Return the functions that find these patterns in a word, and cut their matches out."""
    searches = [pattern.search for pattern in patterns]
    return Matcher(searches, partial(isolate_glossaries, patterns))


def isolate_glossaries(patterns: Sequence[re.Pattern[str]], word: str) -> list[tuple[str, bool]]:
    r"""Cut a word at the matches of the patterns. Return each part, and whether it is kept whole.

    Each pattern in turn cuts all the parts so far. A part is kept whole if any pattern matches all
    of it. With the pattern `\d+`, `a12` gives `[("a", False), ("12", True)]`.
    """
    parts = [word]
    for pattern in patterns:
        parts = [smaller for part in parts for smaller in cut_at_matches(part, pattern)]
    return [(part, any(pattern.fullmatch(part) for pattern in patterns)) for part in parts]


def cut_at_matches(part: str, pattern: re.Pattern[str]) -> list[str]:
    r"""Cut a text before and after each match: `a12b` and `\d+` give `a`, `12` and `b`."""
    if not pattern.search(part) or pattern.fullmatch(part):
        return [part]
    edges = [0]
    for match in pattern.finditer(part):
        edges.extend(match.span())
    edges.append(len(part))
    return [part[start:end] for start, end in pairwise(edges) if start < end]
