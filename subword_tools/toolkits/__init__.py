"""Writes what other tools read: their vocabularies, and a folder that stands in for subword-nmt."""
