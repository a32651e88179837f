"""Build the benchmark corpora from text that Debian 12 ships.

raw.txt       running text in 26 languages
mixed.txt     the same, with punctuation split off as NMT recipes do
cjk.txt       Japanese and Chinese as written, so a "word" is often a whole sentence
polish.dict   2,974,556 real Polish word forms with seeded Zipf counts, `word count` a line

Needs dpkg, and apt-get after `apt-get update`. Files that exist are kept.
"""

import gzip
import html
import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+|[^\s\p{C}]")
CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
BLOCK_TAG = regex.compile(r"</?(?:p|div|li|td|h\d|pre|br)\b[^>]*>")
OTHER_TAG = regex.compile(r"<[^>]*>")
POLISH_TYPES = 2_974_556


def unpack(package: str, cache: Path) -> Path:
    root = cache / package
    if not root.exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=cache, check=True)
        subprocess.run(["dpkg", "-x", next(cache.glob(f"{package}_*.deb")), root], check=True)
    return root


def lines_of(package: str, pattern: str, cache: Path) -> Iterator[str]:
    for path in sorted(unpack(package, cache).rglob(pattern)):
        data = path.read_bytes()
        if path.suffix in (".gz", ".dz"):
            data = gzip.decompress(data)
        text = data.decode("utf-8", "ignore")
        if path.suffix == ".html":
            text = BLOCK_TAG.sub("\n", " ".join(text.split()))
            text = html.unescape(OTHER_TAG.sub("", text))
        yield from text.splitlines()


def raw(cache: Path) -> Iterator[str]:
    for package, pattern in [
        ("dict-gcide", "*.dict.dz"),
        ("dict-freedict-deu-eng", "*.dict.dz"),
        ("debian-handbook", "*.html"),
        ("libreoffice-help-de", "*.html"),
        ("libreoffice-help-pl", "*.html"),
        ("libreoffice-help-ru", "*.html"),
    ]:
        for line in lines_of(package, pattern, cache):
            if not CJK.search(line) and TOKEN.search(line):
                yield line.strip()


def mixed(cache: Path) -> Iterator[str]:
    return (" ".join(TOKEN.findall(line)) for line in raw(cache))


def cjk(cache: Path) -> Iterator[str]:
    for package, pattern in [
        ("libreoffice-help-ja", "*.html"),
        ("libreoffice-help-zh-cn", "*.html"),
        ("debian-handbook", "*.html"),
    ]:
        for line in lines_of(package, pattern, cache):
            if CJK.search(line):
                yield " ".join(line.split())


def polish(cache: Path) -> Iterator[str]:
    forms = (unpack("wpolish", cache) / "usr/share/dict/polish").read_text("utf-8").split()
    rng = random.Random(0)
    sample = rng.sample(forms, POLISH_TYPES)
    sample.sort(key=lambda form: len(form) + rng.gauss(0, 3))  # short forms are more frequent
    for rank, form in enumerate(sample, 1):
        yield f"{form} {max(1, int(3e7 / rank**1.15))}"


def write(path: Path, lines: Iterable[str]) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(f"{line}\n" for line in lines)
    partial.rename(path)


def build(target: Path) -> None:
    cache = target / "packages"
    cache.mkdir(parents=True, exist_ok=True)
    for name, lines in [
        ("raw.txt", raw),
        ("mixed.txt", mixed),
        ("cjk.txt", cjk),
        ("polish.dict", polish),
    ]:
        if not (target / name).exists():
            write(target / name, lines(cache))


def build_tiny(target: Path) -> None:
    """Stand-ins from the project's samples, to check that the benchmark runs."""
    data = Path(__file__).parent.parent / "data"
    lines = [
        x
        for name in ("en", "pl")
        for x in (data / f"sample.{name}").read_text("utf-8").splitlines()
    ]
    write(target / "raw.txt", (data / "raw.en").read_text("utf-8").splitlines() * 30)
    write(target / "mixed.txt", lines * 10)
    write(target / "cjk.txt", (line.replace(" ", "") for line in lines))
    write(target / "polish.dict", (f"{word} 2" for word in " ".join(lines).split()))
