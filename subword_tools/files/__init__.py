"""Reads and writes large files, and shares the work on them among threads.

Text moves in *blocks*: about a megabyte of whole lines each. `driver.py` puts reading, threads and
writing together. Nothing here knows what BPE does to the text.
"""
