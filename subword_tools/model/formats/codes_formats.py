"""Reads codes as subword-nmt, fastBPE, Hugging Face and OpenNMT write them."""

import re
from typing import Any

from subword_tools.errors import ArgumentError, BpeError, excerpt, warn
from subword_tools.model.formats.foreign_files import (
    foreign_style,
    refuse_json,
    refuse_sentencepiece,
)
from subword_tools.model.formats.piece_maps import has_map_name, parse_json, tokenizer_model
from subword_tools.model.merges import Merges, Mode

VERSIONS = ("0.1", "0.2")
TOKENIZER_FORMAT = "subword-tools tokenizer"
MOST_MIB = 256  # of a tokenizer file, or of codes

_SAMPLE = 1 << 12  # bytes of merges that are searched for another tool's marks
_ENOUGH_TO_END_A_WORD = 200  # merges; fewer may well all lie inside words
_SMALL_ALPHABET = 15  # small letters; DNA has fewer, and so has a script with no spaces or case
_SYMBOL_BYTES = bytes(byte for byte in range(256) if byte not in b" \r\n")

# `#version: 0.2`. The groups are the version and the word after it, which may be `byte`.
_HEADER = re.compile(rb"#version:[ \t]*(\S*)[ \t]*(\S*)")
# `v3;false;true;false;<w>;</w>`: whether a word's start is marked, whether its end is, whether case
# is ignored, and then the two markers.
_OPENNMT_HEADER = re.compile(rb"v3;(true|false);(true|false);(true|false);(\S*);(\S*)\s*")
# `#` and at least two more words. With three fields, such a line cannot be a merge.
_REMARK = re.compile(rb"# +[^ \n]+ +[^ \n].*")

# These are compiled on first use, as most runs need none of them.
_TWO_SYMBOLS = r"[^ \r\n\ud800-\udfff]+ [^ \r\n\ud800-\udfff]+"  # UTF-8 cannot hold surrogates
_MERGE_AND_COUNT = rb"[^ ]+ +[^ ]+ +\d+ *"  # `l o 12`
_COUNT_LIST = rb"(?:[^ ]+ \d+\n)+"  # lines such as `low 12`
_TRAILING_ZEROS = r"(\.0+)+$"  # the `.0` of `0.2.0`


def check_version(version: str) -> None:
    """Refuse a version of codes that does not exist."""
    if version not in VERSIONS:
        raise ArgumentError(f"`version` must be '0.1' or '0.2', not {version!r}")


def check_size(size: int, name: str) -> None:
    """Refuse a codes or tokenizer file of so many bytes that loading it could fill the memory."""
    if size > MOST_MIB << 20:
        raise BpeError(
            f"{name}: a tokenizer file or codes may have at most {MOST_MIB} MiB, which is enough "
            "for millions of ids; is it the right file?"
        )


def is_tokenizer(data: bytes) -> bool:
    """Return True if the content is that of a tokenizer file, or of the start of one."""
    is_json = re.match(rb'\s*\{\s*"', data)
    return bool(is_json) and b'"%s"' % TOKENIZER_FORMAT.encode() in data


def parse_codes(data: bytes, name: str, version: str | None) -> Merges:
    """Return the merges in a codes file. A `version` that is given overrides the file's own."""
    mode = Mode()
    if has_map_name(name) and data.lstrip().startswith(b"{") and b'"' in data:
        content = parse_json(data, name)
        body, found = _from_tokenizer(content, name)
        if not version:
            _refuse_other_steps(content, name)
    else:
        body, found, mode = _from_lines(data, name, version)
    if version:  # which also says that these merges are meant
        check_version(version)
        return Merges(body, version, mode)
    style = foreign_style(body[:_SAMPLE].split())
    # Merges that end words with </w> were learned as ours are, on text that holds such marks.
    if style and ("WordPiece" in style or b"</w>\n" not in body):
        raise BpeError(
            f"{name}: these merges look like {style}; apply them with their own tool or, if they "
            "are for words as your text has them, name their `version`"
        )
    if found == "0.2" and b"</w>" not in body and _should_end_words(data, body):
        raise BpeError(
            f"{name}: no merge ends a word with </w>; use `version='0.1'` if Hugging Face learned "
            "them, or `version='0.2'` if learn-bpe or subword-nmt did"
        )
    return Merges(body, found, mode)


