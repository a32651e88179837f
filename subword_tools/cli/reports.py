"""Writes out the results of `stats`, `sweep`, `explain` and `trace`, as tables or as JSON."""

import json
import math
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from subword_tools.analysis.statistics import share
from subword_tools.analysis.sweeping import ENOUGH, MOST_RARE, Sweep
from subword_tools.analysis.tracing import Step
from subword_tools.cli.tables import printable, ruler, table

if TYPE_CHECKING:  # it imports the Python engine, which is slow
    from subword_tools.analysis.explaining import Explanation

Figures = Mapping[str, Any]  # what `statistics` or `sweep` returns, or a part of it


def json_line(figures: Figures) -> str:
    """Return the figures as the one line that --json writes."""
    return json.dumps(_for_json(figures), ensure_ascii=False) + "\n"


def _for_json(figures: Figures) -> Figures:
    """Return the figures without the curve and the unknown words, which have their own files."""
    shown: dict[str, Any] = {}
    for key, value in figures.items():
        if key in ("test", "pieces"):
            shown[key] = _for_json(value)
        elif key == "files":
            shown[key] = [_for_json(file) for file in value]
        elif key not in ("curve", "oov"):
            shown[key] = value
    return shown


def statistics_tables(words: Figures) -> str:
    """Return the figures of `stats` as tables for a person to read."""
    if "files" in words:
        return _report_per_file(words["files"])
    by_unit = {"words": words}
    if "pieces" in words:
        by_unit["pieces"] = words["pieces"]
    return _totals(["", *by_unit], list(by_unit.values())) + _most_frequent(by_unit)


def _report_per_file(files: list[Figures]) -> str:
    """Return a table of words and, with codes, one of pieces. Each has a column for each file."""
    names = [file["name"] for file in files]
    report = _totals(["words", *names], files)
    if "pieces" in files[0]:
        pieces = [file["pieces"] for file in files]
        report += "\n" + _totals(["pieces", *names], pieces)
    return report


def _totals(heading: list[str], columns: list[Figures]) -> str:
    """Return a table with a row for each figure that any of the columns has."""
    rows = [heading]

    def add_row(label: str, needs: str, cell: Callable[[Figures], str]) -> None:
        """Add a row, with a cell in each column that has the key `needs`, unless none has."""
        if any(needs in column for column in columns):
            cells = [cell(column) if needs in column else "" for column in columns]
            rows.append([label, *cells])

    add_row("total", "tokens", lambda f: f"{f['tokens']:,}")
    add_row("longer than the shortest", "length_ratio", lambda f: f"{f['length_ratio'] - 1:.1%}")
    add_row("distinct", "types", lambda f: f"{f['types']:,}")
    add_row("seen once", "hapaxes", lambda f: _with_share(f, "hapaxes", "types"))
    for top in columns[0]["coverage"]:
        shares = [f"{column['coverage'][top]:.1%}" for column in columns]
        rows.append([f"text covered by the top {top:,}", *shares])
    add_row("pieces per word", "pieces_per_word", lambda f: f"{f['pieces_per_word']:.2f}")
    add_row("held out, total", "test", lambda f: f"{f['test']['tokens']:,}")
    add_row("  out of vocabulary", "test", lambda f: _with_share(f["test"], "oov_tokens", "tokens"))
    add_row("held out, distinct", "test", lambda f: f"{f['test']['types']:,}")
    add_row("  out of vocabulary", "test", lambda f: _with_share(f["test"], "oov_types", "types"))
    return table(rows, "<" + ">" * len(columns))


def _with_share(figures: Figures, part: str, whole: str) -> str:
    """Return the figure named `part` with its share of the one named `whole`: "1,200 (4.0%)"."""
    return f"{figures[part]:,} ({share(figures[part], figures[whole]):.1%})"


