"""The options that name inputs and outputs, for one file or for a batch."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

import subword_tools
from subword_tools.cli.messages import describe, say
from subword_tools.cli.options.groups import combine, gathered
from subword_tools.cli.options.reading import Reading
from subword_tools.cli.overwriting import check_derived_outputs
from subword_tools.cli.parser import option, was_given
from subword_tools.cli.streams import destination
from subword_tools.errors import ArgumentError

if TYPE_CHECKING:
    from subword_tools.corpus.batches import FileResult

Job = Callable[..., object]  # takes a source, a destination and `workers=`


@dataclass
class Files:
    """The values of `file_options`."""

    input: tuple[str, ...]
    output: str
    output_dir: str | None
    skip_existing: bool
    endings: Sequence[str] = ("",)  # what the job adds to the name of its output

    def rewrite(self, make_job: Callable[[], Job], reading: Reading, doing: str) -> None:
        """Making the job may read standard input too, so the inputs claim that first."""
        if self.output_dir:
            if was_given("output"):
                raise click.UsageError("give --output or --output-dir, not both")
            self._rewrite_into(self.output_dir, make_job(), reading, doing)
        elif self.input[1:] or self.skip_existing or reading.scheduler or self.output_dir == "":
            raise click.UsageError(
                "several inputs, --skip-existing and --scheduler need a folder as --output-dir"
            )
        else:
            if all(self.endings):
                check_derived_outputs(self.output + ending for ending in self.endings)
            with reading.inputs(self.input, doing, self.output) as (text,):
                make_job()(text, destination(self.output), workers=reading.num_workers)

    def _rewrite_into(self, folder: str, job: Job, reading: Reading, doing: str) -> None:
        from subword_tools.corpus.batches import with_outputs  # slow to import

        with reading.batch(self.input, doing) as (inputs, file_done):
            tasks = with_outputs(inputs, folder, self.endings)
            check_derived_outputs(output + ending for _, output in tasks for ending in self.endings)

            def report(result: FileResult) -> None:
                file_done()
                if result["error"]:
                    _report_failure(result["input"], result["error"])

            results = subword_tools.run_batch(
                job,
                inputs,
                folder,
                skip_existing=self.skip_existing,
                workers=reading.num_workers,
                scheduler=reading.scheduler,
                on_result=report,
                endings=self.endings,
            )
        if self.skip_existing:
            skipped = sum(result["status"] == "skipped" for result in results)
            say(f"skipped {skipped} of {len(results)} files, whose results exist")
        if failed := sum(result["status"] == "failed" for result in results):
            raise subword_tools.BpeError(
                f"{failed} of {len(results)} files failed; mend them, and run again with "
                "--skip-existing"
            )


def _report_failure(path: str, error: Exception) -> None:
    line = describe(error)
    if line is None or isinstance(error, ArgumentError):  # then every file would fail
        raise error
    say(line if os.path.basename(path) in line else f"{path}: {line}")


input_option = option(
    "-i",
    "--input",
    multiple=True,
    default=("-",),
    metavar="FILE...",
    inherited=True,
    help="Read these files, not standard input.",
)
output_option = option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    inherited=True,
    help="Write this file, not standard output. It appears whole or not at all.",
)
output_dir_option = option(
    "--output-dir", metavar="DIR", help="Write each input's result here, under the same name."
)
file_options = combine(
    input_option,
    output_option,
    output_dir_option,
    option(
        "--skip-existing",
        is_flag=True,
        rare=True,
        help="Resume a batch: leave out the inputs whose result is in --output-dir.",
    ),
    gathered("files", Files),
)
