"""Learning a tokenizer: merges and ids together, with an exact number of ids.

`learning.py` has the steps in order, and `choosing.py` decides which pieces get an id. `joiners.py`
lists the characters at which a new tokenizer does not cut its text.
"""
