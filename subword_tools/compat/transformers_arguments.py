"""Refuses the arguments that transformers would take and ignore, such as `src_lang`."""

from collections.abc import Mapping, Set
from typing import Any

from subword_tools.errors import ArgumentError

# What the constructor follows, beside the special tokens.
SETTINGS = {
    "added_tokens_decoder",
    "additional_special_tokens",
    "chat_control_tokens",
    "chat_template",
    "clean_up_tokenization_spaces",
    "dropout",
    "extra_special_tokens",
    "model_input_names",
    "model_max_length",
    "padding_side",
    "response_template",
    "sanitize_control_tokens",
    "special_tokens_pattern",
    "split_special_tokens",
    "truncation_side",
    "verbose",
    "vocab_file",
}
# What `from_pretrained` takes beside those: where the folder is, and how a model of it is loaded.
LOADING = {
    "cache_dir",
    "code_revision",
    "config",
    "device_map",
    "dtype",
    "force_download",
    "local_files_only",
    "proxies",
    "resume_download",
    "revision",
    "subfolder",
    "token",
    "torch_dtype",
    "trust_remote_code",
    "use_fast",
}
DECODING = {"clean_up_tokenization_spaces"}

_USE_A_TAG = "start each text with the language's tag, and `protect` the tag in the tokenizer file"
_USE_A_PATTERN = 'set `special_tokens_pattern` to "eos", "bos", "bos_eos" or None'
# The settings of other tokenizers that programs also assign as attributes, each with our way.
FOREIGN_SETTINGS = {
    "src_lang": _USE_A_TAG,
    "tgt_lang": _USE_A_TAG,
    "add_bos_token": _USE_A_PATTERN,
    "add_eos_token": _USE_A_PATTERN,
}


def refuse_ignored(arguments: Mapping[str, Any], followed: Set[str] = frozenset()) -> None:
    """Raise an error for an argument that would be ignored: one that is not among the `followed`.

    It passes if it asks for what happens anyway, as `add_bos_token=False` does.
    A name that starts with an underscore is one that transformers passes to itself.
    """
    for name, value in arguments.items():
        is_default = bool(value) == (name == "add_eos_token")
        if not (is_default or name in followed or name.startswith("_")):
            remedy = FOREIGN_SETTINGS.get(name, "leave it out")
            raise ArgumentError(f"SubwordToolsTokenizer cannot follow `{name}`; {remedy}")


def refuse_ignored_settings(settings: Mapping[str, Any], followed: Set[str]) -> None:
    """Raise an error for a setting that would be ignored. One such as `mask_token` never is."""
    tokens = {name for name in settings if name.endswith("_token")}
    refuse_ignored(settings, followed | (tokens - FOREIGN_SETTINGS.keys()))
