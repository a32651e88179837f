"""Every command that takes codes takes a tokenizer file, and then needs no other option."""

import json
import pickle
from pathlib import Path

import pytest
from support import CODES, contents, saved, warnings_of
from tokenizer_support import (
    AWKWARD_LINES,
    ENGLISH,
    TAGS,
    bytes_of,
    ids_of,
    run,
    small_tokenizer,
)

from subword_tools import BpeError, Codes, Encoder, Segmenter, export, learn
from subword_tools.errors import ArgumentError

pytestmark = pytest.mark.one_engine

LINES = AWKWARD_LINES + ENGLISH[:5]
COMMANDS = {
    "apply-bpe": "apply-bpe -i text",
    "remove-bpe": "remove-bpe -i pieces",
    "encode": "encode -i text",
    "decode": "decode -i ids",
    "clean": "clean -i text --max-length 30",
    "stats": "stats -i text --json",
    "sweep": "sweep -i text --json",
    "explain": "explain River <2de>",
    "export": "export --format fairseq",
}
SEGMENTING = ["apply-bpe", "encode", "clean", "stats", "explain"]


def text_of(lines):
    return "".join(f"{line}\n" for line in lines)


def output_of(arguments):
    run(f"{arguments} -o out")
    return Path("out").read_bytes().decode()


@pytest.fixture(scope="module")
def encoder():
    return small_tokenizer()


@pytest.fixture
def files(folder, encoder):
    """Write the tokenizer `model`, a text, and the text's pieces and ids. Return the last three."""
    encoder.save("model")
    saved("tags", text_of(TAGS))
    ids = ids_of(encoder, LINES)
    texts = {
        "text": text_of(LINES),
        "pieces": text_of(" ".join(map(encoder.piece_of, row)) for row in ids),
        "ids": text_of(" ".join(map(str, row)) for row in ids),
    }
    for name, text in texts.items():
        saved(name, text)
    return texts


REWRITERS = [
    ("apply-bpe", "text", "pieces"),
    ("remove-bpe", "pieces", "text"),
    ("encode", "text", "ids"),
    ("decode", "ids", "text"),
]


def check_batch(files, command, source, result, where=""):
    saved("copy", files[source])
    run(f"{command} -c model -i {source} copy --output-dir {command} {where}")
    for name in source, "copy":
        assert Path(command, name).read_bytes().decode() == files[result]


@pytest.mark.parametrize(("command", "source", "result"), REWRITERS)
def test_text_pieces_and_ids_agree(files, command, source, result):
    assert output_of(f"{command} -c model -i {source}") == files[result]
    check_batch(files, command, source, result)


def test_on_dask(files, encoder):
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as cluster, Client(cluster):
        where = f"--scheduler {cluster.scheduler_address}"
        for rewriter in REWRITERS:
            check_batch(files, *rewriter, where)
        learning = f"learn-tokenizer -i text copy --continue-from model --size {len(encoder) + 20}"
        on_dask = output_of(f"{learning} {where}")
    assert on_dask == output_of(learning)


def test_clean_measures_lines_in_ids(files, encoder):
    length = len(encoder.encode(LINES[0]))
    kept = [line for line in LINES if len(encoder.encode(line)) == length]
    limits = f"--min-length {length} --max-length {length}"
    assert output_of(f"clean -c model -i text {limits}") == text_of(kept)


def test_stats_counts_the_pieces_that_get_ids(files):
    saved("text", text_of(ENGLISH))
    pieces = len(output_of("encode -c model -i text").split())
    assert f": {pieces}," in output_of("stats -i text --json -c model")


def test_sweep_takes_the_merges_and_the_settings_but_no_ids(files):
    """The ids were chosen for all the merges, so they would not fit any smaller number."""
    pairs = [merge.split(" ") for merge in json.loads(Path("model").read_bytes())["merges"]]
    Codes(map(tuple, pairs), raw=True, fold_case=True).save("codes")
    sweep = COMMANDS["sweep"]
    assert output_of(f"{sweep} -c model") == output_of(f"{sweep} -c codes --protect tags")


