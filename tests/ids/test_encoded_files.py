"""`encode` and `decode`, and the data sets on disk."""

import io
from pathlib import Path

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of, texts, tiny_blocks, warnings_of

from subword_tools import BpeError, Encoder, Segmenter

IDS = "--ids d --toolkit fairseq"
ENCODE, DECODE = f"subword-tools encode -c C {IDS}", f"subword-tools decode {IDS}"


@pytest.fixture(autouse=True)
def dictionary(folder):
    Path("d").write_text("kami 5\ntoru 3\nka@@ 1\n")


@given(texts(["ka", "mi", "toru"], [" ", "  ", "\n", "\r\n"]), st.sampled_from([65535, 65536]))
def test_npy_is_what_numpy_saves(text, highest):
    encoder = Encoder(Segmenter(KAMI), {"<unk>": 0, "</s>": 1, "kami": 2, "ka@@": highest})
    with tiny_blocks(7):
        encoder.encode_file(file_of(text), "t", format="npy", eos=True)
    ids, offsets = encoder.encode_batch(io.StringIO(text, newline="\n"), eos=True)
    for name, array in ("ids", ids.astype("u2" if highest < 65536 else "u4")), ("offsets", offsets):
        numpy.save(saved := io.BytesIO(), array)
        assert Path(f"t.{name}.npy").read_bytes() == saved.getvalue()


@pytest.mark.parametrize(("size", "width"), [(65499, 2), (65500, 4)])
def test_fairseqs_ids_widen_before_two_bytes_are_full(size, width):
    """The next test checks this limit against fairseq itself, where that is installed."""
    ids = {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "kami": size - 1}
    Encoder(Segmenter(KAMI), ids).encode_file(["kami"], "t", format="fairseq")
    assert numpy.fromfile("t.bin", f"<u{width}").tolist() == [size - 1, 2]


@pytest.mark.one_engine
@pytest.mark.parametrize("entries", [0, 65495, 65496])
def test_fairseqs_binariser_writes_the_same_bytes(entries, shell, call):
    """With the four special tokens, 65,496 entries are the fewest that need four bytes an id."""
    shell(
        "t=$PUBLIC/text/ntrex.en; learn-bpe -s 2000 < $t > c; apply-bpe -c c < $t > pieces;"
        f"(head -n 900 pieces | get-vocab; seq -f 'filler%g 1' {entries}) > all;"
        f"head -n {entries or 9999} all > d;"
        f"subword-tools encode -c c {IDS} --format fairseq -i $t -o ours"
    )
    assert call("fairseq_binarises", "pieces") == 1997
    shell("cmp ours.bin pieces.bin && cmp ours.idx pieces.idx")


@pytest.mark.parametrize(
    ("script", "out"),
    [
        (rf"printf ' kami  toru \r\n \nkami' | {ENCODE} --bos", "0 4 5\n0\n0 4\n"),
        (rf"printf 'kami\n ' | {ENCODE}", "4\n\n"),
        (rf"printf '7\tkami toru\t\n' | {ENCODE} --columns 2,3 --eos", "7\t4 5 2\t2\n"),
        (rf"printf '7\t6 4 2\n' | {DECODE} --columns 2", "7\tkakami\n"),
        (rf"printf '\xef\xbb\xbf 4  5 \r\n2' | {DECODE}", "kami toru\n\n"),
    ],
)
def test_lines_as_people_save_them(script, out, shell):
    done = shell(script)
    assert (done.out, done.err) == (out, "")


def test_the_share_of_unknown_pieces_is_reported(shell):
    assert (
        "1 of 4 pieces (25.00%) are unknown" in shell(f"echo kami x toru toru | {ENCODE} --eos").err
    )


@pytest.mark.parametrize("format", ["npy", "fairseq"])
def test_a_fault_leaves_neither_file(format, shell, folder):
    shell(rf"(yes kami | head -n 400000; printf '\xff') | {ENCODE} --format {format} -o t", 1)
    assert sorted(path.name for path in folder.iterdir()) == ["C", "d"]


