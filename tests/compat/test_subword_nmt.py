"""Each name of subword_tools.compat against the same name of subword-nmt 0.3.8."""

import inspect
import io
import pickle
import random
from importlib import import_module
from pathlib import Path

import naive
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import CODES, PLAIN, ROOT, merge_lists, texts, words

SIDES = ["subword_tools.compat", "subword_nmt"]
MODULES = ["apply_bpe", "learn_bpe", "get_vocab", "learn_joint_bpe_and_vocab"]
GLOSSARIES = st.sampled_from(["a+", "ab", r"\d", "[bc]山"])
DROPOUT = st.sampled_from([0, 0, 0.1, 0.5, 1])
plain_texts = texts(PLAIN, gaps=[" ", " ", "  ", "\n", " \n ", "\r\n"])


def both(module, use):
    ours, theirs = (use(import_module(f"{side}.{module}")) for side in SIDES)
    assert ours == theirs


def written(call):
    out = io.StringIO()
    call(out)
    return out.getvalue()


def seeded(call):
    """Its result, and the next draw, which shows that it drew as many numbers."""
    state = random.getstate()
    random.seed(7)
    try:
        return call(), random.random()
    finally:
        random.setstate(state)


@st.composite
def makers(draw):
    """A function that builds a BPE object from either module."""
    version = draw(st.sampled_from(["0.1", "0.2", "0.2"]))
    merges = draw(merge_lists(PLAIN, version))
    # With no header, such a file is refused as a vocabulary.
    assume(version == "0.2" or not all(right.isdigit() for _, right in merges))
    codes = "#version: 0.2\n" * (version == "0.2") + "".join(f"{a} {b}\n" for a, b in merges)
    separator = draw(st.sampled_from(["@@", "", "￭"]))
    pieces = [(a + b).replace("</w>", "") + end for a, b in merges for end in ("", separator)]
    vocab = draw(st.none() | st.sets(st.sampled_from(pieces))) if version == "0.2" else None
    limit, glossaries = draw(st.sampled_from([-1, -1, 3])), draw(st.lists(GLOSSARIES, max_size=2))
    return lambda module: module.BPE(io.StringIO(codes), limit, separator, vocab, glossaries)


@pytest.mark.parametrize("module", [*MODULES, "subword_nmt"])
def test_signatures(module):
    def signatures(found):
        names = import_module(f"{SIDES[0]}.{module}").__all__
        calls = [getattr(found, name) for name in names if name != "main"]
        if "BPE" in names:
            methods = "process_line", "process_lines", "segment", "segment_tokens"
            calls += [getattr(found.BPE, name) for name in methods]
        parameters = (inspect.signature(call).parameters.values() for call in calls)
        return [[(p.name, p.default) for p in each] for each in parameters]

    both(module, signatures)


@given(makers(), texts(PLAIN), DROPOUT, st.sampled_from(["process_line", "segment"]))
def test_lines(make, text, dropout, method):
    def use(module):
        bpe = make(module)
        call = getattr(bpe, method)
        # Theirs loses a CR or LF that follows a glossary's match.
        lines = text.splitlines(keepends=True) if bpe.glossaries else [text, *text.split("\n")]
        return seeded(lambda: [call(line, dropout) for line in lines])

    both("apply_bpe", use)


@given(makers(), st.lists(words([*PLAIN, " ", "\t", "\xa0", ""]), max_size=5), DROPOUT)
def test_tokens_of_any_characters(make, tokens, dropout):
    def use(module):
        bpe = make(module)
        # Theirs loses a space that follows a glossary's match.
        given = [token.replace(" ", "") for token in tokens] if bpe.glossaries else tokens
        return seeded(lambda: bpe.segment_tokens(given, dropout))

    both("apply_bpe", use)


@given(makers(), texts(PLAIN, gaps=[" ", "  ", "\n", " \n "]), DROPOUT)
def test_process_lines(folder, make, text, dropout):
    Path("text").write_bytes(text.encode())

    def use(module):
        return seeded(lambda: written(lambda out: make(module).process_lines("text", out, dropout)))

    both("apply_bpe", use)


@given(makers())
def test_attributes(make):
    names = "vocab", "version", "separator", "glossaries", "bpe_codes", "bpe_codes_reverse"
    both("apply_bpe", lambda module: [getattr(make(module), name) for name in names])


def test_assignments_take_effect_even_after_a_call():
    bpe = import_module("subword_tools.compat.apply_bpe").BPE(io.StringIO(CODES))
    assert bpe.segment("kami") == "kami"
    for name, value, result in [
        ("vocab", {"ka@@", "mi", "<a b>"}, "ka@@ mi"),
        ("version", (0, 1), "ka@@ m@@ i"),
        ("vocab", None, "ka@@ m@@ i"),
        ("separator", "+", "ka+ m+ i"),
        ("bpe_codes", {("a", "m"): 0}, "k+ am+ i"),
        ("glossaries", ["mi"], "k+ a+ mi"),
    ]:
        setattr(bpe, name, value)
        assert bpe.segment("kami") == result


