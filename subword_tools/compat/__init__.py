"""subword-nmt's modules, with its names and its order of arguments.

`from subword_tools.compat import apply_bpe` stands for `from subword_nmt import apply_bpe`.
Modules that start with an underscore are private.
"""
