"""The package's sizes that tests shrink. This module is quick to import, for commands."""

TINY_BLOCK = 16  # bytes, for tests that choose no size of their own


def tiny_sizes(block_size):
    """Return, by dotted name, the values that turn a short text into many blocks on threads."""
    return {
        "subword_tools.files.reading.blocks.BLOCK_SIZE": block_size,
        "subword_tools.files.threads.workers._SMALL_BLOCK": 4,
        "subword_tools.ids.line_batches._SMALL_BATCH": 4,
        "subword_tools.model.counts._WORDS_AT_ONCE": block_size,
        "subword_tools.learning.running_the_learner._WORDS_A_THREAD": 1,
    }
