"""A tokenizer file is read however it was saved, and a damaged or later one gets one clear line."""

import bz2
import gzip
import json
import lzma
import pickle
import re
from pathlib import Path

import pytest
from support import KAMI, contents, file_of, saved
from tokenizer_support import bytes_of, ids_of, run, small_tokenizer

from subword_tools import BpeError, Encoder, Segmenter

pytestmark = pytest.mark.one_engine

READERS = pytest.mark.parametrize("read", [Encoder.load, Segmenter])
VALUES = [None, True, 1, 1.5, "x", [], {}]


@pytest.fixture(scope="module")
def whole():
    """The bytes of a short file, which has something in every list."""
    ids = {"</s>": 0, "<unk>": 1, "kami": 2, "to@@": 3, "ż": 4, "<2de>": 6}
    segmenter = Segmenter(KAMI, protect=["<2de>"], glossaries=[r"\d+"], vocabulary=["kami 1"])
    return bytes_of(Encoder(segmenter, ids))


@pytest.fixture(scope="module")
def learned():
    return small_tokenizer()


def refusal(content, read=Encoder.load):
    """Return the error for this content, which must be one line that starts with the name."""
    file = file_of(json.dumps(content) if isinstance(content, dict) else content)
    file.name = "model"
    with pytest.raises(BpeError, match=r"\Amodel:[^\n]+\Z") as error:
        read(file)
    return str(error.value)


@READERS
def test_every_truncation_is_refused(whole, read):
    for length in range(1, len(whole.rstrip())):
        message = refusal(whole[:length], read)
        has_its_name = b'"subword-tools tokenizer"' in whole[:length]
        if has_its_name and whole[length - 1] < 0x80:  # half a character has its own message
            assert "cut short" in message


@READERS
def test_a_lost_merge_piece_or_field_is_refused(whole, read):
    lines = whole.splitlines(keepends=True)
    content = json.loads(whole)
    first_merge = lines.index(b' "merges": [\n')
    assert len(lines) - first_merge > len(content["merges"]) + len(content["pieces"])
    for index in range(first_merge, len(lines)):
        assert "damaged" in refusal(b"".join(lines[:index] + lines[index + 1 :]), read)


@READERS
@pytest.mark.parametrize("part", [None, "settings", "counts"])
def test_each_field_is_needed_and_has_one_type(whole, part, read):
    content = json.loads(whole)
    fields = content[part] if part else content
    for field, right in list(fields.items()):
        del fields[field]
        refusal(content, read)
        for wrong in VALUES:
            if type(wrong) is not type(right):
                fields[field] = wrong
                refusal(content, read)
        fields[field] = right
    read(file_of(json.dumps(content)))


@pytest.mark.parametrize("field", ["merges", "protected", "glossaries", "vocabulary"])
def test_an_entry_of_the_wrong_type_is_refused(whole, field):
    content = json.loads(whole)
    entries = content.get(field) or content["settings"][field]
    for wrong in None, True, 1, "", "a b c", "\ud800", [], {}, [1, "a"], ["a", "1"], ["a", -1]:
        entries[0] = wrong
        assert "damaged" in refusal(content)


@pytest.mark.parametrize("wrong", [None, True, 1.5, "2", [], -1, 0])
def test_a_wrong_or_repeated_id_is_refused(whole, wrong):
    content = json.loads(whole)
    content["pieces"]["kami"] = wrong
    assert "damaged" in refusal(content)


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        (None, "version", 3),
        (None, "normalizer", "nfkc"),
        ("settings", "merge_punctuation", False),
        ("settings", "codes_version", "0.3"),
        ("special_ids", "mask", 2),
    ],
)
def test_what_a_later_release_wrote_says_to_upgrade(whole, part, field, value):
    content = json.loads(whole)
    (content[part] if part else content)[field] = value
    assert "upgrade" in refusal(content)


def test_the_record_of_how_it_was_made_may_hold_anything(whole):
    content = json.loads(whole)
    content["made"] = {"by": ["a later release"]}
    assert Encoder.load(file_of(json.dumps(content))).encode("kami <2de>") == [2, 6]


@pytest.mark.parametrize(
    "command",
    [
        "apply-bpe -i text -o out -c",
        "remove-bpe -i text -o out -c",
        "encode -i text --format npy -o out -c",
        "decode -i text -o out -c",
        "clean -i text -o out -c",
        "stats -i text -o out -c",
        "sweep -i text -o out -c",
        "explain kami -o out -c",
        "export --format fairseq -o out -c",
        "learn-tokenizer -i text -o out --continue-from",
    ],
)
def test_a_command_writes_nothing_with_a_bad_file(folder, whole, command):
    saved("text", "2 3\n")
    saved("half", whole[:-40])
    saved("later", whole.replace(b'"version": 1', b'"version": 3'))
    before = contents()
    for name, advice in ("half", "cut short"), ("later", "upgrade"):
        with pytest.raises(BpeError, match=f"^{name}: .*{advice}"):
            run(f"{command} {name}")
    assert contents() == before


