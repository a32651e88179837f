"""Ways to look at a corpus and at codes. Each returns plain data, which the commands print."""
