"""The commands `encode` and `decode`, which turn text into ids and back."""

from functools import partial
from typing import Any

import click

from subword_tools import Encoder, Segmenter
from subword_tools.cli.options.model_files import (
    dropout_options,
    given_separator,
    ids_options,
    load_segmenter,
    model_to_restore_with,
    refuse_idle_seed,
    segmenting_options,
    separator_option,
)
from subword_tools.cli.options.rewriting import Files, rewriting_options
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import optional_source
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.ids.encoded_files import FORMATS


@command
@rewriting_options
@ids_options()
@option("--bos", is_flag=True, help="Put the start token before each line.")
@option("--eos", is_flag=True, help="Put the end token after each line.")
@option(
    "--format",
    type=click.Choice(FORMATS),
    default="text",
    help="With -o NAME, npy writes NAME.ids.npy and NAME.offsets.npy; fairseq, NAME.bin and .idx.",
)
@segmenting_options(required=True)
@option("--byte-fallback", is_flag=True, help="Split a piece that has no id, down to bytes.")
@dropout_options
def encode(
    files: Files,
    ids: str | None,
    toolkit: str | None,
    bos: bool,
    eos: bool,
    format: str,
    byte_fallback: bool,
    dropout: float,
    seed: int | None,
    **segmenting: Any,
) -> None:
    """Split text into pieces, and write each piece's id.

    \b
    Example:
      subword-tools encode -c model.json --eos < in.txt > in.ids
    """
    refuse_idle_seed()
    segmenter = load_segmenter(**segmenting)
    encoder = Encoder(segmenter, optional_source(ids), toolkit=toolkit, byte_fallback=byte_fallback)
    job = partial(encoder.encode_file, format=format, bos=bos, eos=eos, dropout=dropout, seed=seed)
    files.rewrite(job, "encoding", DATA_SETS[format].endings if format in DATA_SETS else [""])


@command
@rewriting_options
@ids_options()
@option("-c", "--codes", metavar="FILE", help="The tokenizer file, or the codes.")
@option("--raw", is_flag=True, help="Restore raw text. This needs no codes.")
@separator_option("-s")
@option("--byte-fallback", is_flag=True, help="Turn pieces such as <0xE5> back into characters.")
@option(
    "--format",
    type=click.Choice(FORMATS),
    default="text",
    help="With -i NAME, npy reads NAME.ids.npy and NAME.offsets.npy; fairseq, NAME.bin and .idx.",
)
def decode(
    files: Files,
    ids: str | None,
    toolkit: str | None,
    codes: str | None,
    raw: bool,
    separator: str,
    byte_fallback: bool,
    format: str,
) -> None:
    """Turn lines of ids back into text.

    \b
    Example:
      subword-tools decode -c model.json < out.ids > out.txt
    """
    model = model_to_restore_with(codes)
    segmenter = Segmenter(model, separator=given_separator(separator), raw=raw)
    encoder = Encoder(segmenter, optional_source(ids), toolkit=toolkit, byte_fallback=byte_fallback)
    files.rewrite(partial(encoder.decode_file, format=format), "decoding")
