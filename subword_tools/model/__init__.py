"""What learning makes and segmenting uses: codes and vocabularies, with their file formats.

`Codes` and `Vocabulary` are the public faces of `Merges` and `Counts`, which the package works on.
"""
