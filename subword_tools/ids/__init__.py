"""From text to a model's ids, and back.

`encoder.py` has the public class, which leaves the work to `encoding.py` and `decoding.py`. The
other files serve one of its methods each: batches, files and data sets, and the spans of pieces.
"""
