"""Dropout that draws the same random numbers as subword-nmt, so a seed gives the same pieces.

`engine/python/drawing_merger.py` explains the order of the draws.
"""

import random
from typing import Any

from subword_tools import Segmenter
from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.files.driver import rewrite_file
from subword_tools.files.reading.inputs import Source
from subword_tools.files.writing.outputs import Destination
from subword_tools.segment.pipeline import Pipeline


def drawing_pipeline(segmenter: Segmenter, generator: object) -> Pipeline:
    """Return an object that segments as `segmenter` does, with random numbers from `generator`.

    The generator is a `random.Random`, or the module `random` itself.
    """
    model = segmenter.core.model
    merges = model.merges
    merger = kernels.DrawingMerger(merges.lines, merges.end_stands_alone, generator)
    return Pipeline(model, merger)


def segment_with(pipeline: Pipeline, text: bytes, dropout: float) -> bytes:
    """Segment text with dropout. The pipeline has its own generator, and ignores the seed."""
    return pipeline.run(text, Draws(dropout, seed=0, line=1))


def segment_file_with(
    pipeline: Pipeline, source: Source, destination: Destination, dropout: float
) -> None:
    """Segment a file with dropout, on one thread, so that random numbers are drawn in order."""
    rewrite_file(
        source,
        destination,
        lambda block: segment_with(pipeline, block.data, dropout),
        workers=1,
    )


class ScriptSegmenter(Segmenter):
    """A segmenter whose seeded dropout gives the same pieces as subword-nmt's `apply_bpe.py`."""

    def segment_file(self, source: Source, destination: Destination, **options: Any) -> None:
        if options["dropout"] and options["seed"] is not None:
            pipeline = drawing_pipeline(self, random.Random(options["seed"]))
            segment_file_with(pipeline, source, destination, options["dropout"])
        else:
            super().segment_file(source, destination, **options)
