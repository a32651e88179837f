"""Tags and alignments, carried from words to pieces and back."""

import io
import random
import re
from itertools import product

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from raw_support import codes_for
from raw_support import texts as raw_texts
from support import tiny_blocks

from subword_tools import BpeError, Segmenter, carry
from subword_tools.errors import excerpt


def carried(*pieces, **options):
    out = io.StringIO()
    carry([[line] for line in pieces], out, **options)
    return out.getvalue().split()


@given(raw_texts, st.booleans())
def test_raw_pieces_fall_into_the_words_of_the_text(text, fold_case):
    line = "a " + text.replace("\n", "").replace("\r", "")
    segmenter = Segmenter(codes_for(text, fold_case), protect=["<2de>"])
    pieces, words = segmenter.segment(line), naive.WORD.findall(line)
    tags = carried(pieces, tags=[" ".join(map(str, range(len(words))))], raw=True)
    for number, word in enumerate(words):
        own = [piece for piece, tag in zip(pieces.split(), tags, strict=True) if int(tag) == number]
        assert segmenter.restore(" ".join(own)).strip(" ") == word


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 1))))
def test_links_go_to_pieces_and_back(links):
    texts, words = ("a@@ b c " * 6, "x y@@ y@@ z"), [f"{i}-{j}" for i, j in sorted(links)]
    pieces = carried(*texts, alignments=[" ".join(words[::-1])])
    assert len(pieces) == sum((2 - i % 2) * (1 + 2 * j) for i, j in links)
    assert carried(*texts, alignments=[" ".join(pieces)], to="words") == words


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("to", "link"), [("pieces", "2-0"), ("pieces", "0-1"), ("words", "3-0"), ("words", "0-2")]
)
def test_a_link_just_past_either_side_is_refused(to, link):
    with pytest.raises(BpeError, match=f"the link {link} is out of range"):
        carried("a@@ b c", "x@@ y", alignments=[link], to=to)


@pytest.mark.one_engine
@pytest.mark.parametrize("link", ["0-0x", "-0-0", "0-", "0-" + "0" * 10])
def test_a_link_is_two_short_numbers_and_nothing_else(link):
    with pytest.raises(BpeError, match="is no link"):
        carried("a", "x", alignments=[link])


@pytest.mark.one_engine
def test_too_few_tags_are_refused():
    with pytest.raises(BpeError, match="1 tags for 2 words"):
        carried("a@@ b c", tags=["N"])


@pytest.mark.one_engine
def test_positions_follow_the_separator_and_the_inline_mark():
    marked = carried("a+ b+ c d@@ e+ f", positions=True, separator="+", inline="|")
    assert marked == ["a+|B", "b+|I", "c|E", "d@@|O", "e+|B", "f|E"]


@pytest.mark.one_engine
@pytest.mark.parametrize(
    "line", ["wor ￭ried cat", "wor%% ried cat", "wor· ried cat", "wor^^ ried cat"]
)
def test_more_marks_of_a_cut_are_noticed(line, folder):
    with pytest.raises(BpeError, match="name it as the `separator`"):
        carry([[line] * 9], "out", positions=True)


# The definition, a line at a time, against which the arrays are checked.


class Refused(Exception):
    pass


def split(line):
    return re.findall("[^ \r]+", line)


def words_of(line, separator, raw):
    """Return each word's pieces, and whether the line is a raw one of spaces alone."""
    words = []
    goes_on = False
    for piece in split(line):
        if not words or not (goes_on or (raw and piece.startswith(separator))):
            words.append([])
        words[-1].append(piece)
        goes_on = piece.endswith(separator) or (raw and piece in ("<C>", "<U>"))
    spaces = {"<U+0020>", "<0x20>", "<U+000D>", "<0x0D>", ""}
    is_one_group = raw and len(words) == 1
    return words, is_one_group and all(piece.strip(separator) in spaces for piece in words[0])


def naive_tags(words, is_spaces, line):
    tags = split(line)
    if is_spaces and not tags:
        tags = ["O"]
    if len(tags) != len(words):
        raise Refused(
            f"{len(tags)} tags for {len(words)} words; give one for each, with spaces between"
        )
    return [tag for tag, pieces in zip(tags, words, strict=True) for _ in pieces]


def naive_positions(words):
    letters = ["O" if len(word) == 1 else "B" + "I" * (len(word) - 2) + "E" for word in words]
    return list("".join(letters))


def new_numbers(words, is_spaces, to):
    """Return, for each number that a link may have, those that replace it."""
    if to == "words":
        return [[] if is_spaces else [number] for number, word in enumerate(words) for _ in word]
    numbers = iter(range(sum(map(len, words))))
    return [] if is_spaces else [[next(numbers) for _ in word] for word in words]


