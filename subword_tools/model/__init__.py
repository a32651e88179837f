"""What learning makes and segmenting uses: codes and vocabularies, with their file formats.

The package works on `Merges` and `Counts`. The public classes `Codes` and `Vocabulary` wrap them.
"""
