"""The exports of a portable tokenizer, read back by the libraries that they are for."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, saved
from tokenizer_support import ENGLISH, POLISH, run

from subword_tools import BpeError, Encoder, Segmenter, export, learn_tokenizer
from subword_tools.errors import ArgumentError

TOOLKITS = ["fairseq", "marian", "sockeye", "opennmt", "joeynmt"]
# Some hold others, some mean something in a pattern, and some are one character.
TAGS = ["<2de>", "<2d", "<2de>a", "de>", "a.b*", "[x]", "\\d", "(|", "$^", "{2}", "#-&", "§", "😀"]
LOOK_ALIKES = ["<s>", "</s>", "<unk>", "<pad>", "<blank>", "<0x41>", "<0x0A>"]
PARTS = [*"aaabb   <>/0x1.ż山\t\0\xa0\u2028\u0301\ufeff\ufffd", "ab", *LOOK_ALIKES, *TAGS]
lines = st.lists(st.sampled_from(PARTS), max_size=12).map("".join)


@st.composite
def tokenizers_and_lines(draw):
    """A small tokenizer, which may be an extended one, with its own text and more lines."""
    text = [*draw(st.lists(lines, max_size=8)), "ab ab"]
    tokenizer = learn_tokenizer(
        [text * 2],
        280 + draw(st.integers(0, 40)),
        toolkit=draw(st.sampled_from(TOOLKITS)),
        protect=draw(st.lists(st.sampled_from(TAGS), unique=True)) or None,
        split_digits=draw(st.booleans()),
    )
    more = [*draw(st.lists(lines, max_size=8)), "ba ba"]
    if draw(st.booleans()):
        tokenizer = learn_tokenizer([more * 2], len(tokenizer) + 20, continue_from=tokenizer)
    return tokenizer, [*text, *more, *(f"<2de>{each}" for each in LOOK_ALIKES)]


def sample_tokenizer(**options):
    return learn_tokenizer([ENGLISH, POLISH], 400, **options)


def in_sentencepiece(tokenizer):
    processor = pytest.importorskip("sentencepiece").SentencePieceProcessor
    return processor(model_proto=export("sentencepiece", codes=tokenizer))


def in_tokenizers(tokenizer, **options):
    """Return the library's tokenizer, and the arguments with which text stays text."""
    library = pytest.importorskip("tokenizers")
    theirs = library.Tokenizer.from_str(export("huggingface", codes=tokenizer, **options))
    if hasattr(theirs, "compile"):  # from 1.0 on
        return theirs.compile(), {"encode_special_tokens": True}
    theirs.encode_special_tokens = True
    return theirs, {}


@given(tokenizers_and_lines())
def test_sentencepiece_gives_our_ids_and_text(case):
    ours, text = case
    theirs = in_sentencepiece(ours)
    for line in text:
        assert theirs.encode(line) == ours.encode(line)
        assert theirs.decode(ours.encode(line)) == line


@given(tokenizers_and_lines())
def test_tokenizers_gives_our_ids_and_text(case):
    ours, text = case
    theirs, as_text = in_tokenizers(ours)
    for line in text:
        assert list(theirs.encode(line, **as_text).ids) == ours.encode(line)
        assert theirs.decode(ours.encode(line)) == line


@pytest.mark.one_engine
@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_sentencepiece_knows_the_special_tokens(toolkit):
    ours = sample_tokenizer(toolkit=toolkit)
    theirs = in_sentencepiece(ours)
    ids = [ours.unk_id, ours.bos_id, ours.eos_id, ours.pad_id]
    expected = [-1 if number is None else number for number in ids]
    assert [theirs.unk_id(), theirs.bos_id(), theirs.eos_id(), theirs.pad_id()] == expected
    assert len(theirs) == len(ours)
    assert theirs.decode([ours.unk_id, ours.eos_id]) == "<unk>"


