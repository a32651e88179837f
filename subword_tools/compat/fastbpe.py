"""A drop-in replacement for the module `fastBPE` and, run as a script, for its program `fast`."""

from collections.abc import Iterable

from subword_tools import Segmenter
from subword_tools.cli.process import as_a_process

__all__ = ["fastBPE"]


class fastBPE:
    """Segments sentences with codes and an optional vocabulary, as fastBPE's class does."""

    def __init__(self, codes_path: str, vocab_path: str = "") -> None:
        self._segmenter = Segmenter(codes_path, vocabulary=vocab_path or None)

    def apply(self, sentences: Iterable[str]) -> list[str]:
        """Return the sentences segmented. As in fastBPE, no space is left at either end of one."""
        return [self._segmenter.segment(sentence).strip(" ") for sentence in sentences]


def main() -> None:
    """Run the program `fast`."""
    with as_a_process():
        from subword_tools.cli.group import run_command  # slow to import
        from subword_tools.compat._fast import fast

        run_command(fast, "fast")


if __name__ == "__main__":
    main()
