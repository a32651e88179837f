"""The options of commands that rewrite text line by line, from one file or from many."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

import subword_tools
from subword_tools.cli.messages import describe, say
from subword_tools.cli.options.texts import (
    Reading,
    input_option,
    output_option,
    reading_options,
    scheduler_option,
)
from subword_tools.cli.parser import combine, gathered, option, was_given
from subword_tools.cli.streams import destination, source
from subword_tools.errors import ArgumentError
from subword_tools.files.driver import Job


@dataclass
class Files:
    """The files that a command rewrites, and where the results go: one output, or a folder."""

    input: tuple[str, ...]
    output: str
    output_dir: str | None
    skip_existing: bool
    reading: Reading

    def __post_init__(self) -> None:
        is_batch = len(self.input) > 1 or self.skip_existing or bool(self.reading.scheduler)
        check_output_dir(
            self.output_dir, is_batch, "several inputs, --skip-existing and --scheduler"
        )
        # Take standard input now, so that `-c -` is refused before the text is read as codes.
        self.sources = [source(path) for path in self.input]

    def rewrite(self, job: Job, doing: str, endings: Sequence[str] = ("",)) -> None:
        """Call `job(input, output)` for each input, under a progress bar whose label is `doing`.

        `endings` are what the job adds to the name of its output, such as `.bin` and `.idx`.
        """
        if self.output_dir:
            self._rewrite_into(self.output_dir, job, doing, endings)
        else:
            with self.reading.inputs(self.sources, doing, self.output) as (text,):
                job(text, destination(self.output), workers=self.reading.num_workers)

    def _rewrite_into(self, folder: str, job: Job, doing: str, endings: Sequence[str]) -> None:
        """Rewrite each input into the folder. Report each that fails, and then raise an error."""
        with self.reading.batch(self.sources, doing) as (inputs, file_done):

            def report(result: Mapping[str, Any]) -> None:
                file_done()
                if result["error"]:
                    _report_failure(result["input"], result["error"])

            results = subword_tools.run_batch(
                job,
                inputs,
                folder,
                skip_existing=self.skip_existing,
                workers=self.reading.num_workers,
                scheduler=self.reading.scheduler,
                on_result=report,
                endings=endings,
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


def check_output_dir(output_dir: str | None, is_needed: bool, needed_by: str) -> None:
    """Refuse --output-dir beside --output, and refuse to go without it if it `is_needed`."""
    if output_dir and was_given("output"):
        raise click.UsageError("give --output or --output-dir, not both")
    if output_dir == "" or (is_needed and output_dir is None):
        raise click.UsageError(f"{needed_by} need a folder as --output-dir")


output_dir_option = option(
    "--output-dir", metavar="DIR", help="Write each input's result here, under the same name."
)
rewriting_options = combine(
    input_option,
    output_option,
    output_dir_option,
    option(
        "--skip-existing",
        is_flag=True,
        rare=True,
        help="Resume a batch: keep each result that the same input and settings made.",
    ),
    scheduler_option,
    reading_options,
    gathered("files", Files),
)
