"""A drop-in replacement for `subword_nmt.subword_nmt`, which gathers the other modules' names."""

# ruff: noqa: I001 (which would give each renamed import a statement of its own)
from subword_tools.cli import main
from subword_tools.compat.apply_bpe import (
    BPE,
    create_parser as create_apply_bpe_parser,
    read_vocabulary,
)
from subword_tools.compat.get_vocab import create_parser as create_get_vocab_parser, get_vocab
from subword_tools.compat.learn_bpe import create_parser as create_learn_bpe_parser, learn_bpe
from subword_tools.compat.learn_joint_bpe_and_vocab import (
    create_parser as create_learn_joint_bpe_and_vocab_parser,
    learn_joint_bpe_and_vocab,
)

__all__ = [
    "BPE",
    "create_apply_bpe_parser",
    "create_get_vocab_parser",
    "create_learn_bpe_parser",
    "create_learn_joint_bpe_and_vocab_parser",
    "get_vocab",
    "learn_bpe",
    "learn_joint_bpe_and_vocab",
    "main",
    "read_vocabulary",
]

if __name__ == "__main__":
    main()
