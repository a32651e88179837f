"""The options of the commands that report figures."""

import json

from subword_tools.cli.options.groups import combine
from subword_tools.cli.parser import option

report_options = combine(
    option("--json", "as_json", is_flag=True, help="Write JSON, not a table."),
    option("--plot", metavar="FILE", help="Also draw the curves, as .png or .svg."),
)


def json_line(figures: object) -> str:
    return json.dumps(figures, ensure_ascii=False) + "\n"
