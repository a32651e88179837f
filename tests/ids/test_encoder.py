"""The Encoder: each toolkit's numbering, batches, spans, and text that comes back."""

import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import naive
import numpy
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from raw_support import codes_for, cutting_options
from raw_support import texts as raw_texts
from support import KAMI, ROOT, saved, texts, tiny_blocks

import subword_tools
from subword_tools import BpeError, Encoder, Segmenter, Vocabulary, export, learn

COUNTS = Vocabulary({"kami": 5, "to@@": 3, "r@@": 2, "u@@": 2, "s": 1})
LINES = (ROOT / "data/sample.en").read_text().splitlines()
FILE_NAMES = {
    "marian": "v.yml",
    "sockeye": "v.json",
    "fairseq": "v",
    "opennmt": "v",
    "joeynmt": "v",
}


def kami(toolkit="fairseq"):
    return Encoder(Segmenter(KAMI), COUNTS, toolkit=toolkit)


def sample_encoder():
    codes = learn(LINES, 150)
    Path("d").write_text(export("fairseq", {"a@@": 1}, codes=codes, complete=True))
    return Encoder(Segmenter(codes), "d", toolkit="fairseq")


def rows(ids, offsets):
    return [ids[start:end].tolist() for start, end in pairwise(offsets)]


@pytest.mark.parametrize(
    ("toolkit", "specials"),
    [
        ("fairseq", (3, 1, 0, 2)),
        ("marian", (1, None, None, 0)),
        ("sockeye", (1, 0, 2, 3)),
        ("opennmt", (0, 1, 2, 3)),
        ("joeynmt", (0, 1, 2, 3)),
    ],
)
def test_counts_and_their_export_give_the_same_ids(toolkit, specials, folder):
    odd = {"fairseq": {"a\xa0b": 4}, "opennmt": {}}.get(toolkit, {"<unk>": 4, "a\xa0b": 4})
    counts = Vocabulary({**COUNTS, **odd, "no": 9})
    Path(FILE_NAMES[toolkit]).write_text(export(toolkit, counts), "utf-8")
    counts.save("counts")
    tables = []
    for ids in counts, "counts", FILE_NAMES[toolkit]:
        encoder = Encoder(Segmenter(KAMI), ids, toolkit=toolkit)
        assert (encoder.unk_id, encoder.pad_id, encoder.bos_id, encoder.eos_id) == specials
        tables.append([*map(encoder.piece_of, range(len(encoder)))])
        assert encoder.id_of("no") == 4 - specials.count(None)
        assert encoder.id_of("absent") == encoder.unk_id
    assert tables[0] == tables[1] == tables[2]


@pytest.mark.one_engine
@pytest.mark.parametrize("toolkit", ["fairseq", "sockeye", "opennmt", "joeynmt"])
def test_the_toolkits_reader_gives_our_ids(toolkit, shell, call):
    name = FILE_NAMES[toolkit]
    shell(
        "t=$PUBLIC/text/ntrex.en; learn-bpe -s 2000 < $t > c; apply-bpe -c c < $t > pieces;"
        f"head -n 900 pieces | get-vocab | subword-tools export --format {toolkit} -o {name};"
        f"subword-tools encode -c c --ids {name} --toolkit {toolkit} < $t > ids"
    )
    listed = call(f"{toolkit.replace('opennmt', 'onmt')}_ids", name)
    ids = {piece: str(number) for number, piece in enumerate(listed)}
    lines = map(naive.WORD.findall, Path("pieces").read_text("utf-8").split("\n"))
    expected = [" ".join(ids.get(piece, ids["<unk>"]) for piece in line) for line in lines]
    assert Path("ids").read_text().split("\n") == expected


@pytest.mark.parametrize(
    ("table", "toolkit", "ids"),
    [
        ("s 1\nkami 7\n", "fairseq", [5, 3]),  # fairseq keeps the file's order
        ("s 1\nkami 7\n", "marian", [2, 1]),
        ("s 4\nkami 6\nx 9\n", "fairseq", [6, 9]),
        ("<unk> 0\nx 1\nkami 2\n", None, [2, 1]),
        ("<s> 0 #fairseq:overwrite\nkami 3\n", "fairseq", [5, 3]),
    ],
)
def test_the_order_of_a_file(table, toolkit, ids, folder):
    Path("v").write_text(table)
    assert Encoder(Segmenter(KAMI), "v", toolkit=toolkit).encode("kami x") == ids