@pytest.mark.one_engine
def test_tokenizers_frames_each_text():
    ours = sample_tokenizer()
    theirs, _ = in_tokenizers(ours, bos=True, eos=True)
    assert list(theirs.encode("the").ids) == ours.encode("the", bos=True, eos=True)
    with pytest.raises(ArgumentError, match="no start token"):
        export("huggingface", codes=sample_tokenizer(toolkit="marian"), bos=True)


@pytest.mark.one_engine
def test_a_piece_that_spans_the_cut_in_a_look_alike_is_refused(folder):
    learn_tokenizer([["< s"] * 2], 266, protect=["<2de>"]).save("model.json")
    content = json.loads(Path("model.json").read_bytes())
    content["merges"].append("< s")
    content["pieces"]["<s"] = len(content["pieces"])
    content["counts"] = {field: len(content[field]) for field in content["counts"]}
    tokenizer = Encoder.load(saved("model.json", json.dumps(content)))
    with pytest.raises(BpeError, match="could not both keep the text '<s>'"):
        export("huggingface", codes=tokenizer)


@pytest.mark.one_engine
@pytest.mark.parametrize("options", [{"separator": "@@"}, {"fold_case": True}])
def test_another_spelling_is_refused_with_the_remedy(options):
    tokenizer = learn_tokenizer([ENGLISH], 500, **options)
    for toolkit in "sentencepiece", "huggingface":
        with pytest.raises((BpeError, ArgumentError), match="without `separator` and `fold_case`"):
            export(toolkit, codes=tokenizer)


@pytest.mark.one_engine
def test_each_library_is_refused_the_kind_that_it_cannot_apply():
    for codes in KAMI, None:
        with pytest.raises(BpeError, match="only a portable tokenizer"):
            export("sentencepiece", codes=codes)
    with pytest.raises(BpeError, match="which fastbpe cannot do"):
        export("fastbpe", codes=sample_tokenizer())


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("kind", "name"),
    [("sentencepiece", "m.spm"), ("huggingface", "tokenizer.json"), ("huggingface", "m")],
)
def test_an_export_is_not_taken_for_the_tokenizer_file(kind, name, folder):
    sample_tokenizer().save("model.json")
    run(f"export -c model.json --format {kind} -o {name}")
    for load in Segmenter, Encoder.load:
        with pytest.raises(BpeError, match="give the tokenizer file itself"):
            load(Path(name))


def awkward_tokenizer(toolkit):
    """Save a tokenizer, and its `text`, which is full of what toolkits split at or must escape."""
    line = 'the "a\\x41": #1 a\xa0b c\u2028d e\uffe8f g\x85h i\tj \0 \x1b \ufeffk <2de>'
    saved("text", f"{line}\n" * 3)
    tokenizer = learn_tokenizer([[line] * 3], 300, toolkit=toolkit, protect=["<2de>"])
    tokenizer.save("model.json")
    return tokenizer


@pytest.mark.one_engine
@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_a_toolkit_reads_the_vocabulary_with_our_ids(toolkit, shell, call):
    ours = awkward_tokenizer(toolkit)
    assert shell(f"subword-tools export -c model.json --format {toolkit} -o vocab.yml").err == ""
    shell("apply-bpe -c model.json < text > pieces; mv pieces text")
    reader = {"opennmt": "onmt", "marian": "pymarian"}.get(toolkit, toolkit)
    assert call(f"{reader}_ids", "vocab.yml") == list(map(ours.piece_of, range(len(ours))))


@pytest.mark.one_engine
def test_fairseq_reads_the_data_set(shell, call):
    awkward_tokenizer("fairseq")
    done = shell("""subword-tools export -c model.json --format fairseq -o d
subword-tools encode -c model.json -i text --format fairseq -o set
apply-bpe -c model.json < text""")
    assert done.err == ""
    assert call("fairseq_reads", "set") == [f"{line} </s>" for line in done.out.splitlines()]