def test_explain_ends_with_the_pieces_that_get_ids(files, encoder):
    assert encoder.segmenter.segment("River山") in output_of("explain -c model River山")


def test_export_writes_the_pieces_in_order(files, encoder):
    assert warnings_of(lambda: run("export -c model --format fairseq -o dict")) == []
    pieces = [line.split(" ")[0] for line in Path("dict").read_text("utf-8").splitlines()]
    assert pieces == [encoder.piece_of(number) for number in range(4, len(encoder))]
    with pytest.raises(ValueError, match="toolkit='sockeye'"):
        export("sockeye", codes="model")


def each_pair(commands_by_option):
    return [(name, option) for option, names in commands_by_option.items() for name in names]


@pytest.mark.parametrize(
    ("command", "option"),
    each_pair(
        {
            "-s +": [*SEGMENTING, "remove-bpe", "decode", "export"],
            "-m 3": [*SEGMENTING, "export"],
            "--codes-version 0.1": [*SEGMENTING, "sweep", "export"],
            "--vocabulary other": SEGMENTING,
            "--glossaries x+": [*SEGMENTING, "sweep"],
            "--protect C.tags": [*SEGMENTING, "sweep", "export"],
            "--toolkit marian": ["encode", "decode", "export"],
            "--ids other --toolkit fairseq": ["encode", "decode", "export"],
            "--complete": ["export"],
            "--min-count 2": ["export"],
        }
    ),
)
def test_an_option_that_contradicts_the_file_is_a_usage_error(files, command, option):
    saved("other", "the 5\n")
    saved("C.tags", "<2fr>\n")
    with pytest.raises(ArgumentError, match="contradicts model"):
        run(f"{COMMANDS[command]} -c model {option} -o out")
    assert not Path("out").exists()


@pytest.mark.parametrize("command", ["apply-bpe", "remove-bpe", "encode", "decode", "export"])
@pytest.mark.parametrize("option", ["--raw", "--byte-fallback", "-s @@"])
def test_an_option_that_contradicts_a_plain_file_is_a_usage_error(files, command, option):
    Encoder(Segmenter("C", separator="+"), {"</s>": 0, "<unk>": 1, "kami": 2}).save("plain")
    with pytest.raises(ArgumentError, match="contradicts plain"):
        run(f"{COMMANDS[command]} -c plain {option} -o out")


@pytest.mark.parametrize(
    ("command", "option"),
    each_pair(
        {
            "--raw": COMMANDS,
            "-s @@": [*SEGMENTING, "remove-bpe", "decode", "export"],
            "--codes-version 0.2 --protect tags": [*SEGMENTING, "sweep", "export"],
            "-m -1": [*SEGMENTING, "export"],
            "--byte-fallback": ["apply-bpe", "remove-bpe", "encode", "decode", "export"],
            "--vocabulary dict": SEGMENTING,
            "--toolkit fairseq": ["encode", "decode", "export"],
            "--ids dict --toolkit fairseq": ["encode", "decode", "export"],
        }
    ),
)
def test_an_option_that_repeats_the_file_is_harmless(files, command, option):
    saved("dict", export("fairseq", codes="model"))
    alone = f"{COMMANDS[command]} -c model"
    assert output_of(f"{alone} {option}") == output_of(alone)