def test_a_mapping_of_ids_with_gaps():
    encoder = Encoder(Segmenter(KAMI), {"<unk>": 0, "kami": 2**31 - 1, "toru": 70000})
    assert (len(encoder), encoder.encode("toru kami x")) == (2**31, [70000, 2**31 - 1, 0])
    with pytest.raises(BpeError, match="31 bits"):
        Encoder(Segmenter(KAMI), {"<unk>": 0, "kami": 2**31})


@pytest.mark.parametrize("toolkit", [None, "sockeye"])
def test_a_map_with_special_tokens_keeps_any_ids(toolkit):
    ids = {"<pad>": 0, "<unk>": 1, "kami": 4, "toru": 9}
    assert Encoder(Segmenter(KAMI), ids, toolkit=toolkit).encode("kami toru") == [4, 9]
    with pytest.raises(BpeError, match="both have the id 9"):
        Encoder(Segmenter(KAMI), ids | {"x": 9}, toolkit=toolkit)


def test_a_table_with_no_unknown_token_loses_nothing():
    encoder = Encoder(Segmenter(KAMI), {"kami": 0, "toru": 1})
    assert encoder.encode("toru kami") == [1, 0]
    with pytest.raises(BpeError, match="no <unk>"):
        encoder.encode("x")
    with pytest.raises(BpeError, match=":2: "):
        encoder.encode_batch(["kami", "x"])


@given(texts(["k", "a", "mi", "to", "ru", "ż"]), st.booleans(), st.booleans(), st.integers(2, 9))
def test_a_batch_is_its_lines(text, bos, eos, most):
    encoder, lines = kami(), text.split("\n")
    plain = [[*map(encoder.id_of, naive.WORD.findall(encoder.segmenter.segment(x)))] for x in lines]
    whole = [[0] * bos + ids + [2] * eos for ids in plain]
    assert [encoder.encode(line, bos=bos, eos=eos) for line in lines] == whole
    with tiny_blocks(9):
        assert rows(*encoder.encode_batch(iter(lines), bos=bos, eos=eos)) == whole
    cut = [[0] * bos + ids[: most - bos - eos] + [2] * eos for ids in plain]
    ended = [line + "\n" for line in lines]
    padded, lengths = encoder.encode_batch(ended, bos=bos, eos=eos, max_length=most, padded=True)
    assert lengths.tolist() == [*map(len, cut)]
    assert padded.tolist() == [ids + [1] * (max(lengths) - len(ids)) for ids in cut]


def test_arrays_suit_a_training_loop():
    for array in *kami().encode_batch(["kami"]), *kami().encode_batch(["kami"], padded=True):
        assert (array.dtype, array.flags.writeable) == (numpy.int64, True)
    assert [array.tolist() for array in kami().encode_batch([])] == [[], [0]]
    assert kami().encode_batch([], padded=True)[0].shape == (0, 0)
    assert kami("marian").encode_batch(["kami", ""], padded=True)[0].tolist() == [[2], [0]]


def test_decoding_skips_padding_start_and_end():
    encoder, lines = kami(), ["kami torus", "", "kami"]
    assert encoder.decode([0, 4, 3, 2, 1]) == "kami <unk>"
    assert encoder.decode_batch(*encoder.encode_batch(lines, eos=True)) == lines
    padded, lengths = encoder.encode_batch(lines, bos=True, padded=True)
    assert encoder.decode_batch(padded, lengths) == lines
    assert encoder.decode_batch(padded) == [*map(encoder.decode, padded)] == lines


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: kami().decode([4, 9]), BpeError, "9 is no id"),
        (lambda: kami().decode([-1]), BpeError, "-1 is no id"),
        (lambda: kami().decode_batch([4], [0, 2]), ValueError, "at most 1"),
        (lambda: kami().decode([4.0]), TypeError, "float"),
        (lambda: kami().encode("a\nb"), ValueError, "more than one line"),
        (lambda: kami().encode_batch(["a\nb"]), ValueError, "more than one line"),
        (lambda: kami().encode_batch("ab"), TypeError, "one string"),
        (lambda: kami().encode_batch(["a"], eos=True, max_length=0), ValueError, "at least 1"),
        (lambda: kami().encode_batch(["a"], line=[1, 2]), ValueError, "2 numbers for 1"),
        (lambda: kami("marian").encode("a", bos=True), ValueError, "no start token"),
        (lambda: kami("nmt"), ValueError, "one of fairseq"),
        (lambda: Encoder(KAMI, COUNTS), TypeError, "Segmenter"),
        (
            lambda: Encoder(Segmenter(KAMI), COUNTS, toolkit="fairseq", byte_fallback=True),
            BpeError,
            "<0x00>",
        ),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