def _should_end_words(data: bytes, body: bytes) -> bool:
    """Tell whether some of these merges should end in </w>, so that having none is suspicious.

    None need do so in text whose words are as long as its lines, such as Chinese or DNA.
    """
    header, _, _ = data.partition(b"\n")
    small_letters = set(filter(str.islower, body.decode()))
    has_words = len(small_letters) > _SMALL_ALPHABET
    return b"huggingface" in header or (has_words and body.count(b"\n") >= _ENOUGH_TO_END_A_WORD)


def _from_tokenizer(content: object, name: str) -> tuple[bytes, str]:
    """Return the merges in Hugging Face's `tokenizer.json` as lines, and their codes version."""
    if (model := tokenizer_model(content, name)) is None:
        raise BpeError(f"{name}: this JSON has no merges; give merges.txt or tokenizer.json")
    lines = []
    for merge in model["merges"]:
        line = " ".join(map(str, merge)) if isinstance(merge, list) else str(merge)
        if not re.fullmatch(_TWO_SYMBOLS, line):
            raise BpeError(
                f"{name}: the merge {line[:40]!r} is not two symbols of one word; "
                "apply it with tokenizers"
            )
        lines.append(line + "\n")
    # In version 0.1, merges that never name </w> apply as if there were no such mark.
    version = "0.2" if model.get("end_of_word_suffix") else "0.1"
    return "".join(lines).encode(), version


def _refuse_other_steps(content: dict[str, Any], name: str) -> None:
    """Refuse a Hugging Face `tokenizer.json` that does more than split at spaces and merge."""
    model = content["model"]
    has_step = {
        "a normaliser": content.get("normalizer"),
        "a pre-tokenizer that cuts words": not _splits_at_spaces(content.get("pre_tokenizer")),
        "a prefix for inner pieces": model.get("continuing_subword_prefix"),
        "ignore_merges": model.get("ignore_merges"),
    }
    if steps := [step for step in has_step if has_step[step]]:
        raise BpeError(
            f"{name}: it has {' and '.join(steps)}, which its merges alone cannot repeat; apply it "
            "with tokenizers or, for text that is prepared so already, name the `version`"
        )


def _splits_at_spaces(pre_tokenizer: Any) -> bool:
    """Tell whether the pre-tokenizer of a `tokenizer.json` finds the same words as we do."""
    match pre_tokenizer:
        case None | {"type": "WhitespaceSplit"} | {"type": "CharDelimiterSplit", "delimiter": " "}:
            return True
        case {"type": "Split", "behavior": "Removed", "pattern": pattern}:
            return pattern in ({"String": " "}, {"Regex": " "}, {"Regex": r"[ \r\n]"})
        case {"type": "Sequence", "pretokenizers": [*steps]}:
            return all(map(_splits_at_spaces, steps))
    return False


