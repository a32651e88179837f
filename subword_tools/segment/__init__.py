"""Applying codes to text, and undoing that.

`pipeline.py` has the one list of stages that every word goes through. Each stage has a file of its
own, with its undoing beside it. `segmenter.py` and `restoring.py` are the public calls.
"""
