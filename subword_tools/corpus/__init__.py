"""Whole corpora: batches of many files, here or on Dask, and files whose lines stay in step."""