def test_dropout_does_not_leak_into_later_calls():
    bpe = import_module("subword_tools.compat.apply_bpe").BPE(io.StringIO(CODES))
    assert (bpe.segment("kami", 1), bpe.segment("kami")) == ("k@@ a@@ m@@ i", "kami")


@given(makers(), plain_texts)
def test_pickles_of_either_tool(make, text):
    class Redirected(pickle.Unpickler):
        def find_class(self, module, name):
            return super().find_class(module.replace(SIDES[1], SIDES[0]), name)

    for side in SIDES:
        bpe = make(import_module(f"{side}.apply_bpe"))
        # Theirs loses a CR or LF that follows a glossary's match.
        lines = text.splitlines(keepends=True) if bpe.glossaries else [text]
        result = list(map(bpe.process_line, lines))
        loaded = Redirected(io.BytesIO(pickle.dumps(bpe))).load()
        assert type(loaded).__module__.startswith(SIDES[0])
        assert list(map(loaded.process_line, lines)) == result


@given(plain_texts, st.none() | st.integers(0, 4))
def test_read_vocabulary(text, threshold):
    table = "".join(f"{word} {count}\n" for word, count in naive.count(text).items())
    both("apply_bpe", lambda module: module.read_vocabulary(io.StringIO(table), threshold))


@given(words(PLAIN), GLOSSARIES)
def test_isolate_glossary(word, glossary):
    both("apply_bpe", lambda module: module.isolate_glossary(word, glossary))


@given(plain_texts, st.integers(0, 40), st.integers(1, 3), st.booleans(), st.booleans())
def test_learn_bpe(text, symbols, least, is_dict, total):
    text += " ab"  # theirs fails on a text with no pair
    lines = [f"{w} {n}" for w, n in naive.count(text).items()] if is_dict else text.split("\n")
    options = symbols, least, False, is_dict, total
    both("learn_bpe", lambda m: written(lambda out: m.learn_bpe(iter(lines), out, *options)))
    both("learn_bpe", lambda m: list(m.get_vocabulary(iter(lines), is_dict).items()))


@given(plain_texts)
def test_get_vocab(text):
    both("get_vocab", lambda m: written(lambda out: m.get_vocab(io.StringIO(text), out)))


@pytest.mark.parametrize("options", ["-s 50", "-s 300 -t --separator ￭", "--min-frequency 9"])
def test_learning_jointly(options, folder):
    inputs = [str(ROOT / "data" / name) for name in ("sample.en", "sample.pl")]

    def use(module):
        arguments = ["-i", *inputs, "-o", "c", "--write-vocabulary", "a", "b", *options.split()]
        module.learn_joint_bpe_and_vocab(module.create_parser().parse_args(arguments))
        return [Path(name).read_bytes() for name in "cab"]

    both(MODULES[3], use)


@pytest.mark.parametrize("module", MODULES)
def test_parsers(module):
    def actions(found):
        return {
            a.dest: (
                sorted(a.option_strings),
                a.nargs,
                a.default,
                a.required,
                a.type in (int, float),
            )
            for a in found.create_parser()._actions
        }

    both(module, actions)


def test_a_subclass_is_asked_for_every_line():
    def use(module):
        class Loud(module.BPE):
            def segment_tokens(self, tokens, dropout=0):
                return [piece.upper() for piece in super().segment_tokens(tokens, dropout)]

        return Loud(io.StringIO(CODES)).process_line(" kamis\n")

    both("apply_bpe", use)


def test_codes_changed_in_place_before_the_first_call():
    def use(module):
        bpe = module.BPE(io.StringIO(CODES))
        del bpe.bpe_codes["k", "a"]
        bpe.cache.clear()
        return bpe.segment("kami"), pickle.loads(pickle.dumps(bpe)).segment("kami")

    both("apply_bpe", use)


def test_joint_codes_show_through_the_callers_open_file(folder):
    def use(module):
        args = module.create_parser().parse_args(["-i", "C", "-o", "o", "--write-vocabulary", "v"])
        with open("o") as opened_before:
            module.learn_joint_bpe_and_vocab(args)
            return opened_before.read()

    both(MODULES[3], use)


@given(
    st.sampled_from(["kami", "k", "kamitoru", "torutoru", "kakami", "12"]),
    st.sampled_from([None, {"ka@@", "mi", "to@@"}]),
    st.sampled_from([0, 0.4]),
    st.integers(0, 99),
)
def test_encode_is_subword_nmts(word, vocab, dropout, seed):
    ours, theirs = (import_module(f"{side}.apply_bpe") for side in SIDES)

    def result(module):
        bpe, cache = theirs.BPE(io.StringIO(CODES), glossaries=[r"\d+"]), {}
        tables = bpe.bpe_codes, bpe.bpe_codes_reverse, vocab, "@@", bpe.version
        random.seed(seed)
        pieces = module.encode(word, *tables, cache, bpe.glossaries_regex, dropout)
        return pieces, random.random(), dropout or cache

    assert result(ours) == result(theirs)
