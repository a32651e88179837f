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
from subword_tools.cli.parser import option, was_given
from subword_tools.cli.streams import destination
from subword_tools.errors import ArgumentError
from subword_tools.files.driver import Job

if TYPE_CHECKING:
    from subword_tools.corpus.batches import FileResult


@dataclass
class Files:
    """The values of `file_options`."""

    input: tuple[str, ...]
    output: str
    output_dir: str | None
    skip_existing: bool
    endings: Sequence[str] = ("",)  # what the job adds to the name of its output

    def rewrite(self, make_job: Callable[[], Job], reading: Reading, doing: str) -> None:
        """Run a job on the input, or on each input of a batch.

        The job is made here, because loading its codes may read standard input, and the inputs
        must claim that first. `doing` labels the progress bar.
        """
        if self.output_dir:
            if was_given("output"):
                raise click.UsageError("give --output or --output-dir, not both")
            self._rewrite_into(self.output_dir, make_job(), reading, doing)
        elif self._needs_folder(reading):
            raise click.UsageError(
                "several inputs, --skip-existing and --scheduler need a folder as --output-dir"
            )
        else:
            with reading.inputs(self.input, doing, self.output) as (text,):
                make_job()(text, destination(self.output), workers=reading.num_workers)

    def _needs_folder(self, reading: Reading) -> bool:
        """Return True if the options ask for a batch. An empty --output-dir does so too."""
        has_batch_option = self.skip_existing or bool(reading.scheduler) or self.output_dir == ""
        return has_batch_option or len(self.input) > 1

    def _rewrite_into(self, folder: str, job: Job, reading: Reading, doing: str) -> None:
        """Run a batch, report each file that fails, and raise an error at the end if any did."""
        with reading.batch(self.input, doing) as (inputs, file_done):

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
        statuses = [result["status"] for result in results]
        if self.skip_existing:
            say(
                f"skipped {statuses.count('skipped')} of {len(results)} files, which are up to date"
            )
        if failed := statuses.count("failed"):
            raise subword_tools.BpeError(
                f"{failed} of {len(results)} files failed; mend them, and run again with "
                "--skip-existing"
            )


def _report_failure(path: str, error: Exception) -> None:
    """Print one line for a file that failed, or raise an error that is not that file's fault."""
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
        help="Resume a batch: keep each result that the same input and settings made.",
    ),
    gathered("files", Files),
)