def test_a_batch_of_data_sets_resumes(shell):
    batch = f"{ENCODE} --format fairseq -i a b --output-dir o --skip-existing"
    done = shell(f"echo kami | tee a > b; {batch}; rm o/b.idx; {batch}; ls o")
    assert done.out.split() == ["a.bin", "a.idx", "b.bin", "b.idx"]
    assert "skipped 1 of 2" in done.err


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        (f"{ENCODE} --format npy", 2, "-o must give a name"),
        (f"{ENCODE} --format npy -o t --columns 1,2", 2, "choose one"),
        (f"{ENCODE} -o d", 2, "d is the table of ids"),
        (f"ln -s d t.idx; {ENCODE} --format fairseq -o t", 2, "is the table of ids"),
        (f"echo a > t.bin; {ENCODE} --format fairseq -i t.bin -o t", 2, "is an input"),
        (f"{ENCODE} --byte-fallback", 1, "with --byte-fallback and the --codes"),
        (
            f"echo x >> d; {ENCODE.replace('fairseq', 'opennmt')}",
            1,
            "d:4: expected a word and a count",
        ),
        (rf"printf '4\r5\r' | {DECODE}", 1, "CR alone"),
        (f"{ENCODE} --format fairseq -o t", 1, "the input is empty"),
        (
            f"{ENCODE.replace('fairseq', 'marian')} --format fairseq -o t",
            1,
            "fairseq needs <s> <pad>",
        ),
        (f"echo @@, 1 >> d; echo 4 7 | {DECODE}", 1, "use --raw"),
        (f": > d; {ENCODE}", 1, "lists no pieces"),
        (f"echo 4,5 | {DECODE}", 1, ":1: '4,5' is no id of d"),
    ],
)
def test_refusals(script, status, message, shell):
    assert message in shell(script, status).err


@pytest.mark.one_engine
@pytest.mark.parametrize("method", ["encode_file", "decode_file"])
@pytest.mark.parametrize("name", ["C", "d"])
def test_neither_the_codes_nor_the_table_is_overwritten(method, name):
    before = Path(name).read_bytes()
    encoder = Encoder(Segmenter("C"), "d", toolkit="fairseq")
    with pytest.raises(ValueError, match=f"{name} is the"):
        getattr(encoder, method)(["4"], name)
    assert Path(name).read_bytes() == before


@pytest.mark.one_engine
def test_one_lone_cr_among_crlfs_is_refused():
    encoder = Encoder(Segmenter(KAMI), "d", toolkit="fairseq")
    with pytest.raises(ValueError, match="CR alone"):
        encoder.decode_file(file_of("4\r\n4\r5\r\n"), "out")


@pytest.mark.one_engine
@pytest.mark.parametrize(("piece", "advice"), [("@@,", "`raw`"), ("<0x41>", "`byte_fallback`")])
def test_ids_of_another_spelling_are_refused(piece, advice):
    table = {"</s>": 0, "<unk>": 1, "kami": 2, piece: 3}
    with pytest.raises(BpeError, match=advice):
        Encoder(Segmenter(KAMI), table).decode_file(["2 3"], "out")


@pytest.mark.one_engine
def test_start_and_end_tokens_are_left_out_of_the_share_of_unknown_pieces():
    encoder = Encoder(Segmenter(KAMI), "d", toolkit="fairseq")
    (warning,) = warnings_of(lambda: encoder.encode_file(["kami x"], "out", bos=True, eos=True))
    assert "1 of 2 pieces" in warning


@pytest.mark.one_engine
def test_a_data_set_does_not_replace_its_input():
    Path("t.bin").write_bytes(b"kami\n")
    encoder = Encoder(Segmenter(KAMI), "d", toolkit="fairseq")
    with pytest.raises(ValueError, match="is an input"):
        encoder.encode_file("t.bin", "t", format="fairseq")
    assert Path("t.bin").read_bytes() == b"kami\n"


@pytest.mark.one_engine
def test_only_fairseqs_format_wants_fairseqs_numbers():
    encoder = Encoder(Segmenter(KAMI), "d", toolkit="marian")
    encoder.encode_file(["kami"], "t", format="npy")
    with pytest.raises(BpeError, match="fairseq needs"):
        encoder.encode_file(["kami"], "t", format="fairseq")
