"""What learning makes and segmenting uses: codes and vocabularies, with their file formats.

Start with `model.py`, whose `Model` holds all that segmenting needs. Inside the package, codes are
`Merges` and a vocabulary is `Counts`. The public classes `Codes` and `Vocabulary` wrap those two.
"""
