"""Reading and writing: blocks of lines, compression, columns, and the threads that work on them.

`driver.py` puts these together. Nothing here knows what BPE does to a block.
"""
