"""Reads codes as subword-nmt, fastBPE, Hugging Face and OpenNMT write them."""

import re
from typing import cast

from subword_tools.errors import BpeError, excerpt, warn
from subword_tools.model.foreign_files import foreign_style, refuse_json, refuse_sentencepiece
from subword_tools.model.mode import Mode
from subword_tools.model.piece_maps import has_map_name, parse_json, tokenizer_model

VERSIONS = ("0.1", "0.2")

_SAMPLE = 1 << 12  # bytes
_SYMBOL_BYTES = bytes({*range(256)} - {*b" \r\n"})
_HEADER = re.compile(rb"#version:[ \t]*(\S*)[ \t]*(\S*)")
_OPENNMT_HEADER = re.compile(rb"v3;(true|false);(true|false);(true|false);(\S*);(\S*)\s*")
_REMARK = re.compile(rb"# +[^ \n]+ +[^ \n].*")


def parse_mode(data: bytes, name: str) -> Mode:
    first_line, second_line, *_ = *data.lstrip(b" \n").split(b"\n", 2), b""
    is_remark = b"#version:" in first_line and _REMARK.match(second_line)
    return Mode.parse(second_line, f"{name}:2") if is_remark else Mode()


def parse_codes(data: bytes, name: str, version: str | None) -> tuple[bytes, str]:
    """The merges as clean `left right` lines, and their version. A given `version` wins."""
    if has_map_name(name) and data.lstrip().startswith(b"{") and b'"' in data:
        body, found = _from_tokenizer(parse_json(data, name), name)
    else:
        body, found = _from_lines(data, name, version)
    if style := foreign_style(body[:_SAMPLE].split()):
        warn(f"{name}: these merges look like {style}, so they will not fit plain words")
    elif b"</w>" not in body and found == "0.2" and not version and _should_end_words(data, body):
        warn(
            f"{name}: no merge ends a word with </w>, so each word's last character is cut off; "
            "if Hugging Face learned them, use `version='0.1'`"
        )
    return body, version or found


def _should_end_words(data: bytes, body: bytes) -> bool:
    """A few of our own merges may all lie inside words."""
    return body.count(b"\n") >= 50 or b"huggingface" in data.partition(b"\n")[0]


def _from_tokenizer(content: object, name: str) -> tuple[bytes, str]:
    if (model := tokenizer_model(content, name)) is None:
        raise BpeError(f"{name}: this JSON has no merges; give merges.txt or tokenizer.json")
    if "ByteLevel" in str(cast(dict[str, object], content).get("pre_tokenizer")):
        warn(f"{name}: its merges are of bytes, so they fit only text in ASCII")
    lines = []
    for merge in model["merges"]:
        line = " ".join(map(str, merge)) if isinstance(merge, list) else str(merge)
        if not re.fullmatch(r"[^ \r\n\ud800-\udfff]+ [^ \r\n\ud800-\udfff]+", line):
            raise BpeError(
                f"{name}: the merge {line[:40]!r} is not two symbols of one word; "
                "apply it with tokenizers"
            )
        lines.append(line + "\n")
    # In version 0.1, merges that never name </w> apply as if there were no such mark.
    return "".join(lines).encode(), "0.2" if model.get("end_of_word_suffix") else "0.1"


def _from_lines(data: bytes, name: str, version: str | None) -> tuple[bytes, str]:
    first_line, _, rest = data.lstrip(b" \n").partition(b"\n")
    stated = _stated_version(first_line, f"{name}:1")
    if stated:
        if remark := _REMARK.match(rest):
            rest = rest[remark.end() :].removeprefix(b"\n")
        body = _clean(rest, 2, name, first_line=data.count(b"\n", 0, len(data) - len(rest)) + 1)
    elif re.fullmatch(rb"[^ ]+ +[^ ]+ +\d+ *", first_line):  # fastBPE adds each merge's frequency
        body, stated = _clean(data, 3, name), "0.2"
    else:
        refuse_json(data, name)
        refuse_sentencepiece(data, name)
        body = _clean(data, 2, name)
        if not body:
            warn(f"{name}: the codes file is empty, so every word is split into characters")
        elif not version and b"</w>" not in body and re.fullmatch(rb"(?:[^ ]+ \d+\n)+", body):
            raise BpeError(
                f"{name}: this is a vocabulary, not codes; give what learn-bpe wrote, "
                "or `version='0.1'` if these really are merges"
            )

    if version or stated == "0.2":
        return body, version or "0.2"
    if b"</w>\n" in body and b" </w>\n" not in body:
        warn(
            f"{name}: read as version 0.2, which its merges are, though no header says so; "
            "use `version='0.1'` to read it as subword-nmt does"
        )
        return body, "0.2"
    return body, "0.1"


def _stated_version(line: bytes, place: str) -> str | None:
    if header := _HEADER.search(line):  # CLIP's has a file name before it
        if header[2] == b"byte":
            raise BpeError(f"{place}: byte-level codes are not supported; learn them on characters")
        version = re.sub(r"(\.0+)+$", "", header[1].decode())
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
    """Whether each line is `left right` and ends in LF. A pattern would be much slower."""
    delimiters = data.translate(None, _SYMBOL_BYTES)
    take_turns = delimiters == b" \n" * (len(delimiters) // 2)
    has_empty_symbol = b"  " in b" " + data.replace(b"\n", b" ")
    return take_turns and not has_empty_symbol and data[-1:] in b"\n"


def _clean(data: bytes, columns: int, name: str, first_line: int = 1) -> bytes:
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
