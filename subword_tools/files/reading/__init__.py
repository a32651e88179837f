"""Reads a path, a stream or a list of lines as UTF-8, many whole lines at a time."""