WAYS_TO_COPY = {
    "file": lambda encoder: Encoder.load(file_of(bytes_of(encoder))),
    "pickle": lambda encoder: pickle.loads(pickle.dumps(encoder)),
    "pickled segmenter": lambda encoder: Encoder(pickle.loads(pickle.dumps(encoder.segmenter))),
}


@pytest.mark.parametrize("way", WAYS_TO_COPY)
@pytest.mark.parametrize(
    ("pattern", "flag", "word", "pieces"),
    [
        ("ami", re.IGNORECASE, "kAMI", "k@@ AMI"),
        ("a m i", re.VERBOSE, "kami", "k@@ ami"),
        (r"\d+", re.ASCII, "12١٢", "12@@ ١@@ ٢"),
    ],
)
def test_a_glossary_keeps_its_flags(pattern, flag, word, pieces, way):
    segmenter = Segmenter(KAMI, glossaries=[re.compile(pattern, flag)])
    encoder = Encoder(segmenter, {"<unk>": 0, "kami": 1})
    copy = WAYS_TO_COPY[way](Encoder.load(file_of(bytes_of(encoder))))
    assert copy.segmenter.segment(word) == pieces


def test_every_setting_is_read_and_written_again(whole):
    content = json.loads(whole)
    changed = {
        "codes_version": "0.1",
        "separator": "￭",
        "split_digits": True,
        "protected": ["<2de>", "<2aa>"],
        "glossaries": [{"pattern": "z", "flags": 34}, {"pattern": "a", "flags": 256}],
        "vocabulary": ["kami", "to￭"],
    }
    raw = {"raw": True, "fold_case": True, "joiners": "'", "punctuation_runs": True}
    for settings in changed, {**raw, "codes_version": "0.2"}:
        content["settings"].update(settings)
        again = json.loads(bytes_of(Encoder.load(file_of(json.dumps(content)))))
        assert again["settings"] == content["settings"]


def reformatted(**style):
    return lambda data: json.dumps(json.loads(data), **style).encode()


WAYS_TO_SAVE = {
    "model": lambda data: data,
    "codes.txt": lambda data: data,
    "vocab.yml": lambda data: data,
    "model.json.gz": gzip.compress,
    "model.bz2": bz2.compress,
    "model.xz": lzma.compress,
    "sorted": reformatted(sort_keys=True, indent=4),
    "compact": reformatted(separators=(",", ":"), ensure_ascii=False),
    "tabs": reformatted(indent="\t"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "blank-lines": lambda data: b"\n" + data + b"\n\n",
}


@pytest.mark.parametrize("name", WAYS_TO_SAVE)
def test_the_content_identifies_it(folder, learned, name):
    saved(name, WAYS_TO_SAVE[name](bytes_of(learned)))
    assert ids_of(Encoder.load(name)) == ids_of(learned)
    assert ids_of(Encoder(Segmenter(name))) == ids_of(learned)


def test_it_is_compressed_if_its_name_says_so(folder, learned):
    learned.save("model.json.gz")
    assert gzip.decompress(Path("model.json.gz").read_bytes()) == bytes_of(learned)


def test_each_merge_and_each_piece_has_its_own_line(learned):
    data = bytes_of(learned)
    lines = {line.strip().removesuffix(b",").decode() for line in data.splitlines()}
    content = json.loads(data)
    for merge in content["merges"]:
        assert json.dumps(merge, ensure_ascii=False) in lines
    for piece, number in content["pieces"].items():
        assert f"{json.dumps(piece, ensure_ascii=False)}: {number}" in lines


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('  "kami": 4,\n', '  "kami": 4,\n  "kami": 99,\n', "listed twice"),
        ('   "<2de>",\n', "", "'protected' has lost some of its 2 entries"),
        ('"pattern": "am"', '"pattern": "' + "(" * 600 + ")" * 600 + '"', "glossary"),
    ],
    ids=["repeat", "lost line", "deep glossary"],
)
def test_an_edit_that_would_change_ids_is_refused(old, new, message, folder):
    segmenter = Segmenter(KAMI, protect=["<2de>", "<2en>"], glossaries=["am"])
    Encoder(segmenter, {"kami": 5, "<2de>": 1, "<2en>": 1}, toolkit="fairseq").save("model")
    Path("model").write_text(Path("model").read_text().replace(old, new))
    with pytest.raises(BpeError, match=message):
        Encoder.load("model")


@pytest.mark.one_engine
def test_a_file_past_the_limit_is_neither_read_nor_written(folder, monkeypatch):
    encoder = Encoder(Segmenter(KAMI), {"kami": 5}, toolkit="fairseq")
    encoder.save("model")
    monkeypatch.setattr("subword_tools.model.formats.codes_formats.MOST_MIB", 0)
    for call in Encoder.load, encoder.save:
        with pytest.raises(BpeError, match="at most 0 MiB"):
            call("model")


def test_an_ordinary_piece_among_the_other_rows_is_refused(folder):
    content = json.loads(bytes_of(small_tokenizer()))
    content["other_rows"] = [["unheard-of", max(content["pieces"].values()) + 1]]
    Path("edited").write_text(json.dumps(content))
    with pytest.raises(BpeError, match="belongs among its 'pieces'"):
        Encoder.load("edited")
