"""Runs another project's own code, unedited: `python call.py FOLDER FUNCTION ARGUMENT...`.

It prints the result as JSON. Only the modules that a function names are loaded from the folder.
The rest of their packages, and their heavy dependencies, are mocks.
"""

import json
import random
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

MOCKED = {"fairseq", "joeynmt", "laserembeddings", "onmt", "sockeye"}
MOCKED |= {"importlib_metadata", "sacremoses", "sentencepiece", "torch", "transliterate"}


class Mocks:
    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self, is_package=True) if name.split(".")[0] in MOCKED else None

    def create_module(self, spec):
        return MagicMock(__path__=[], __spec__=spec)

    def exec_module(self, module):
        module.register_bpe = lambda *_, **__: lambda cls: cls
        module.FairseqDataclass = object
        module.cached_path = module.PathManager.get_local_path = str
        module.file_utils = module


def load(name):
    spec = spec_from_file_location(name, Path(sys.argv[1], *name.split(".")).with_suffix(".py"))
    package, _, last = name.rpartition(".")
    __import__(package)
    sys.modules[name] = module = module_from_spec(spec)
    setattr(sys.modules[package], last, module)
    spec.loader.exec_module(module)
    return module


def segmented(caller, calls, text):
    lines = Path(text).read_text("utf-8").split("\n")
    return type(caller.bpe).__module__, [call(line) for call in calls for line in lines]


def joeynmt_segments(text):
    make = load("joeynmt.tokenizers").SubwordNMTTokenizer
    plain, filtered = make(codes="codes"), make(codes="codes", dropout=0.1)
    pieces = Path("vocab").read_text("utf-8").split()[:400:2]
    specials = ["<unk>", "<pad>", "<s>", "</s>"]
    indices = {"unk_index": 0, "eos_index": 3, "sep_index": None}
    filtered.set_vocab(SimpleNamespace(_itos=pieces, specials=specials, lang_tags=[], **indices))
    random.seed(42)
    return segmented(plain, [plain, filtered, lambda line: filtered(line, is_train=True)], text)


def fairseq_segments(text):
    make = load("fairseq.data.encoders.subword_nmt_bpe").SubwordNMTBPE
    caller = make(SimpleNamespace(bpe_codes="codes", bpe_separator="@@"))
    return segmented(caller, [caller.encode], text)


def fairseq_fastbpe(codes):
    caller = load("fairseq.data.encoders.fastbpe").fastBPE(SimpleNamespace(bpe_codes=codes))
    return segmented(caller, [caller.encode], "text")


def laserembeddings_segments(text):
    load("laserembeddings.utils")
    caller = load("laserembeddings.preprocessing").BPE("fastbpe", "vocab")
    return segmented(caller, [caller.encode_tokens], text)


def pyonmttok_raw(text):
    from pyonmttok import Tokenizer

    tokenizer = Tokenizer("aggressive", joiner_annotate=True, bpe_model_path="c")
    lines = map(tokenizer, Path(text).read_text("utf-8").split("\n")[:-1])
    return [(" ".join(pieces), tokenizer.detokenize(pieces)) for pieces in lines]


def fairseq_ids(path):
    module = load("fairseq.data.dictionary")
    module.PathManager.get_local_path = str
    return module.Dictionary.load(path).symbols


def fairseq_binarises(text):
    """Writes TEXT.bin and TEXT.idx with the dictionary d, as fairseq-preprocess does."""
    import numpy
    import torch

    class Tensor(numpy.ndarray):
        def numpy(self):
            return self

    torch.IntTensor = lambda size: numpy.zeros(size, numpy.int32).view(Tensor)
    torch.utils.data.Dataset = object
    load("fairseq.file_io"), load("fairseq.tokenizer"), load("fairseq.file_chunker_utils")
    import_module("fairseq.data").FairseqDataset = object
    load("fairseq.data.indexed_dataset")
    with open("d", encoding="utf-8") as file:
        dictionary = load("fairseq.data.dictionary").Dictionary.load(file)
    module = load("fairseq.binarizer")
    binarizer = module.VocabularyDatasetBinarizer(dictionary, append_eos=True)
    return module.FileBinarizer.multiprocess_dataset(
        text, "mmap", binarizer, text, vocab_size=len(dictionary), num_workers=1
    ).num_seq


