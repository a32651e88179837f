"""Reads the vocabularies that toolkits keep as JSON or YAML: maps from pieces to numbers."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from subword_tools.engine.marks import END_OF_WORD, MAX_COUNT
from subword_tools.errors import BpeError
from subword_tools.files.compression import without_compression
from subword_tools.forks import importing
from subword_tools.model.entries import Entries
from subword_tools.model.formats.count_tables import is_clean_table
from subword_tools.model.formats.foreign_files import looks_like_yaml
from subword_tools.model.merges import as_piece

_WHOLE_NUMBER = "[0-9]{1,19}"  # with no more digits than MAX_COUNT

# The usual special tokens, such as `</s>`, `<unk>`, `<|endoftext|>` and `[PAD]`. Hugging Face's
# vocab.json does not say which of its tokens are special, so they are known by their spelling.
_SPECIAL = re.compile(
    r"</?s>|<(?:unk|pad|blank|mask|special\d+|\|\w+\|)>|\[(?:UNK|PAD|CLS|SEP|MASK)\]"
)

# Marian takes these characters as they are, though YAML forbids them or ends a line at them.
_NOT_YAML = "[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]"
# A line `key: 12` whose key is bare or in double quotes, which are the forms that Marian writes.
_MARIAN_ROW = r"(?m)^(?!'|\? )(?P<key>.+)(?=: [0-9]+ *$)"


def has_map_name(name: str) -> bool:
    """Tell whether a file is named as JSON or YAML, like `vocab.json` or `vocab.yml.gz`."""
    return _ending(name) in ("json", "yml", "yaml")


def with_valid_del(data: bytes) -> bytes:
    """Mend Marian's YAML, which writes the character DEL in two bytes that are not valid UTF-8."""
    return data.replace(b"\xc1\xbf", b"\x7f")


def read_map(data: bytes, name: str, separator: str) -> Entries | None:
    """Return each piece of a JSON or YAML file with its number, or None for any other file.

    The ending of the name says which format to expect. A JSON list is numbered from 0. Hugging
    Face's tokens are respelled as our pieces.
    """
    if not has_map_name(name) or (is_clean_table(data) and not looks_like_yaml(data)):
        # A count list is no map, even if its name ends in .json or .yml.
        return None
    if _ending(name) != "json" or looks_like_yaml(data):  # Marian takes YAML under either name
        return Entries.of_map(_checked(_parse_yaml(data, name), name)) if b":" in data else None
    if not data.lstrip().startswith((b"{", b"[")):
        return None
    content = parse_json(data, name, lambda pairs: _as_dictionary(pairs, name))
    if isinstance(content, list) and all(isinstance(piece, str) for piece in content):
        return Entries.of_columns(content, list(range(len(content))))
    if (model := tokenizer_model(content, name)) is not None:
        return _from_tokenizer(content, model, name, separator)
    numbers = _checked(content, name)
    if _marks_word_endings(numbers, separator):  # Hugging Face's vocab.json
        specials = set(filter(_SPECIAL.fullmatch, numbers))
        return _as_pieces(numbers, specials, separator)
    return Entries.of_map(numbers)


def repeats_among(pieces: Collection[str]) -> list[str]:
    """Return the pieces that occur more than once."""
    return [piece for piece, times in Counter(pieces).items() if times > 1]


def parse_json(data: bytes, name: str, make_object: Callable[[Any], Any] | None = None) -> Any:
    """Parse JSON. If it is not valid, raise a BpeError that names the file."""
    with importing():
        import json  # slow to import

    try:
        return json.loads(data, object_pairs_hook=make_object)
    except BpeError:  # from `make_object`
        raise
    except (ValueError, RecursionError) as error:
        raise BpeError(f"{name}: not valid JSON ({error}); check that it is whole") from None


def tokenizer_model(content: Any, name: str) -> dict[str, Any] | None:
    """Return the "model" part of a parsed `tokenizer.json`, or None for any other JSON.

    A model that is not BPE, or that ends words with a mark other than </w>, is an error.
    """
    model = content.get("model") if isinstance(content, dict) else None
    if not isinstance(model, dict):
        return None
    if not isinstance(model.get("merges"), list):
        kind = "SentencePiece's Unigram" if model.get("type") == "Unigram" else model.get("type")
        raise BpeError(f"{name}: its model is {kind}, not BPE; apply it with tokenizers")
    if (suffix := model.get("end_of_word_suffix")) not in (None, "", END_OF_WORD):
        raise BpeError(f"{name}: its words end in {suffix!r}, not </w>; apply it with tokenizers")
    return model