@given(raw_texts, raw_texts, st.booleans(), cutting_options, st.sampled_from([0, 0.3]))
@example("<s> 12 <2de>\r", "", False, {"glossaries": [r"\d+"], "protect": ["<2de>"]}, 0)
def test_any_raw_line_comes_back(text, other, fold_case, options, dropout):
    codes, line = codes_for(other, fold_case), text.replace("\n", "")
    segmenter = Segmenter(codes, **options)
    seen = dict.fromkeys(segmenter.segment(other + " a").split(), 1)
    separator = options.get("separator", "@@")
    protect = options.get("protect")
    table = export(
        "fairseq", seen, codes=codes, byte_fallback=True, separator=separator, protect=protect
    )
    encoder = Encoder(segmenter, table.split("\n"), toolkit="fairseq", byte_fallback=True)
    ids = encoder.encode(line, dropout=dropout, seed=1, line=1)
    assert encoder.decode(ids) == line
    assert encoder.decode_batch(*encoder.encode_batch([line, line], eos=True)) == [line, line]

    pieces = encoder.pieces(line, dropout=dropout, seed=1, line=1)
    assert [(p["id"], p["text"]) for p in pieces] == [(n, encoder.piece_of(n)) for n in ids]
    spanned = {i for piece in pieces for i in range(piece["start"], piece["end"])}
    assert {i for i, character in enumerate(line) if character != " "} <= spanned
    assert max(spanned, default=-1) == len(line) - 1
    for piece in pieces:
        if (text := line[piece["start"] : piece["end"]]).strip(" "):
            assert piece["word"] == len([*filter(None, line[: piece["end"]].split(" "))]) - 1
            assert "<" in piece["text"] or piece["text"].strip(separator) == text or fold_case


def test_spans_in_plain_text():
    spans = [(p["text"], p["word"], p["start"], p["end"]) for p in kami().pieces(" kami  żtoru\n")]
    assert spans == [("kami", 0, 1, 5), ("ż@@", 1, 7, 8), ("toru", 1, 8, 12)]


def test_a_line_gets_its_files_dropout(folder):
    encoder, options = sample_encoder(), {"dropout": 0.2, "seed": 5}
    encoder.encode_file(LINES, "ids", **options)
    in_file = [[*map(int, line.split())] for line in Path("ids").read_text().splitlines()]
    assert in_file != [*map(encoder.encode, LINES)]
    assert [encoder.encode(x, line=n, **options) for n, x in enumerate(LINES, 1)] == in_file
    assert rows(*encoder.encode_batch(LINES[7:], line=8, **options)) == in_file[7:]
    backwards = numpy.arange(len(LINES), 0, -1)
    assert rows(*encoder.encode_batch(LINES[::-1], line=backwards, **options)) == in_file[::-1]


def test_one_seed_gives_other_lines_and_other_batches_other_draws():
    encoder = kami()
    draws = {"dropout": 0.5, "seed": 1}
    lines = ["kami toru kami " + "k" * length for length in range(30)]
    assert len({tuple(encoder.encode(line, **draws)[:3]) for line in lines}) > 3
    assert len({tuple(encoder.encode_batch([line], **draws)[0][:3]) for line in lines}) > 3


def test_a_protected_string_with_no_id_is_refused():
    with pytest.raises(BpeError, match="'<2de>'"):
        Encoder(Segmenter(KAMI, protect=["<2de>"]), COUNTS, toolkit="fairseq")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of forking beside threads
@pytest.mark.parametrize(
    "start", [m for m in multiprocessing.get_all_start_methods() if m != "forkserver"]
)
def test_threads_and_processes(start, folder):
    encoder = sample_encoder()
    with ThreadPoolExecutor(4) as threads:
        expected = [*threads.map(encoder.encode, LINES)]
    assert b"subword_tools.ids" not in pickle.dumps(encoder)
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert pool.map(encoder.encode, LINES) == expected


