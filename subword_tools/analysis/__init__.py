"""Ways to look at a corpus and at codes. They return data, which the commands print."""
