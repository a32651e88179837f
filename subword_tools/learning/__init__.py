"""Learning codes and tokenizers from text.

Start with `codes_learning.py`, which counts the words and asks the engine for merges. Then read
`tokenizer_learning.py`, which also gives the pieces their ids.
"""
