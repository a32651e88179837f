"""Lets Hugging Face's transformers use a tokenizer file. No other module imports that library."""

from __future__ import annotations

import logging
import operator
import os
import random
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

from subword_tools.caching import cached_attribute
from subword_tools.compat import transformers_arguments as arguments
from subword_tools.errors import ArgumentError
from subword_tools.files.writing.outputs import open_output
from subword_tools.ids.encoder import Encoder
from subword_tools.model.id_table import IdTable
from subword_tools.toolkits import transformers_folder
from subword_tools.toolkits.frames import ROLE_NAMES, frame_of_pattern

try:
    from transformers import BatchEncoding, PreTrainedTokenizer, __version__
except ModuleNotFoundError as error:
    if error.name != "transformers":
        raise
    raise ImportError(
        "SubwordToolsTokenizer needs transformers; run: pip install 'subword-tools[transformers]'"
    ) from None

_VERSION = tuple(map(int, __version__.split(".")[:2]))
if _VERSION < (4, 57):
    raise ImportError(
        f"SubwordToolsTokenizer needs transformers 4.57 or later, not {__version__}; "
        "run: pip install --upgrade transformers"
    )

__all__ = ["SubwordToolsTokenizer"]

# The special tokens that padding and the patterns put in, so that no text has to give them.
_PUT_IN = ("pad_token", "bos_token", "eos_token", "cls_token", "sep_token")
_IGNORED_LABEL = -100  # what transformers pads labels with
# The arguments that `_encode_lines` follows, or that have no effect on what it returns.
_COMMON_ARGUMENTS = {
    "_split_special_tokens",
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
    """A tokenizer for transformers that uses a tokenizer file, and ends each text with `</s>`.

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
        if "name_or_path" not in settings:  # a folder's own settings may be for other programs
            arguments.refuse_ignored_settings(settings, arguments.SETTINGS)
        self.encoder = Encoder.load(vocab_file)
        self.dropout = dropout
        table = self.encoder.core.table
        self._tokens = _token_of_each_id(table)
        self._ids = {token: number for number, token in enumerate(self._tokens)}

        for role, number in table.special_ids.items():
            settings.setdefault(ROLE_NAMES[role], self._tokens[number])
        settings.setdefault("pad_token", settings.get("eos_token"))  # as Marian pads
        settings.setdefault("split_special_tokens", True)  # text that spells one stays text
        if isinstance(settings.get("extra_special_tokens"), list):  # transformers 4 cannot read it
            settings["additional_special_tokens"] = settings.pop("extra_special_tokens")
        pattern = settings.pop("special_tokens_pattern", "eos")
        super().__init__(**settings)
        # `save_pretrained` writes the attributes that `init_kwargs` names.
        self.special_tokens_pattern = self.init_kwargs["special_tokens_pattern"] = pattern

    @classmethod
    def from_pretrained(cls, *where: Any, **settings: Any) -> Any:
        """Load a folder that an export or `save_pretrained` wrote."""
        if "_from_pipeline" not in settings:  # a pipeline also passes its model's arguments
            followed = arguments.SETTINGS | arguments.LOADING | {"pretrained_model_name_or_path"}
            arguments.refuse_ignored_settings(settings, followed)
        logger = logging.getLogger("transformers.tokenization_utils_base")
        logger.addFilter(_is_true_of_our_folders)
        try:
            return super().from_pretrained(*where, **settings)
        except ImportError as error:
            # Early versions of transformers hide any error behind a request to install protobuf.
            if isinstance(error.__context__, ValueError):
                raise error.__context__ from None
            raise
        finally:
            logger.removeFilter(_is_true_of_our_folders)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in arguments.FOREIGN_SETTINGS:
            arguments.refuse_ignored({name: value})
        super().__setattr__(name, value)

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

    def convert_ids_to_tokens(self, ids: Any, skip_special_tokens: bool = False) -> Any:
        """Return the token of one id, or a list with the token of each."""
        if not isinstance(ids, Integral):
            skipped = self.all_special_ids if skip_special_tokens else []
            return [self.convert_ids_to_tokens(n) for n in map(int, ids) if n not in skipped]
        number = int(ids)
        if number in self._added_tokens_decoder:
            return str(self._added_tokens_decoder[number])
        if 0 <= number < len(self._tokens):
            return self._tokens[number]
        return self.encoder.piece_of(number)  # which refuses an unknown id

    def _convert_id_to_token(self, index: int) -> str:
        """Raise an error, because only the `stop_strings` option of transformers calls this.

        That option takes each id for a fixed text. But the text of a byte piece, or of a piece with
        a separator, depends on the pieces beside it.
        """
        raise ArgumentError(
            "`stop_strings` would miss text of several pieces; give `generate` a function in "
            "`stopping_criteria` that decodes the ids, as docs/other-libraries.md shows"
        )

    # Special tokens

    @cached_attribute
    def _tags(self) -> set[str]:
        """The strings that are never split and have an id of their own, such as a language's tag.

        Unlike `</s>`, they are found in the text when it is encoded, and come back as text.
        """
        file = self.encoder.core.model
        matched = {token for each in file.glossaries for token in filter(each.fullmatch, self._ids)}
        return (self._ids.keys() & file.protected) | matched

    @cached_attribute
    def _own_special_tokens(self) -> set[str]:
        """The special tokens of the tokenizer file."""
        return {self._tokens[number] for number in self.encoder.core.table.special_ids.values()}

    def add_special_tokens(
        self, special_tokens_dict: dict[str, Any], *others: Any, **options: Any
    ) -> int:
        """Give tokens a role, such as `pad_token`. If one is refused, nothing changes."""
        for role, tokens in special_tokens_dict.items():
            if role not in _PUT_IN:
                self._refuse_unreachable(tokens if isinstance(tokens, list | tuple) else [tokens])
        return int(super().add_special_tokens(special_tokens_dict, *others, **options))

    def _add_tokens(self, new_tokens: Sequence[Any] | None, special_tokens: bool = False) -> int:
        self._refuse_unreachable(new_tokens or [])
        return int(super()._add_tokens(new_tokens, special_tokens=special_tokens))

    def _refuse_unreachable(self, tokens: Iterable[Any]) -> None:
        """Refuse a new token whose id would never be produced.

        An id is produced if text encodes to it, or if it pads, starts, separates or ends texts.
        """
        put_in = [getattr(self, role) for role in _PUT_IN]
        known = {*self._tags, *self._own_special_tokens, *self._added_tokens_encoder, *put_in}
        for token in map(str, tokens):
            if token not in known:
                raise ArgumentError(
                    f"{token} cannot be added, as the tokenizer file decides how text is split; "
                    "learn or extend the tokenizer with this token in `protect`"
                )

    def _frame(self) -> list[list[int]]:
        """Return the ids that go before a text, between the texts of a pair, and at the end."""
        frame = frame_of_pattern(self.special_tokens_pattern, self.special_tokens_map)
        return [self.convert_tokens_to_ids(tokens) for tokens in frame]

    def build_inputs_with_special_tokens(
        self, token_ids_0: list[int], token_ids_1: list[int] | None = None
    ) -> list[int]:
        """Return the ids of one text or two, with the start, end and separating tokens added."""
        before, between, after = self._frame()
        second = [] if token_ids_1 is None else [*between, *token_ids_1]
        return [*before, *token_ids_0, *second, *after]

    def get_special_tokens_mask(
        self,
        token_ids_0: list[int],
        token_ids_1: list[int] | None = None,
        already_has_special_tokens: bool = False,
    ) -> list[int]:
        """Return 1 for each special token of a text or a pair, and 0 for each other id."""
        if already_has_special_tokens:
            return list(super().get_special_tokens_mask(token_ids_0, token_ids_1, True))
        blanks = [[-1] * len(ids) for ids in (token_ids_0, token_ids_1) if ids is not None]
        return [int(number != -1) for number in self.build_inputs_with_special_tokens(*blanks)]

    def create_token_type_ids_from_sequences(
        self, token_ids_0: list[int], token_ids_1: list[int] | None = None
    ) -> list[int]:
        """Return 0 for each id of the first text, and 1 for each id of the second."""
        first = len(self.build_inputs_with_special_tokens(token_ids_0))
        both = len(self.build_inputs_with_special_tokens(token_ids_0, token_ids_1))
        return [0] * first + [1] * (both - first)

    # Encoding

    def tokenize(self, text: str, **options: Any) -> list[str]:
        """Return the tokens of one line.

        With `split_special_tokens=False`, text that spells a special token becomes that token.
        """
        stays_text = options.pop("split_special_tokens", self.split_special_tokens)
        arguments.refuse_ignored(options, {"is_split_into_words"})
        if options.get("_split_special_tokens", stays_text):
            return self._tokenize(text)
        # The encoder finds the tags itself, and keeps the spaces round them.
        spelled = _any_of(set(self.all_special_tokens) - self._tags)
        first, *rest = re.split(f"({spelled})", text)
        tokens = self._tokenize(first)
        has_text = bool(first)
        # Decoding puts a space between two texts, so one is dropped here. A portable tokenizer
        # keeps it, as transformers' own class does with the same folder.
        space = "" if self.encoder.core.model.spelling.is_portable else " "
        for special, after in zip(rest[::2], rest[1::2], strict=True):
            tokens += [special, *self._tokenize(after.removeprefix(space) if has_text else after)]
            has_text = has_text or bool(after)
        return tokens

    def _tokenize(self, text: str) -> list[str]:
        return [self._tokens[number] for number in self.encoder.encode(text, **self._draws())]

    def _draws(self) -> dict[str, Any]:
        """Return the encoder's arguments for dropout, with a seed from Python's `random`.

        So the `set_seed` of transformers makes dropout repeatable.
        """
        if not self.dropout:
            return {}
        return {"dropout": self.dropout, "seed": random.getrandbits(64), "line": 1}

    def _encode_plus(self, text: Any, text_pair: Any = None, **options: Any) -> BatchEncoding:
        """Encode a plain batch all at once. Leave the rest to the base class, a line at a time."""
        is_batch = _VERSION >= (5, 0) and text_pair is None and _is_list_of_texts(text)
        if is_batch and self._are_common(options):
            return self._encode_lines(text, options)
        return super()._encode_plus(text, text_pair, **options)

    def _batch_encode_plus(self, batch_text_or_text_pairs: Any, **options: Any) -> BatchEncoding:
        """Encode a batch under transformers 4: a plain one all at once, any other line by line."""
        if _is_list_of_texts(batch_text_or_text_pairs) and self._are_common(options):
            return self._encode_lines(batch_text_or_text_pairs, options)
        return super()._batch_encode_plus(batch_text_or_text_pairs, **options)

    def _call_one(self, **options: Any) -> BatchEncoding:
        """Pass `split_special_tokens` by a second name, as transformers 4 drops it from a batch."""
        return super()._call_one(**options, _split_special_tokens=options["split_special_tokens"])

    def _are_common(self, options: dict[str, Any]) -> bool:
        """Tell whether the arguments and settings are simple enough to encode a batch at once."""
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
        """Encode, truncate and pad a batch as transformers would, with one call to the encoder."""
        has_end = self.special_tokens_pattern == "eos" and self.encoder.eos_id is not None
        truncates = options["truncation_strategy"] == "longest_first"
        max_length = options.get("max_length")
        ids, offsets = self.encoder.encode_batch(
            texts,
            eos=has_end and options.get("add_special_tokens", True),
            max_length=max_length if truncates else None,
            **self._draws(),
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

    def _decode(self, token_ids: Any, skip_special_tokens: bool = False, **options: Any) -> str:
        """Return the text of the ids. Spaces are never cleaned up, and `<unk>` is never skipped."""
        arguments.refuse_ignored(options, arguments.DECODING)
        if isinstance(token_ids, Integral):
            token_ids = [token_ids]
        ids = [number for number in map(operator.index, token_ids) if number != _IGNORED_LABEL]
        special = {*self.all_special_tokens, *self._own_special_tokens}
        not_text = set(self.convert_tokens_to_ids(list(special - self._tags)))
        not_text.discard(self.encoder.unk_id)
        if not skip_special_tokens:
            return self._decode_showing(ids, not_text)
        text = self.encoder.decode([number for number in ids if number not in not_text])
        # A tag leaves the text, and not the ids: the pieces beside it may be joined to it.
        skipped = [tag for tag in special & self._tags if self._ids[tag] in ids]
        return _without_tags(text, skipped, self._tags) if skipped else text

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

    def _save_pretrained(self, **options: Any) -> tuple[str, ...]:
        """Write every file but the settings, and then what transformers' own class needs."""
        paths = super()._save_pretrained(**options)
        prefix = _start_of_names(options["filename_prefix"])
        model = self.encoder.core.model
        more = transformers_folder.complete_saved_folder(model, options["save_directory"], prefix)
        return (*paths, *more)

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str, ...]:
        """Write the tokenizer file and the module that imports this class. Return their paths."""
        prefix = _start_of_names(filename_prefix)
        tokenizer_path = os.path.join(save_directory, prefix + transformers_folder.TOKENIZER_FILE)
        module_path = os.path.join(save_directory, transformers_folder.MODULE_FILE)
        self.encoder.save(tokenizer_path)
        with open_output(module_path) as write:
            write(transformers_folder.MODULE_TEXT.encode())
        return tokenizer_path, module_path


def _is_true_of_our_folders(record: logging.LogRecord) -> bool:
    """Drop the warning of transformers 4 that a folder names its class, since ours fits it too."""
    return "from this checkpoint is 'PreTrainedTokenizerFast'" not in record.getMessage()


def _start_of_names(filename_prefix: str | None) -> str:
    return f"{filename_prefix}-" if filename_prefix else ""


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


def _any_of(strings: Iterable[str]) -> str:
    """Return a pattern for the longest of the strings at a place. With none, it matches nothing."""
    return "|".join(map(re.escape, sorted(strings, key=len, reverse=True))) or "(?!)"


def _without_tags(line: str, skipped: list[str], all_tags: set[str]) -> str:
    """Remove the skipped tags from a line. Where one stood as a word, remove one space with it."""
    # All the tags are looked for, as one may hold another. A line holds no LF of its own.
    marked = re.sub(_any_of(all_tags), lambda tag: "\n" if tag[0] in skipped else tag[0], line)
    marked = re.sub("\n+", "\n", marked)
    return re.sub(r"(?: \n)+\Z|(?<![^ ])\n |\n", "", marked)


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