# Each has the flags of `encode`, the arguments of `Segmenter`, and those of `Encoder`.
PACKINGS = {
    "plain": ("", {}, {}),
    "separator": ("-s +", {"separator": "+"}, {}),
    "vocabulary": ("--vocabulary known", {"vocabulary": "known"}, {}),
    "glossaries": (r"--glossaries \d+ ive", {"glossaries": [r"\d+", "ive"]}, {}),
    "protect": ("--protect tags", {"protect": "tags"}, {}),
    "bytes": ("--byte-fallback", {}, {"byte_fallback": True}),
    "raw": ("--raw", {"raw": True}, {}),
    "everything": (
        r"--raw --byte-fallback --vocabulary known --protect tags --glossaries \d+",
        {"raw": True, "vocabulary": "known", "protect": "tags", "glossaries": [r"\d+"]},
        {"byte_fallback": True},
    ),
    "fewer merges": ("-m 9", None, None),
    "threshold": ("--vocabulary known --vocabulary-threshold 3", None, None),
    "old codes": ("--codes-version 0.1", None, None),
}


@pytest.mark.filterwarnings("ignore::subword_tools.BpeWarning")
@pytest.mark.parametrize("name", PACKINGS)
def test_packing_changes_no_id_and_no_text(files, name):
    flags, for_segmenter, for_encoder = PACKINGS[name]
    separator = "+" if name == "separator" else "@@"
    spelling = [flag for flag in flags.split() if flag in ("--raw", "--byte-fallback")]
    spelling = " ".join([*spelling, "-s", separator])
    tags = "--protect tags" if "--protect" in flags else ""
    learn(ENGLISH, 80).save("codes")
    run(f"apply-bpe -c codes -i text -s {separator} -o segmented")
    run("get-vocab -i segmented -o known")
    run(f"export --format fairseq -i known -c codes --complete {tags} {spelling} -o dict")
    table = "--ids dict --toolkit fairseq"
    separate = f"-c codes {table} {flags}"
    run(f"export --format tokenizer {separate} -o packed")

    for dropout in "--dropout 0.3 --seed 1", "":
        ids = output_of(f"encode -i text --eos {separate} {dropout}")
        assert output_of(f"encode -i text --eos -c packed {dropout}") == ids
    saved("ids", ids)
    text = output_of(f"decode -i ids {table} {spelling}")
    assert output_of("decode -i ids -c packed") == text
    assert output_of(f"encode -i text --eos -c packed {table} {flags}") == ids

    if for_segmenter is not None:
        segmenter = Segmenter("codes", **for_segmenter)
        before = Encoder(segmenter, "dict", toolkit="fairseq", **for_encoder)
        before.save("saved")
        assert ids_of(Encoder.load("saved"), LINES) == ids_of(before, LINES)
        assert (
            json.loads(bytes_of(before))["settings"]
            == (json.loads(Path("packed").read_bytes())["settings"])
        )


def test_pickles_need_no_file(files, encoder):
    pickles = [pickle.dumps(each) for each in (Segmenter("model"), Encoder.load("model"))]
    Path("model").unlink()
    segmenter, copy = map(pickle.loads, pickles)
    assert segmenter.segment(files["text"]) == files["pieces"]
    assert ids_of(copy) == ids_of(Encoder(segmenter)) == ids_of(encoder)
    assert bytes_of(copy) == bytes_of(encoder)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_output_may_overwrite_the_file(files, command):
    before = contents()
    with pytest.raises((BpeError, ArgumentError), match="model"):
        run(f"{COMMANDS[command]} -c model -o model")
    assert contents() == before


def test_nor_may_the_output_of_a_python_call(files):
    before = contents()
    encoder = Encoder.load("model")
    for write in Segmenter("model").segment_file, encoder.encode_file, encoder.decode_file:
        with pytest.raises((BpeError, ArgumentError), match="model"):
            write("ids", "model")
    assert contents() == before


def test_packing_may_not_overwrite_what_it_packs(folder):
    saved("dict", "kami 5\n")
    for name in "C", "dict":
        with pytest.raises((BpeError, ArgumentError), match=name):
            run(f"export --format tokenizer -c C --ids dict --toolkit fairseq -o {name}")
        with pytest.raises((BpeError, ArgumentError), match=name):
            Encoder(Segmenter("C"), "dict", toolkit="fairseq").save(name)
    assert contents() == {Path("C"): CODES.encode(), Path("dict"): b"kami 5\n"}
