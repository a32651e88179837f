"""The command `get-vocab`, which writes a count list of words."""

from subword_tools.cli.options.files import input_option, output_option
from subword_tools.cli.options.inputs_to_count import count_together
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command
from subword_tools.cli.streams import write_together
from subword_tools.model.vocabulary import vocabulary_with
from subword_tools.spelling import PLAIN


@command("get-vocab")
@input_option
@output_option
@scheduler_option
@reading_options
def get_vocab(input: tuple[str, ...], output: str, reading: Reading) -> None:
    """Count words, and list them with the most frequent first.

    \b
    Example:
      apply-bpe -c codes < train.txt | get-vocab > vocab
    """
    with write_together(output) as (write,):
        words = count_together(input, reading, PLAIN)
        write(bytes(vocabulary_with(words)))