def test_numpy_is_imported_on_first_use(shell):
    script = "import sys, subword_tools as t; e = t.Encoder(t.Segmenter('C'), {'<unk>': 0});"
    script += "e.encode('a'); e.encode_file('C', 'o', format='npy'); print('numpy' in sys.modules)"
    assert shell(f'python -c "{script}"').out == "False\n"


def test_a_pickle_keeps_byte_fallback(folder):
    table = subword_tools.export(
        "fairseq", {"kami": 1}, codes=KAMI, complete=True, byte_fallback=True
    )
    encoder = Encoder(Segmenter(KAMI), saved("d", table), toolkit="fairseq", byte_fallback=True)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(encoder))))
    assert copy.encode("kami 山") == encoder.encode("kami 山")
    assert copy.decode(copy.encode("kami 山")) == "kami 山"


@pytest.mark.parametrize(
    "options",
    [
        {"separator": "+"},
        {"vocabulary": ["ka@@", "m@@"]},
        {"glossaries": ["am"]},
        {"protect": ["or"]},
        {"raw": True},
        {"vocabulary": ["kami", "toru"], "byte_fallback": True},
    ],
    ids=" ".join,
)
def test_a_pickle_keeps_each_option_of_the_segmenter(options, folder):
    line = "kami toru 山,"
    segmenter = Segmenter(KAMI, **options)
    assert segmenter.segment(line) != Segmenter(KAMI).segment(line)
    pieces = subword_tools.count_words([segmenter.segment(line)])
    byte_fallback = "byte_fallback" in options
    codes = KAMI if byte_fallback else None
    table = export(
        "fairseq", pieces, codes=codes, byte_fallback=byte_fallback, protect=options.get("protect")
    )
    encoder = Encoder(segmenter, saved("d", table), toolkit="fairseq")
    copy = pickle.loads(pickle.dumps(encoder))
    assert copy.pieces(line) == encoder.pieces(line)
    assert copy.decode(copy.encode(line)) == line


@pytest.mark.parametrize("token", ["<s>", "<pad>", "</s>", "<unk>"])
def test_a_special_token_that_is_listed_again_keeps_its_first_id(token, folder):
    path = saved("d", f"kami 5\n{token} 3 #fairseq:overwrite\n")
    encoder = Encoder(Segmenter(KAMI), path, toolkit="fairseq")
    assert (encoder.bos_id, encoder.pad_id, encoder.eos_id, encoder.unk_id) == (0, 1, 2, 3)
    assert encoder.encode("kami x", bos=True, eos=True) == [0, 4, 3, 2]
    assert (len(encoder), encoder.id_of(token)) == (6, 5)


def test_raw_spaces_keep_their_pieces_though_the_vocabulary_lacks_them():
    segmenter = Segmenter(KAMI, vocabulary=["kami"], raw=True)
    codes = learn(["kami kami"], 3, raw=True)
    table = export("fairseq", {"kami": 1}, codes=codes, byte_fallback=True)
    encoder = Encoder(segmenter, table.split("\n"), toolkit="fairseq", byte_fallback=True)
    pieces = [encoder.piece_of(number) for number in encoder.encode(" kami  kami")]
    assert pieces == ["<U+0020>@@", "kami", "@@<U+0020>", "kami"]


@pytest.mark.parametrize(("toolkit", "first_id"), [("marian", 2), ("sockeye", 4)])
def test_a_piece_that_is_counted_twice_is_ranked_by_its_sum(toolkit, first_id, folder):
    path = saved("counts", "toru 5\nkami 4\nkami 3\n")
    encoder = Encoder(Segmenter(KAMI), path, toolkit=toolkit)
    assert encoder.encode("kami toru") == [first_id, first_id + 1]


@pytest.mark.one_engine
def test_two_arrays_are_two_lines_unless_encode_batch_returned_them():
    encoder = kami()
    assert encoder.decode_batch(encoder.encode_batch(["kami", "s"])) == ["kami", "s"]
    empty = numpy.array(encoder.encode("", bos=True, eos=True))
    assert encoder.decode_batch([empty, empty]) == ["", ""]
    with pytest.raises(ValueError, match="may be two lines"):
        encoder.decode_batch([numpy.array([4, 5]), empty])


@pytest.mark.one_engine
def test_a_batch_names_its_mistake():
    with pytest.raises(TypeError, match="mapping"):
        kami().encode_batch({"en": ["kami"]})
    with pytest.raises(ValueError, match="row 3 holds a surrogate"):
        kami().encode_batch(["a", "b", "\ud83d"])
