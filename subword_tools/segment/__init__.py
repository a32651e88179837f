"""Applying codes to text, and undoing that.

`pipeline.py` has the one list of stages that every word goes through. Each optional stage has a
file of its own, and the spelling adds its stages. `segmenter.py` and `restoring.py` are the public
calls.
"""