def naive_links(source, target, line, to):
    links = []
    for word in split(line):
        if not (link := re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", word)):
            raise Refused(f"{excerpt(word.encode())} is no link; write links such as 0-1")
        links.append((int(link[1]), int(link[2])))
    if to == "words" and {0, len(target)} <= {right for _, right in links}:
        links = [link for link in links if link[0] != len(source) and link[1] != len(target)]
    new = set()
    for left, right in links:
        if left >= len(source) or right >= len(target):
            raise Refused(
                f"the link {left}-{right} is out of range for {len(source)} and {len(target)} "
                f"{'pieces' if to == 'words' else 'words'}; "
                "count from 0, with the source first, and link no end token"
            )
        new.update(product(source[left], target[right]))
    return [f"{left}-{right}" for left, right in sorted(new)]


def random_line(rng, items):
    gaps = rng.choices([" ", " ", " ", "  ", "\r"], k=len(items))
    line = "".join(gap + item for gap, item in zip(gaps, items, strict=True))
    return rng.choice([line[1:], line[1:], line + "\r"])


def random_pieces(rng, separator):
    spaces = ["<U+0020>@@", "@@<0x20>", "@@<U+000D>", "<0x0D>@@", "@@", "@@@@"]
    others = ["a", "ż@@", "b\tc@@", "@@,", "@", "<C>", "<U>", "<C>x", "<U+0020>"]
    pieces = rng.choices(rng.choice([spaces, spaces + others * 3]), k=rng.choice([0, 1, 2, 5, 25]))
    return random_line(rng, pieces).replace("@@", separator)


def random_links(rng, source, target, to):
    links = []
    if source and target:
        for _ in range(rng.randrange(8)):
            links.append(f"{rng.randrange(len(source))}-{rng.randrange(len(target)):02}")
    if to == "words" and rng.random() < 0.3:  # as Marian writes them
        links += [f"{len(source)}-0", f"{len(source)}-{len(target)}"]
    faults = ["-", "1", "-1", "1-", "0-0-0", "0:0", "é", "0" * 10 + "-0", "0-" + "9" * 9]
    faults += [f"{len(source)}-0", f"0-{len(target)}"] * 4
    if rng.random() < 0.1:
        links += rng.choices(faults, k=rng.choice([1, 2]))
    return random_line(rng, links)


def random_row(rng, kind, separator, raw, inline):
    """Return a line of each file, and the line of output or else what is wrong."""
    row = [random_pieces(rng, separator)]
    words, is_spaces = words_of(row[0], separator, raw)
    try:
        if kind == "positions":
            items = naive_positions(words)
        elif kind == "tags":
            count = rng.choice([0, 1]) if is_spaces else len(words)
            if rng.random() < 0.05:
                count = rng.randrange(3)
            row.append(random_line(rng, rng.choices(["N", "VERB", "ü\t"], k=count)))
            items = naive_tags(words, is_spaces, row[1])
        else:
            row.append(random_pieces(rng, separator))
            source, target = (new_numbers(*words_of(line, separator, raw), kind) for line in row)
            row.append(random_links(rng, source, target, kind))
            items = naive_links(source, target, row[2], kind)
    except Refused as error:
        return row, error
    if inline:
        items = [piece + inline + item for piece, item in zip(split(row[0]), items, strict=True)]
    return row, " ".join(items) + "\n"


@pytest.mark.one_engine
@pytest.mark.parametrize(("block", "batch"), [(1, 1), (70, 1 << 16), (1 << 20, 9)])
@pytest.mark.parametrize("kind", ["tags", "positions", "pieces", "words"])
def test_blocks_give_what_single_lines_define(kind, block, batch, monkeypatch):
    monkeypatch.setattr("subword_tools.corpus.word_arrays._BATCH_SIZE", batch)
    # Random lines may look like pieces of another spelling, or like lines that end in CR.
    monkeypatch.setattr("subword_tools.corpus.carrying.refuse_other_cuts", lambda *_: None)
    monkeypatch.setattr("subword_tools.files.reading.lockstep.refuse_cr_line_ends", lambda _: None)
    rng = random.Random(block)
    for _ in range(60):
        raw = rng.random() < 0.6
        separator = rng.choice(["@@", "+", "￭"])
        inline = rng.choice([None, "|", "￨"]) if kind in ("tags", "positions") else None
        cases = [random_row(rng, kind, separator, raw, inline) for _ in range(rng.randint(1, 10))]
        rows, results = zip(*cases, strict=True)
        files = []
        for lines in zip(*rows, strict=True):
            ending = rng.choice(["\n", ""]) if lines[-1] else "\n"
            files.append(io.BytesIO(("\n".join(lines) + ending).encode()))
        options = {"separator": separator, "raw": raw, "inline": inline}
        if kind == "positions":
            options["positions"] = True
        elif kind == "tags":
            options["tags"] = files.pop()
        else:
            options |= {"alignments": files.pop(), "to": kind}

        errors = [
            f":{number}: {result}"
            for number, result in enumerate(results, 1)
            if isinstance(result, Refused)
        ]
        out = io.BytesIO()
        with tiny_blocks(block):
            if errors:
                with pytest.raises(BpeError, match=re.escape(errors[0]) + "($|; .* white space)"):
                    carry(files, out, **options)
            else:
                carry(files, out, **options)
                assert out.getvalue().decode() == "".join(results)
