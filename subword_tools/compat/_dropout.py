"""Segments with the draws of subword-nmt, which `engine/python/drawing_merger.py` explains."""

from __future__ import annotations

import random
from typing import Any

from subword_tools import Segmenter
from subword_tools.engine import kernels
from subword_tools.files.driver import Rewritten, rewrite_file
from subword_tools.files.inputs import Source
from subword_tools.files.outputs import Destination
from subword_tools.model.codes import merge_lines_of
from subword_tools.segment.pipeline import Pipeline
from subword_tools.segment.segmenter import settings_of


def drawing_pipeline(segmenter: Segmenter, generator: object) -> Pipeline:
    settings = settings_of(segmenter)
    merges, end_stands_alone = merge_lines_of(settings.codes), settings.codes.version == "0.1"
    return Pipeline(settings, kernels.DrawingMerger(merges, end_stands_alone, generator))


def segment_file_with(
    pipeline: Pipeline, source: Source, destination: Destination, dropout: float
) -> None:
    rewrite_file(
        source, destination, lambda block: Rewritten(pipeline.run(block.data, dropout)), workers=1
    )


class ScriptSegmenter(Segmenter):
    """Obeys a seed as the script `apply_bpe.py` does."""

    def segment_file(self, source: Source, destination: Destination, **options: Any) -> None:
        if options["dropout"] and options["seed"] is not None:
            pipeline = drawing_pipeline(self, random.Random(options["seed"]))
            segment_file_with(pipeline, source, destination, options["dropout"])
        else:
            super().segment_file(source, destination, **options)
