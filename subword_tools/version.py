"""The number of this release. A tokenizer file records it."""

__version__ = "1.2.0"