def _from_lines(data: bytes, name: str, version: str | None) -> tuple[bytes, str, Mode]:
    """Read codes that are lines of text, and return their merges, their version and their mode."""
    mode = Mode()
    first_line, _, rest = data.lstrip(b" \n").partition(b"\n")
    stated = _stated_version(first_line, f"{name}:1")
    if stated:
        if remark := _REMARK.match(rest):
            if b"#version:" in first_line:
                mode = Mode.parse(remark[0], f"{name}:2")
            rest = rest[remark.end() :].removeprefix(b"\n")
        header_size = len(data) - len(rest)
        header_lines = data.count(b"\n", 0, header_size)
        body = _clean(rest, 2, name, first_line=header_lines + 1)
    elif re.fullmatch(_MERGE_AND_COUNT, first_line):  # fastBPE adds each merge's frequency
        body = _clean(data, 3, name)
        stated = "0.2"
    else:
        refuse_json(data, name)
        refuse_sentencepiece(data, name)
        body = _clean(data, 2, name)
        if not body:
            raise BpeError(f"{name}: the codes file is empty; check that learn-bpe succeeded")
        if not version and b"</w>" not in body and re.fullmatch(_COUNT_LIST, body):
            raise BpeError(
                f"{name}: this is a vocabulary, not codes; give what learn-bpe wrote, "
                "or `version='0.1'` if these really are merges"
            )

    if version or stated == "0.2":
        return body, version or "0.2", mode
    # In version 0.1, </w> starts as a symbol of its own, so some merge has it as its right half.
    if b"</w>\n" in body and b" </w>\n" not in body:
        warn(
            f"{name}: read as version 0.2, which its merges are, though no header says so; "
            "use `version='0.1'` to read it as subword-nmt does"
        )
        return body, "0.2", mode
    return body, "0.1", mode


def _stated_version(line: bytes, place: str) -> str | None:
    """Return the version in a codes file's first line, or None if that line is no header.

    A header that describes codes which we cannot apply is an error.
    """
    if header := _HEADER.search(line):  # CLIP's has a file name before it
        if header[2] == b"byte":
            raise BpeError(f"{place}: byte-level codes are not supported; learn them on characters")
        version = re.sub(_TRAILING_ZEROS, "", header[1].decode())
        if version not in VERSIONS:
            raise BpeError(f"{place}: codes version {excerpt(header[1])} is not 0.1 or 0.2")
        return version
    if header := _OPENNMT_HEADER.fullmatch(line):
        prefix, suffix, caseless, _, end = header.groups()
        for refused, mode in [
            (prefix == b"true", "a word-start marker"),
            (suffix == b"false", "no word-end marker"),
            (caseless == b"true", "case-insensitive merges"),
            (end != b"</w>", "a word-end marker other than </w>"),
        ]:
            if refused:
                raise BpeError(
                    f"{place}: OpenNMT codes with {mode} are not supported; "
                    "apply them with the OpenNMT Tokenizer"
                )
        return "0.1"
    return None


def are_clean_merges(data: bytes) -> bool:
    """Tell whether each line is exactly `left right` and ends in LF.

    With the symbols deleted, such lines leave a space and an LF in turn. Checking that is much
    faster than matching a pattern.
    """
    delimiters = data.translate(None, _SYMBOL_BYTES)
    take_turns = delimiters == b" \n" * (len(delimiters) // 2)
    has_empty_symbol = b"  " in b" " + data.replace(b"\n", b" ")
    last_line_is_ended = not data or data.endswith(b"\n")
    return take_turns and not has_empty_symbol and last_line_is_ended


def _clean(data: bytes, columns: int, name: str, first_line: int = 1) -> bytes:
    """Return the merges as `left right` lines, without blank lines or extra spaces.

    Each line must have `columns` fields: two symbols, or two symbols and a count that is dropped.
    """
    if columns == 2 and are_clean_merges(data):
        return data
    merges = []
    for number, line in enumerate(data.split(b"\n"), first_line):
        fields = [field for field in line.split(b" ") if field]
        if len(fields) == columns and (columns == 2 or fields[2].isdigit()):
            merges.append(b"%s %s\n" % (fields[0], fields[1]))
        elif line.strip(b" \t"):
            expected = "two symbols" if columns == 2 else "two symbols and a count"
            raise BpeError(
                f"{name}:{number}: expected {expected}, found {len(fields)} in {excerpt(line)}; "
                "write one merge a line, with a space between its symbols"
            )
    return b"".join(merges)
