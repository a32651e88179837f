"""What learning makes and segmenting uses: `Codes` and `Vocabulary`, with their file formats."""
