"""Byte-pair encoding for machine translation, with the same bytes as subword-nmt.

The names listed here are the public API. The modules that they come from are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from subword_tools.errors import BpeError, BpeWarning
from subword_tools.files.reading.inputs import Input
from subword_tools.forks import importing
from subword_tools.model.codes import Codes
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.pickles import register_old_modules
from subword_tools.segment.restoring import remove_bpe, remove_bpe_file
from subword_tools.segment.segmenter import Segmenter
from subword_tools.version import __version__ as __version__

if TYPE_CHECKING:
    from subword_tools.analysis.explaining import explain
    from subword_tools.analysis.plots import plot
    from subword_tools.analysis.statistics import statistics, statistics_per_file
    from subword_tools.analysis.sweeping import sweep
    from subword_tools.analysis.tracing import trace
    from subword_tools.corpus.batches import count_each, run_batch
    from subword_tools.corpus.carrying import carry
    from subword_tools.corpus.cleaning import clean
    from subword_tools.ids.encoder import Encoder
    from subword_tools.learning.codes_learning import learn, learn_jointly
    from subword_tools.learning.counting import count_words
    from subword_tools.learning.tokenizer_learning import learn_tokenizer
    from subword_tools.learning.weighing import weigh
    from subword_tools.toolkits.exporting import export
    from subword_tools.toolkits.stand_in_files import write_stand_in

__all__ = [
    "BpeError",
    "BpeWarning",
    "Codes",
    "Encoder",
    "Input",
    "Segmenter",
    "Vocabulary",
    "carry",
    "clean",
    "count_each",
    "count_words",
    "explain",
    "export",
    "learn",
    "learn_jointly",
    "learn_tokenizer",
    "plot",
    "remove_bpe",
    "remove_bpe_file",
    "run_batch",
    "statistics",
    "statistics_per_file",
    "sweep",
    "trace",
    "weigh",
    "write_stand_in",
]

# These load on first use, because some recipes start a process for each line.
_MODULES = {
    "Encoder": "ids.encoder",
    "carry": "corpus.carrying",
    "clean": "corpus.cleaning",
    "count_each": "corpus.batches",
    "count_words": "learning.counting",
    "explain": "analysis.explaining",
    "export": "toolkits.exporting",
    "learn": "learning.codes_learning",
    "learn_jointly": "learning.codes_learning",
    "learn_tokenizer": "learning.tokenizer_learning",
    "plot": "analysis.plots",
    "run_batch": "corpus.batches",
    "statistics": "analysis.statistics",
    "statistics_per_file": "analysis.statistics",
    "sweep": "analysis.sweeping",
    "trace": "analysis.tracing",
    "weigh": "learning.weighing",
    "write_stand_in": "toolkits.stand_in_files",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with importing():
            return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Pickles and tracebacks then name the public path, wherever the class is defined.
for _class in BpeError, BpeWarning, Codes, Input, Segmenter, Vocabulary:
    _class.__module__ = __name__
register_old_modules()
