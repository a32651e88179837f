"""A tokenizer file as a tokenizer of transformers. No other module imports that library."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from subword_tools.errors import ArgumentError, warn
from subword_tools.files.outputs import open_output
from subword_tools.ids.encoder import Encoder
from subword_tools.model.id_table import IdTable
from subword_tools.toolkits import transformers_folder

try:
    from transformers import BatchEncoding, PreTrainedTokenizer
except ModuleNotFoundError as error:
    if error.name != "transformers":
        raise
    raise ImportError(
        "SubwordToolsTokenizer needs transformers; run: pip install 'subword-tools[transformers]'"
    ) from None

__all__ = ["SubwordToolsTokenizer"]

# What transformers calls the special token of each role.
_ROLE_NAMES = {
    "unknown": "unk_token",
    "padding": "pad_token",
    "start": "bos_token",
    "end": "eos_token",
}
_IGNORED_LABEL = -100  # what transformers pads labels with
# The arguments that `_encode_lines` follows, or that have no effect on what it returns.
_COMMON_ARGUMENTS = {
    "add_special_tokens",
    "max_length",
    "pad_to_multiple_of",
    "padding_side",
    "padding_strategy",
    "return_attention_mask",
    "return_tensors",
    "split_special_tokens",
    "truncation_strategy",
    "verbose",
}


class SubwordToolsTokenizer(PreTrainedTokenizer):
    """Gives transformers the ids and the text of an `Encoder`, and ends each text with `</s>`.

    `vocab_file` is the path of a tokenizer file. Set the attribute `dropout` to a probability for
    training, and back to 0 for evaluation. A pickle keeps it, and `save_pretrained` does not.

        tokenizer = SubwordToolsTokenizer("model.json")
        batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    """

    vocab_files_names = {"vocab_file": transformers_folder.TOKENIZER_FILE}  # noqa: RUF012
    model_input_names = ["input_ids", "attention_mask"]  # noqa: RUF012
    _auto_map = transformers_folder.AUTO_MAP

    def __init__(
        self, vocab_file: str | os.PathLike[str], *, dropout: float = 0.0, **settings: Any
    ) -> None:
        if vocab_file is None:  # as `from_pretrained` gives it for a missing file
            raise ArgumentError(
                f"the folder has no {transformers_folder.TOKENIZER_FILE}; write it with "
                "`subword-tools export --format transformers`"
            )
        self.encoder = Encoder.load(vocab_file)
        self.dropout = dropout
        self._has_warned_of_line_ends = False
        table = self.encoder.core.table
        self._tokens = _token_of_each_id(table)
        self._ids = {token: number for number, token in enumerate(self._tokens)}

        for role, number in table.special_ids.items():
            settings.setdefault(_ROLE_NAMES[role], self._tokens[number])
        settings.setdefault("pad_token", settings.get("eos_token"))  # as Marian pads
        settings.setdefault("split_special_tokens", True)  # text that spells one stays text
        settings.setdefault("special_tokens_pattern", "eos" if settings.get("eos_token") else None)
        super().__init__(**settings)

    # The vocabulary

    @property
    def vocab_size(self) -> int:
        """The highest id of the tokenizer file, plus one."""
        return len(self._tokens)

    def get_vocab(self) -> dict[str, int]:
        """Return the id of each token. There is one token for each row of the embedding."""
        return {**self._ids, **self.added_tokens_encoder}

    def _convert_token_to_id(self, token: str) -> int | None:
        return self._ids.get(token, self.encoder.unk_id)

    def _convert_id_to_token(self, index: int) -> str:
        if 0 <= index < len(self._tokens):
            return self._tokens[index]
        return self.encoder.piece_of(index)  # which refuses an unknown id

    def _add_tokens(self, new_tokens: Sequence[Any] | None, special_tokens: bool = False) -> int:
        """Add special tokens. Refuse other new tokens, which no text would ever be given."""
        for token in new_tokens or []:
            is_special = special_tokens or getattr(token, "special", False)
            if not is_special and str(token) not in self._ids:
                raise ArgumentError(
                    f"{token} cannot be added, as the tokenizer file decides how text is split; "
                    "learn the tokenizer with this token in `protect`"
                )
        return int(super()._add_tokens(new_tokens, special_tokens=special_tokens))

    # Encoding

    def prepare_for_tokenization(
        self, text: str, is_split_into_words: bool = False, **options: Any
    ) -> tuple[str, dict[str, Any]]:
        """Make the text one line, before the base class splits it."""
        return self._as_one_line(text), options

    def _tokenize(self, text: str, **options: Any) -> list[str]:
        return [self._tokens[number] for number in self.encoder.encode(text, dropout=self.dropout)]

    def _as_one_line(self, text: str) -> str:
        """Drop a final line end, as `Encoder` does, and replace any other by a space."""
        if "\n" not in text:
            return text
        text = text.replace("\r\n", "\n").removesuffix("\n")
        if "\n" in text and not self._has_warned_of_line_ends:
            self._has_warned_of_line_ends = True
            warn(f"{text[:40]!r} is more than one line; each line end in a text becomes a space")
        return text.replace("\n", " ")

    def _encode_plus(self, text: Any, text_pair: Any = None, **options: Any) -> BatchEncoding:
        """Encode a plain batch all at once. Leave the rest to the base class, a line at a time."""
        if text_pair is None and _is_list_of_texts(text) and self._are_common(options):
            return self._encode_lines(text, options)
        return super()._encode_plus(text, text_pair, **options)

    def _are_common(self, options: dict[str, Any]) -> bool:
        """Tell whether `_encode_lines` can follow these arguments and this tokenizer's settings."""
        given = {name for name, value in options.items() if value}
        max_length = options.get("max_length")
        return bool(
            given <= _COMMON_ARGUMENTS
            and options.get("split_special_tokens", self.split_special_tokens)
            and options.get("truncation_strategy") in ("do_not_truncate", "longest_first")
            and (options.get("padding_side") or self.padding_side) in ("left", "right")
            and (max_length is None or max_length > 0)
            and self.truncation_side == "right"
            and self.model_input_names == ["input_ids", "attention_mask"]
            and self.special_tokens_pattern in ("eos", None)
            and self.eos_token_id == self.encoder.eos_id
        )

    def _encode_lines(self, texts: Sequence[str], options: dict[str, Any]) -> BatchEncoding:
        """Return what the base class would for a batch, with one call to the encoder."""
        adds_end = options.get("add_special_tokens", True) and self.special_tokens_pattern == "eos"
        truncates = options["truncation_strategy"] == "longest_first"
        max_length = options.get("max_length")
        ids, offsets = self.encoder.encode_batch(
            map(self._as_one_line, texts),
            eos=adds_end,
            max_length=max_length if truncates else None,
            dropout=self.dropout,
        )
        all_ids = ids.tolist()
        rows = [all_ids[start:end] for start, end in pairwise(offsets.tolist())]
        masks = [[1] * len(row) for row in rows]
        longest = max(rows, key=len)
        self._eventual_warn_about_too_long_sequence(longest, max_length, options.get("verbose"))

        padding = options.get("padding_strategy", "do_not_pad")
        if padding != "do_not_pad":
            width = len(longest) if padding == "longest" else options["max_length"]
            if multiple := options.get("pad_to_multiple_of"):
                width += -width % multiple  # round up
            side = options.get("padding_side") or self.padding_side
            rows = _padded(rows, self.pad_token_id, width, side)
            masks = _padded(masks, 0, width, side)

        batch = {"input_ids": rows}
        if options.get("return_attention_mask") in (None, True):
            batch["attention_mask"] = masks
        return BatchEncoding(batch, tensor_type=options.get("return_tensors"))

    # Decoding

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        """Return the text that the tokens spell, with the special tokens shown."""
        return self._decode(self.convert_tokens_to_ids(tokens))

    def _decode(
        self, token_ids: int | list[int], skip_special_tokens: bool = False, **options: Any
    ) -> str:
        """Return the text of the ids. Spaces are never cleaned up, and `<unk>` is never skipped."""
        if isinstance(token_ids, int):
            token_ids = [token_ids]
        ids = [number for number in token_ids if number != _IGNORED_LABEL]
        special_ids = {*self.all_special_ids, *self.encoder.core.table.special_ids.values()}
        special_ids.discard(self.encoder.unk_id)
        if skip_special_tokens:
            return self.encoder.decode([number for number in ids if number not in special_ids])
        # A tag of the tokenizer file is ordinary text, even if it was registered as special.
        own_ids = self.encoder.core.table.special_ids.values()
        not_text = {n for n in special_ids if n in own_ids or n >= len(self.encoder)}
        return self._decode_showing(ids, not_text)

    def _decode_showing(self, ids: list[int], special_ids: set[int]) -> str:
        """Return the text of the ordinary ids, with the special tokens set into it.

        The decoder never sees those, so they cannot take a capital or a joiner from a piece.
        """
        stream = self.encoder.stream()
        parts: list[str] = []
        waiting: list[str] = []  # the special tokens since the last ordinary id
        for number in ids:
            if number in special_ids:
                waiting.append(self.convert_ids_to_tokens(number))
            else:
                parts += waiting
                waiting.clear()
                parts.append(stream.step(number))
        return "".join([*parts, stream.finish(), *waiting])

    # Saving

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = "AutoTokenizer") -> None:
        """Do nothing, as every saved folder already names this class.

        `AutoTokenizer` calls this. The base class would then save a copy of this whole module.
        """

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str, ...]:
        """Write the tokenizer file and the module that imports this class. Return their paths."""
        prefix = f"{filename_prefix}-" if filename_prefix else ""
        tokenizer_path = os.path.join(save_directory, prefix + transformers_folder.TOKENIZER_FILE)
        module_path = os.path.join(save_directory, transformers_folder.MODULE_FILE)
        self.encoder.save(tokenizer_path)
        with open_output(module_path) as write:
            write(transformers_folder.MODULE_TEXT.encode())
        return tokenizer_path, module_path


def _token_of_each_id(table: IdTable) -> list[str]:
    """Return a different token for each id from 0 to the highest.

    Transformers and the converters of its models count and number the tokens themselves. So an id
    that the table skips, or whose piece has another id too, gets a name that no piece can have.
    """
    ids = dict(table.entries) | table.ids
    for number in table.special_ids.values():
        ids[table.pieces[number]] = number
    tokens = {number: token for token, number in ids.items()}
    return [tokens.get(number, f"<unused {number}>") for number in range(table.size)]


def _is_list_of_texts(batch: object) -> bool:
    """Tell whether this is a list or a tuple of one or more strings."""
    if not isinstance(batch, list | tuple) or not batch:
        return False
    return all(isinstance(text, str) for text in batch)


def _padded(rows: list[list[int]], filler: int, width: int, side: str) -> list[list[int]]:
    """Return the rows, filled to this width on the left or the right. A longer row stays whole."""
    if side == "left":
        return [[filler] * (width - len(row)) + row for row in rows]
    return [row + [filler] * (width - len(row)) for row in rows]