def _most_frequent(by_unit: Mapping[str, Figures]) -> str:
    """Return a table of the most frequent words, with the most frequent pieces beside them."""
    rankings = [figures["most_frequent"] for figures in by_unit.values()]
    if not any(rankings):
        return ""
    heading = ["rank"]
    for unit in by_unit:
        heading += [unit, "count"]
    rows = [heading]
    for rank, entries in enumerate(zip_longest(*rankings, fillvalue=("", 0)), start=1):
        row = [str(rank)]
        for text, count in entries:
            row += [text, f"{count:,}" if text else ""]
        rows.append(row)
    return "\n" + table(rows, ">" + "<>" * len(rankings))


def sweep_table(result: Sweep) -> str:
    """Return a table with a row for each number of merges, and under it a suggestion."""
    heading = ["merges", "distinct pieces", "pieces", "per word", f"seen < {ENOUGH} times"]
    if result["merged_only"]:
        heading.append("of merged pieces")
    rows = [heading]
    for size in result["sizes"]:
        row = [
            f"{size['merges']:,}",
            f"{size['types']:,}",
            f"{size['tokens']:,}",
            f"{size['pieces_per_word']:.2f}",
            f"{size['rare_share']:.1%}",
        ]
        if result["merged_only"]:
            rare_share = size["merged_rare_share"]
            row.append("" if rare_share is None else f"{rare_share:.1%}")
        rows.append(row)
    return table(rows, ">" * len(heading)) + f"\n{_advice(result)}\n"


def _advice(result: Sweep) -> str:
    """Return the sentences that suggest a number of merges, or say why none is suggested."""
    rule = f"{1 - MOST_RARE:.0%} of distinct pieces occur {ENOUGH} times or more"
    suggested = result["suggested"]
    if suggested is None:
        return (
            f"At none of these sizes do {rule}, even among merged pieces alone.\n"
            "Try smaller sizes with --merges, or more text."
        )
    largest = result["sizes"][-1]["merges"]
    more = " More merges may pass too." if suggested == largest else ""
    if result["merged_only"]:
        pieces = next(size["types"] for size in result["sizes"] if size["merges"] == suggested)
        return (
            f"Rare characters break the rule that {rule}, so it is applied to merged pieces "
            "alone.\n"
            f"Suggested: {suggested} merges, which give {pieces:,} distinct pieces in all.{more}\n"
            f"For learn-tokenizer, that is a --size of about {_size_for(pieces)}."
        )
    return f"Suggested: {suggested} merges, the largest of these sizes at which {rule}.{more}"


def _size_for(pieces: int) -> int:
    """Return a round number of ids that holds so many pieces, with byte pieces and tags."""
    return math.ceil((pieces + 300) / 1000) * 1000


def explanation_table(word: "Explanation") -> str:
    """Return a word, and under it a table with a row for each step from characters to pieces."""
    rows = []
    for token in word["tokens"]:
        rows.append(("  start", "", " ".join(token["start"])))
        for rank, pair, symbols in token["rounds"]:
            rows.append((f"  rank {rank}", " ".join(pair), " ".join(symbols)))
    for piece, parts in word["unknown"]:
        rows.append(("  unknown", piece, parts))
    rows.append(("  pieces", "", word["pieces"]))
    return printable(word["word"]) + "\n" + table(rows, "<<<")


def trace_step(number: int, step: Step) -> str:
    """Return the lines that show one step of `trace`.

    They are its merge, if it has one, the numbered list of tokens, and the text cut into them.
    """
    lexicon = [printable(token) for token in step["lexicon"]]
    merge_line = ""
    if step["merge"]:
        left, right, frequency = step["merge"]
        first, second, new = (f"[{i}:{lexicon[i]}]" for i in (left, right, len(lexicon) - 1))
        merge_line = f"\nMERGE # {number} : {first} | {second} -{frequency}x-> {new}\n"
    corpus = [lexicon[index] for index in step["corpus"]]
    heading = f"LEXICON [{len(lexicon)}] : ["
    indices = ruler(lexicon, indent=len(heading), gap=len(", "))
    lexicon_line = heading + ", ".join(lexicon) + "]"
    corpus_line = f"CORPUS [{len(corpus)}] : " + "|".join(corpus)
    return f"{merge_line}{indices}\n{lexicon_line}\n{corpus_line}\n"
