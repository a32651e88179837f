"""Lists the files that a command reads, which none of its outputs may destroy.

The library checks each output as it opens it, but only the command knows all of these files, such
as the one that loaded codes came from.
"""

import sys
from typing import Any

from subword_tools.files.writing.overwriting import Needed

# The options that name files to read. A test checks that none is missing.
READ = {
    "input": "an input",
    "codes": "the codes",
    "continue_from": "the codes",
    "vocabulary": "the vocabulary",
    "ids": "the table of ids",
    "protect": "the list of protected strings",
    "test": "a test set",
    "exclude": "a test set",
    "along": "an input",
    "pieces": "an input",
    "tags": "an input",
    "alignments": "an input",
}


def files_read(values: dict[str, Any]) -> list[Needed]:
    """Return every file that the command reads. `values` holds the value of each of its options.

    An output may replace the codes that it extends, or the only input of a command that rewrites
    text line by line. Those are the commands that have --output-dir.
    """
    replaceable = ["continue_from"]
    if "output_dir" in values and not values["output_dir"] and len(values["input"]) == 1:
        replaceable.append("input")
    needed = []
    for name, role in reversed(READ.items()):  # so a file with two roles is called an input
        value = values.get(name) or ()
        for path in [value] if isinstance(value, str) else value:
            needed.append(Needed(sys.stdin if path == "-" else path, role, name in replaceable))
    return needed
