"""Build the benchmark corpora from text that Debian 12 ships.

raw.txt       running text in 26 languages
mixed.txt     the same, with punctuation split off as NMT recipes do
cjk.txt       Japanese and Chinese as written, so a "word" is often a whole sentence
polish.dict   a count list of 2,974,556 real Polish word forms, with made-up Zipf counts

The report of lengths takes its text from `languages`.

It needs dpkg and apt-get, so run `apt-get update` first. A corpus that exists is not built again.
"""

import gzip
import html
import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import regex

TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+|[^\s\p{C}]")
CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
BLOCK_TAG = regex.compile(r"</?(?:p|div|li|td|h\d|pre|br)\b[^>]*>")
OTHER_TAG = regex.compile(r"<[^>]*>")
SAMPLES = Path(__file__).parent.parent / "data"
POLISH_TYPES = 2_974_556
ENGLISH_ARTICLE = regex.compile(r"\b[Tt]he\b")
# The folders of the Debian handbook's translations. English is first, so that its lines are known.
HANDBOOK_LANGUAGES = {
    "English": "en-US",
    "Arabic": "ar-MA",
    "Chinese": "zh-CN",
    "French": "fr-FR",
    "German": "de-DE",
    "Indonesian": "id-ID",
    "Japanese": "ja-JP",
    "Persian": "fa-IR",
    "Russian": "ru-RU",
    "Spanish": "es-ES",
    "Vietnamese": "vi-VN",
}


class Split(NamedTuple):
    """The lines of one language, divided into those to learn from and those to measure."""

    training: list[str]
    held_out: list[str]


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
        yield from lines_in(path)


def lines_in(path: Path) -> list[str]:
    """Return the lines of a file, which may be compressed, without HTML tags."""
    data = path.read_bytes()
    if path.suffix in (".gz", ".dz"):
        data = gzip.decompress(data)
    text = data.decode("utf-8", "ignore")
    if path.suffix == ".html":
        text = BLOCK_TAG.sub("\n", " ".join(text.split()))
        text = html.unescape(OTHER_TAG.sub("", text))
    return text.splitlines()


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


def languages(cache: Path) -> dict[str, Split]:
    """Return the Debian handbook in each language, with the same pages held out: every fifth.

    No line occurs twice, which also drops most of what a translation left in English. The rest
    comes from older editions, and is recognised by the word "the".
    """
    handbook = unpack("debian-handbook", cache) / "usr/share/doc/debian-handbook/html"
    pages = sorted(path.name for path in (handbook / "en-US").glob("*.html"))
    seen = {""}
    texts = {}
    for language, folder in HANDBOOK_LANGUAGES.items():
        text = texts[language] = Split([], [])
        for number, page in enumerate(pages):
            part = text.held_out if number % 5 == 0 else text.training
            for spaced_line in lines_in(handbook / folder / page):
                line = " ".join(spaced_line.split())
                is_untranslated = language != "English" and ENGLISH_ARTICLE.search(line)
                if line not in seen and not is_untranslated:
                    seen.add(line)
                    part.append(line)
    return texts


def tiny_languages() -> dict[str, Split]:
    """Return the project's samples with their first lines held out, for a tiny report."""
    texts = {}
    for language, name in [("English", "sample.en"), ("Polish", "sample.pl")]:
        lines = (SAMPLES / name).read_text("utf-8").splitlines()
        texts[language] = Split(training=lines[5:], held_out=lines[:5])
    return texts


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
    lines = []
    for name in ("sample.en", "sample.pl"):
        lines += (SAMPLES / name).read_text("utf-8").splitlines()
    write(target / "raw.txt", (SAMPLES / "raw.en").read_text("utf-8").splitlines() * 30)
    write(target / "mixed.txt", lines * 10)
    write(target / "cjk.txt", (line.replace(" ", "") for line in lines))
    write(target / "polish.dict", (f"{word} 2" for word in " ".join(lines).split()))
