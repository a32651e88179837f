"""Applying codes to text, and undoing that.

`segmenter.py` and `restoring.py` are the public calls. `pipeline.py` lists the steps, or "stages",
that every word goes through. Each optional one, such as the vocabulary filter, has its own file.
"""
