"""The number of this release. A tokenizer file records it."""

__version__ = "2.0.0"
