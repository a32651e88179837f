"""The command `learn-bpe`, which learns codes from text."""

from subword_tools import learn
from subword_tools.cli.options.files import input_option, output_option
from subword_tools.cli.options.inputs_to_count import CountLists, count_files, count_list_options
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.options.what_to_learn import Learning, learning_options
from subword_tools.cli.parser import command
from subword_tools.cli.streams import write_together
from subword_tools.learning.weighing import weigh_counts
from subword_tools.model.counts import Counts
from subword_tools.spelling import Spelling


@command("learn-bpe")
@input_option
@output_option
@learning_options
@count_list_options
@scheduler_option
@reading_options
def learn_bpe(
    input: tuple[str, ...],
    output: str,
    learning: Learning,
    count_lists: CountLists,
    reading: Reading,
) -> None:
    """Learn codes: the merges that build frequent pieces from characters.

    \b
    Example:
      xzcat train.xz | learn-bpe -s 50000 > codes
    """

    def count(spelling: Spelling) -> Counts:
        texts = count_files(input, reading, spelling, count_lists)
        return weigh_counts(texts, learning.temperature, spelling)

    with write_together(output) as (write,), learning.arguments() as arguments:
        write(bytes(learn(count, **arguments)))
