"""Corpora of many files: batches that can be resumed, on this machine or on a Dask cluster."""
