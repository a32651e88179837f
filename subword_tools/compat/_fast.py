"""The commands of fastBPE's program, with its order of arguments."""

import click

from subword_tools import Segmenter, Vocabulary, count_each, learn, weigh
from subword_tools.cli.streams import destination, source, write_together

_inputs = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")


@click.group(no_args_is_help=False, options_metavar="")
def fast() -> None:
    """fastBPE's commands, run by subword-tools. An INPUT of - is standard input."""


@fast.command()
@click.argument("merges", type=click.IntRange(min=0))
@_inputs
def learnbpe(merges: int, inputs: tuple[str, ...]) -> None:
    """Learn codes, and write each merge with its frequency."""
    lines: list[str] = []

    def note(rank: int, left: str, right: str, frequency: int) -> None:
        lines.append(f"{left} {right} {frequency}\n")

    texts = [source(path) for path in inputs]
    with write_together("-", inputs=texts) as (write,):
        learn(weigh(count_each(texts)), merges, min_frequency=1, on_merge=note)
        write("".join(lines).encode())


@fast.command()
@_inputs
def getvocab(inputs: tuple[str, ...]) -> None:
    """Count words, and list those with equal counts in byte order."""
    texts = [source(path) for path in inputs]
    with write_together("-", inputs=texts) as (write,):
        words = weigh(count_each(texts))
        alphabetical = dict(sorted(words.items()))
        write(bytes(Vocabulary(alphabetical)))


@fast.command()
@click.argument("output")
@click.argument("input")
@click.argument("codes")
@click.argument("vocab", default="")
def applybpe(output: str, input: str, codes: str, vocab: str) -> None:
    """Segment a file."""
    Segmenter(codes, vocabulary=vocab or None).segment_file(source(input), destination(output))


@fast.command("applybpe_stream")
@click.argument("codes")
@click.argument("vocab", default="")
def applybpe_stream(codes: str, vocab: str) -> None:
    """Segment standard input, and answer each line as it comes."""
    segmenter = Segmenter(codes, vocabulary=vocab or None)
    lines = source("-")
    with write_together("-", inputs=[lines, codes, vocab]) as (write,):
        for line in segmenter.segment_lines(lines):
            write(line.removesuffix("\n").strip(" ").encode() + b"\n")