def fairseq_reads(name):
    """Returns the pieces of each line of NAME.bin, by the dictionary d."""
    import torch

    torch.from_numpy = lambda array: array
    torch.utils.data.Dataset = object
    load("fairseq.file_io"), load("fairseq.tokenizer"), load("fairseq.file_chunker_utils")
    import_module("fairseq.data").FairseqDataset = object
    data_set = load("fairseq.data.indexed_dataset").MMapIndexedDataset(name)
    with open("d", encoding="utf-8") as file:
        symbols = load("fairseq.data.dictionary").Dictionary.load(file).symbols
    return [" ".join(symbols[i] for i in data_set[line]) for line in range(len(data_set))]


def use_real_transformers():
    sys.meta_path.pop(0)  # this one is installed whole
    sys.path.insert(0, str(Path(sys.argv[1], "transformers")))


def transformers_checks(name):
    """Runs a function of with_transformers.py, which asserts for itself."""
    use_real_transformers()
    return getattr(import_module("with_transformers"), name)()


def transformers_checks_portable(name):
    """Runs a function of compat/with_portable_folders.py, which asserts for itself."""
    use_real_transformers()
    return getattr(import_module("compat.with_portable_folders"), name)()


def transformers_pads(code):
    use_real_transformers()
    exec(code, names := {})
    return names["tokenizer"](["toru toru toru", "toru"], padding=True)["input_ids"]


def sockeye_ids(path):
    load("sockeye.constants"), load("sockeye.utils")
    ids = load("sockeye.vocab").vocab_from_json(path)
    return sorted(ids, key=ids.get)


def onmt_ids(path):
    tokens = load("onmt.constants").DefaultTokens
    options = MagicMock(
        default_specials=[tokens.UNK, tokens.PAD, tokens.BOS, tokens.EOS],
        src_vocab=path,
        src_vocab_size=32768,
        src_words_min_frequency=0,
        vocab_size_multiple=1,
        n_src_feats=0,
    )
    return load("onmt.inputters.inputter").build_vocab(options, {"src": []})["src"].ids_to_tokens


def joeynmt_ids(path):
    load("joeynmt.helpers")
    tokens = {"unk_token": "<unk>", "pad_token": "<pad>", "bos_token": "<s>", "eos_token": "</s>"}
    ids = {"unk_id": 0, "pad_id": 1, "bos_id": 2, "eos_id": 3}
    specials = SimpleNamespace(**tokens, **ids, sep_token=None, lang_tags=[])
    return load("joeynmt.vocabulary")._build_vocab({"voc_file": path}, specials)._itos


def pymarian_ids(path):
    """Returns the pieces in order of Marian's ids. If the file is missing, Marian writes it.

    Marian shows no ids, so a tiny model is trained on the file `text`, and is then changed to
    prefer lower ids. Its best translations of one piece are then all the pieces in order.
    """
    import _pymarian
    import numpy

    common = f"--vocabs {path} {path} --cpu-threads 1 --workspace 32 --quiet"
    _pymarian.Trainer(
        f"{common} --model m.npz --train-sets text text --after-batches 1 --no-shuffle "
        "--type transformer --dim-emb 8 --transformer-heads 1 --transformer-dim-ffn 8"
    ).train()
    model = dict(numpy.load("m.npz"))
    size = model["decoder_ff_logit_out_b"].size
    model["decoder_ff_logit_out_Wt"][:] = 0
    model["decoder_ff_logit_out_b"][:] = -numpy.arange(size)
    numpy.savez("m.npz", **model)
    translator = _pymarian.Translator(
        f"{common} --models m.npz --n-best --beam-size {size} --max-length-factor 0.5 "
        "--allow-unk --allow-special"
    )
    try:
        translations = translator.translate("x")
    except UnicodeDecodeError as error:  # DEL comes out as Marian writes it
        translations = error.object.replace(b"\xc1\xbf", b"\x7f").decode()
    pieces = [line.split(" ||| ")[1] for line in translations.rstrip("\n").split("\n")]
    return [piece or "</s>" for piece in pieces]  # the end token gives an empty translation


if __name__ == "__main__":
    sys.meta_path.insert(0, Mocks())
    sys.path.append(sys.argv[1])
    print(json.dumps(globals()[sys.argv[2]](*sys.argv[3:])))
