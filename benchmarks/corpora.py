"""Build the benchmark corpora from text that Debian 12 ships.

raw.txt       running text in 26 languages
mixed.txt     the same, with punctuation split off as NMT recipes do
cjk.txt       Japanese and Chinese as written, so a "word" is often a whole sentence
polish.dict   a count list of 2,974,556 real Polish word forms, with made-up Zipf counts

It needs dpkg and apt-get, so run `apt-get update` first. A corpus that exists is not built again.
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
    """Download and unpack a Debian package, unless it is cached, and return its folder."""
    root = cache / package
    if not root.exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=cache, check=True)
        archive = next(cache.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg", "-x", archive, root], check=True)
    return root


def lines_of(package: str, pattern: str, cache: Path) -> Iterator[str]:
    """Yield the lines of the package's files that match the pattern, without HTML tags."""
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
    """Yield the lines of raw.txt, which leaves out any line in Chinese or Japanese."""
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
    """Yield the lines of raw.txt with their punctuation split off."""
    return (" ".join(TOKEN.findall(line)) for line in raw(cache))


def cjk(cache: Path) -> Iterator[str]:
    """Yield the lines that have Chinese or Japanese characters."""
    for package, pattern in [
        ("libreoffice-help-ja", "*.html"),
        ("libreoffice-help-zh-cn", "*.html"),
        ("debian-handbook", "*.html"),
    ]:
        for line in lines_of(package, pattern, cache):
            if CJK.search(line):
                yield " ".join(line.split())


def polish(cache: Path) -> Iterator[str]:
    """Yield the `word count` lines of polish.dict, most frequent first."""
    forms = (unpack("wpolish", cache) / "usr/share/dict/polish").read_text("utf-8").split()
    rng = random.Random(0)
    sample = rng.sample(forms, POLISH_TYPES)
    sample.sort(key=lambda form: len(form) + rng.gauss(0, 3))  # short forms are more frequent
    for rank, form in enumerate(sample, 1):
        zipf_count = max(1, int(3e7 / rank**1.15))
        yield f"{form} {zipf_count}"


def write(path: Path, lines: Iterable[str]) -> None:
    """Write the file under a temporary name first, so that an interrupted one is never kept."""
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(f"{line}\n" for line in lines)
    partial.rename(path)


def build(target: Path) -> None:
    """Build each corpus that the folder does not have yet."""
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
    """Build tiny corpora from the project's samples, only to check that the benchmark runs."""
    data = Path(__file__).parent.parent / "data"
    lines = []
    for name in ("sample.en", "sample.pl"):
        lines += (data / name).read_text("utf-8").splitlines()
    write(target / "raw.txt", (data / "raw.en").read_text("utf-8").splitlines() * 30)
    write(target / "mixed.txt", lines * 10)
    write(target / "cjk.txt", (line.replace(" ", "") for line in lines))
    write(target / "polish.dict", (f"{word} 2" for word in " ".join(lines).split()))
