"""The number of this release. A tokenizer file records it."""

__version__ = "1.1.0"
