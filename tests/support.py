"""Constants, generators of random input, and small helpers that the tests share."""

import io
import os
import random
import warnings
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest import mock

import click
import naive
from hypothesis import strategies as st
from tiny_sizes import tiny_sizes

from subword_tools import BpeWarning, Codes, engine
from subword_tools.cli.group import load as load_command

ROOT = Path(__file__).parent.parent
# Codes and text that other projects published. They are not ours to ship, so tests may skip.
PUBLIC = Path(os.environ.get("BPE_PUBLIC_FILES", ROOT.parent / "shared" / "public"))
CALLERS = Path(os.environ.get("BPE_CALLERS", ROOT / "no callers"))  # see .ci/install-callers
CODES = "#version: 0.2\nk a\nm i</w>\nka mi</w>\nt o\nr u</w>\nto ru</w>\n"
KAMI = Codes(tuple(line.split()) for line in CODES.splitlines()[1:])
SAMPLES = [str(ROOT / "data" / name) for name in ("sample.en", "sample.pl")]

PLAIN = ["a", "a", "a", "b", "b", "c", "ab", "ż", "山", "😀", "#", "1"]
AWKWARD = [*PLAIN, "\t", "\0", "\xa0", "\u2028", "\x85", "</w>", "</w>", "<", "/w>", "@"]
GAPS = [" ", " ", " ", " ", "\n", "\n", "  ", " \n ", "\r\n", "\r", " \r ", "\n\n"]


def words(letters=AWKWARD):
    """Of every length that the kernels treat differently."""
    short = st.lists(st.sampled_from(letters), min_size=1, max_size=7).map("".join)
    return st.builds(str.__mul__, short, st.sampled_from([1] * 8 + [2, 3, 12]))


@cache
def _lexicon(*letters):
    """The same words for every text and every list of merges in one example."""
    return st.shared(st.lists(words(letters), min_size=1, max_size=12))


@st.composite
def texts(draw, letters=AWKWARD, gaps=GAPS):
    lexicon = draw(_lexicon(*letters))
    body = draw(st.lists(st.sampled_from(lexicon), max_size=20)) + lexicon
    text = "".join(draw(st.sampled_from(gaps)) + word for word in body)
    text += draw(st.sampled_from(["", *gaps]))
    if 8 * text.count("\0") > len(text):  # so many would be refused as UTF-16
        text = text.replace("\0", "\x01")
    return text.lstrip() or text if draw(st.booleans()) else text


@st.composite
def merge_lists(draw, letters=AWKWARD, version="0.2", unique=False):
    """Any merges at all: out of order, repeated, and with several ways to spell a symbol.

    Most join a pair that occurs in the example's `texts` of the same letters.
    """
    spelled = [naive.symbols_of(word, [], version) for word in draw(_lexicon(*letters))]
    inner = list("".join(letters))
    final = ["</w>"] if version == "0.1" else [letter + "</w>" for letter in inner]
    merges = []
    for _ in range(draw(st.integers(1, 30))):
        present = [pair for symbols in spelled for pair in pairwise(symbols)]
        if present and draw(st.sampled_from([True, True, False])):
            pair = draw(st.sampled_from(present))
            rights = final if pair[1] in final else inner
        else:
            rights = draw(st.sampled_from([inner, inner, final]))
            pair = draw(st.sampled_from(inner)), draw(st.sampled_from(rights))
        merges.append(pair)
        if draw(st.sampled_from([True, True, True, False])):  # else later merges may compete
            spelled = [naive.merge(symbols, pair) for symbols in spelled]
        if len(symbol := "".join(pair)) < 100:  # else each merge could double the last
            rights.insert(0, symbol)
    merges = draw(st.permutations(merges)) if draw(st.booleans()) else merges
    return list(dict.fromkeys(merges)) if unique else merges


plain_texts = texts(PLAIN, gaps=[" ", " ", "  ", "\n", " \n ", "\r\n"])
EDGE_BYTES = (
    b"\0\n a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xff"
)
odd_bytes = st.lists(
    st.sampled_from([*(bytes([b]) for b in EDGE_BYTES), b"x" * 31, "ż山😀".encode()])
).map(b"".join)
versions = st.sampled_from(["0.1", "0.2"])
any_codes = versions.flatmap(lambda v: merge_lists(version=v).map(lambda m: Codes(m, version=v)))


def random_text():
    """Return 1,500 lines of words that recur, the same at each call."""
    draw = random.Random(1)
    words = ["".join(draw.choices("kamitoruż,", k=draw.choice([2, 3, 6, 20]))) for _ in range(4000)]
    return "".join(" ".join(draw.choices(words, k=8)) + "\n" for _ in range(1500))


def contents():
    """Return the bytes of every file under the working folder, by path."""
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def saved(name, content):
    """Write text or bytes to a file, exactly as given, and return its name."""
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def warnings_of(call):
    """Return the message of every warning that the call gives, with any repeats."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", BpeWarning)
        call()
    return [str(warning.message) for warning in caught if warning.category is BpeWarning]


def file_of(text):
    return io.BytesIO(text.encode() if isinstance(text, str) else text)


def segment_file(segmenter, source, **options):
    out = io.BytesIO()
    segmenter.segment_file(source, out, **options)
    return out.getvalue().decode()


@contextmanager
def use_engine(name):
    def forget():
        engine.name.cache_clear()
        vars(engine.kernels).clear()

    with mock.patch.dict(os.environ, SUBWORD_TOOLS_ENGINE=name):
        forget()
        try:
            yield
        finally:
            forget()


@contextmanager
def tiny_blocks(size):
    """Makes a short text take the path of a long one: many blocks, on threads."""
    with ExitStack() as stack:
        for name, value in tiny_sizes(size).items():
            stack.enter_context(mock.patch(name, value))
        yield


@contextmanager
def tiny_word_cache(words):
    """Makes every word cache full after so many words."""
    with ExitStack() as stack:
        for module in "segment.pipeline", "segment.python_stages", "files.reading.word_regex":
            stack.enter_context(mock.patch(f"subword_tools.{module}.CACHED_WORDS", words))
        yield


def flags_reached(name, prefix):
    """The flags of the option that a command takes a prefix for; none if it refuses the prefix."""
    command = load_command(name)
    context = click.Context(command, help_option_names=["-h", "--help"])
    # Our parser spells each option out, and then hands the arguments to click's.
    with mock.patch.object(click.Command, "parse_args", return_value=[]) as parse_args:
        try:
            command.parse_args(context, [f"{prefix}=1"])
        except click.UsageError:
            return []
    flag = parse_args.call_args.args[1][0].partition("=")[0]
    return next((param.opts for param in command.get_params(context) if flag in param.opts), [])
