"""The Python names of subword-nmt, fastBPE and transformers, for code that was written for them.

The modules with no underscore are public. None has an algorithm of its own.
"""