def _marks_word_endings(tokens: Collection[str], separator: str) -> bool:
    """Tell whether more of the tokens end in </w> than in the separator."""
    if END_OF_WORD not in "".join(tokens):  # one search is much faster
        return False
    word_endings = [token for token in tokens if token.endswith(END_OF_WORD)]
    inner_pieces = [token for token in tokens if token.endswith(separator or "@@")]
    return len(word_endings) > len(inner_pieces)


def _as_dictionary(pairs: list[tuple[str, Any]], name: str) -> dict[str, Any]:
    """Return the pairs as a dictionary. Refuse a repeated key, as readers disagree on its value."""
    content = dict(pairs)
    if len(content) < len(pairs):
        key = repeats_among([key for key, _ in pairs])[0]
        raise BpeError(f"{name}: {key!r} is listed twice; remove or rename one of its rows")
    return content


def _from_tokenizer(
    content: dict[str, Any], model: dict[str, Any], name: str, separator: str
) -> Entries:
    """Return each token of Hugging Face's `tokenizer.json`, written as our piece, with its id."""
    if not model.get("end_of_word_suffix"):
        raise BpeError(
            f"{name}: its tokens do not show where a word ends, so they are not our pieces; "
            "count the segmented text with get-vocab"
        )
    try:
        added = {token["content"]: token["id"] for token in content.get("added_tokens") or []}
        numbers = _checked(model["vocab"] | added, name)
    except (KeyError, TypeError):
        raise BpeError(f"{name}: its tokens are not listed as tokenizers lists them") from None
    specials = {*added, *filter(_SPECIAL.fullmatch, numbers), str(model.get("unk_token"))}
    return _as_pieces(numbers, specials, separator)


def _as_pieces(numbers: dict[str, int], specials: set[str], separator: str) -> Entries:
    """Respell Hugging Face's tokens as our pieces: `lo` becomes `lo@@`, and `w</w>` becomes `w`.

    Special tokens stay as they are.
    """
    unchanged = {*specials, "", END_OF_WORD}
    pieces = [token if token in unchanged else as_piece(token, separator) for token in numbers]
    return Entries.of_columns(pieces, list(numbers.values()))


def _parse_yaml(data: bytes, name: str) -> dict[str, object] | None:
    """Return a flat YAML map as a dictionary, or None for YAML of any other shape.

    It reads the parser's events, which hold only text. Loading would make the piece `no` False.
    """
    with importing():
        import yaml  # slow to import

    data = _as_standard_yaml(data)
    try:
        events = list(yaml.parse(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.YAMLError as error:
        problem = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise BpeError(f"{name}: not valid YAML ({problem}); put every key in quotes") from None
    inside = events[3:-3]  # without the starts and ends of the stream, the document and the map
    texts = [event.value for event in inside if isinstance(event, yaml.ScalarEvent)]
    is_flat = len(texts) == len(inside)
    is_map = any(isinstance(event, yaml.MappingStartEvent) for event in events)
    if not (is_flat and is_map):
        return None
    numbers = [int(text) if re.fullmatch(_WHOLE_NUMBER, text) else text for text in texts[1::2]]
    return _as_dictionary(list(zip(texts[0::2], numbers, strict=True)), name)


def _as_standard_yaml(data: bytes) -> bytes:
    """Escape the control characters that Marian allows in its YAML, but a YAML parser refuses."""
    with importing():
        import json  # slow to import

    def escaped(row: re.Match[str]) -> str:
        key = row["key"]
        if not re.search(_NOT_YAML, key):
            return key
        if not key.startswith('"'):
            key = json.dumps(key, ensure_ascii=False)
        return re.sub(_NOT_YAML, lambda character: f"\\u{ord(character[0]):04X}", key)

    text = data.decode()
    if not re.search(_NOT_YAML, text):
        return data
    return re.sub(_MARIAN_ROW, escaped, text).encode()


def _checked(content: object, name: str) -> dict[str, int]:
    """Return the content if it maps each piece to a whole number in range, or raise an error."""
    if not isinstance(content, dict):
        raise BpeError(f"{name}: expected a map from each piece to a number; is it a vocabulary?")
    for piece, number in content.items():
        if type(number) is not int or not 0 <= number <= MAX_COUNT:
            raise BpeError(f"{name}: {piece[:40]!r} has no id or count; is it a vocabulary?")
    return content


def _ending(name: str) -> str:
    """Return the ending that names a file's format: `Vocab.JSON.gz` gives `json`."""
    if "." not in name:
        return ""
    _, _, ending = without_compression(name).lower().rpartition(".")
    return ending
