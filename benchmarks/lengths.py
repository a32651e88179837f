"""Reports how many ids each tool needs for held-out text: `python -m benchmarks.lengths FOLDER`.

Every tool learns one vocabulary from all the languages together. lengths_tools.py has their
settings, and docs/performance.md explains the tables.
"""

import json
import os
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click

from benchmarks import corpora, lengths_tools
from benchmarks.install import install
from benchmarks.lengths_tools import TOOLS

SIZES = (8000, 32000)
TINY_SIZES = (800,)
CAPITALS = "English in capitals"  # shows what folding case is for, and is no part of the median

Result = dict[str, Any]  # see lengths_tools.measure


def write_texts(path: Path, texts: dict[str, corpora.Split]) -> str:
    """Write the file that each tool reads, and return a sentence that says what it holds."""
    training = [line for text in texts.values() for line in text.training]
    held_out = {language: text.held_out for language, text in texts.items()}
    held_out_lines = sum(map(len, held_out.values()))
    held_out[CAPITALS] = [line.upper() for line in held_out["English"]]
    path.write_text(json.dumps([training, held_out]), "utf-8")
    megabytes = len("\n".join(training).encode()) / 1e6
    return f"Trained on {megabytes:.1f} MB, with {held_out_lines:,} lines held out."


def run_tool(tool: str, size: int, texts: Path, peers: dict[str, Path]) -> Result | None:
    """Train and measure a tool in a process of its own. Fail if ours loses a line."""
    environment = dict(os.environ)
    peer = TOOLS[tool].needs
    if peer:
        environment["PYTHONPATH"] = str(peers[peer])
    command = [sys.executable, lengths_tools.__file__, tool, str(size), str(texts)]
    process = subprocess.run(command, env=environment, stdout=subprocess.PIPE)
    if process.returncode:
        raise click.ClickException(f"{tool} failed at {size} ids")
    result: Result | None = json.loads(process.stdout)
    if result and not peer and result["changed_lines"]:
        raise click.ClickException(f"{tool}: {result['changed_lines']} lines did not come back")
    return result


def table(size: int, results: dict[str, Result]) -> str:
    """Return a Markdown table of the first tool's ids, and the percentage more for each other."""
    baseline, *others = results.values()
    languages = [name for name in baseline["lengths"] if name != CAPITALS]

    def percent_more(result: Result, name: str) -> float:
        return float(100 * result["lengths"][name] / baseline["lengths"][name] - 100)

    def row_of(name: str) -> list[str]:
        percentages = [f"{percent_more(result, name):+.1f}%" for result in others]
        return [name, f"{baseline['lengths'][name]:,}", *percentages]

    def median(result: Result) -> str:
        return f"**{statistics.median(percent_more(result, name) for name in languages):+.1f}%**"

    rows = [[f"{size:,} ids", *results], ["---"] + ["---:"] * len(results)]
    rows += map(row_of, languages)
    rows.append(["**median**", "", *map(median, others)])
    rows.append(row_of(CAPITALS))
    for title, key, style in [
        ("ids in the table", "size", ","),
        ("unused ids", "unused", ".1%"),
        ("lines that changed", "changed_lines", ","),
    ]:
        rows.append([title, *(format(result[key], style) for result in results.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def installed_peers(folder: Path) -> dict[str, Path]:
    """Install the peers that the tools need, and return the folder of each that installs."""
    needed = {tool.needs for tool in TOOLS.values() if tool.needs}
    folders = {peer: install(peer, folder) for peer in sorted(needed)}
    return {peer: path for peer, path in folders.items() if path}


def report(folder: Path, tiny: bool = False) -> None:
    """Print a table for each size, and keep them in lengths.md. A tiny report has no peers."""
    cache = folder / "packages"
    cache.mkdir(parents=True, exist_ok=True)
    texts = folder / "lengths.json"
    parts = [write_texts(texts, corpora.tiny_languages() if tiny else corpora.languages(cache))]
    peers = {} if tiny else installed_peers(folder)
    tools = [name for name, tool in TOOLS.items() if not tool.needs or tool.needs in peers]
    run = partial(run_tool, texts=texts, peers=peers)
    sizes = TINY_SIZES if tiny else SIZES
    with ThreadPoolExecutor(2) as pool:
        runs = {size: pool.map(run, tools, [size] * len(tools)) for size in sizes}
        for size, results in runs.items():
            fitting = {tool: result for tool, result in zip(tools, results, strict=True) if result}
            parts.append(table(size, fitting))
    text = "\n\n".join(parts)
    click.echo(text)
    (folder / "lengths.md").write_text(f"{text}\n", "utf-8")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
def main(folder: Path) -> None:
    """Compare lengths in ids with our peers'. FOLDER keeps the text, the peers and the results."""
    report(folder)


if __name__ == "__main__":
    main()
