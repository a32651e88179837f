"""Lists the jobs on plain text, and joins them with those of the other *_jobs.py files.

Each of these files defines up to four dictionaries:

INPUTS      the files that the jobs read, each with the untimed command that makes it
MODELS      the peers' models, each with the untimed entrant that learns it
JOBS        the jobs of the default run, each with the entrants that are timed on it
MORE_JOBS   the jobs that run only with --slow or --only

An input or a model is made when a command first names it.
"""

from benchmarks import carry_jobs, id_jobs, parallel_jobs, raw_jobs
from benchmarks.entrants import OURS, Entrant, nmt, on_two_cores, ours, peer, python_engine


def learners(name: str) -> list[Entrant]:
    """Return an entrant for each tool that learns from the corpus NAME.txt."""
    task = f"{name}.txt $MERGES"
    codes = f"{name}.codes"
    learn = f"learn-bpe -s $MERGES -i {name}.txt"
    entrants = [
        ours(learn, codes),
        peer("gigabpe", f"$PEER gigabpe_learn {task}", "other ties", slow=False),
        peer("YouTokenToMe", f"$PEER youtokentome_learn {task} {name}.yttm", "word-start marker"),
        peer("SentencePiece", f"$PEER sentencepiece_learn {task} {name}.spm", "word-start marker"),
        peer("gigatoken", f"$PEER gigatoken_learn {task}", "bytes, GPT-2's words"),
        peer("tokenizers-0.23", f"$PEER tokenizers_learn {task} {name}.json", "other ties"),
        peer("fastBPE", f"fast learnbpe $MERGES {name}.txt", "other ties"),
        python_engine(learn, codes),
        nmt(on_two_cores(learn), codes),
    ]
    return [entrant._replace(also_reads=f"{name}.txt.symbols") for entrant in entrants]


APPLY = "apply-bpe -c mixed.codes"
PLAIN_APPLY = ours(f"{APPLY} -i mixed.txt", "mixed.bpe", "plain apply-bpe")
GLOSSARIES = rf"{APPLY} -i tenth.txt --glossaries '\d+' LibreOffice"
DROPOUT = f"{APPLY} -i tenth.txt --dropout 0.1"
FILTERED = f"{APPLY} -i mixed.txt --vocabulary mixed.pieces --vocabulary-threshold 50"

INPUTS = {
    "mixed.txt.symbols": "$PEER prepare mixed.txt",
    "cjk.txt.symbols": "$PEER prepare cjk.txt",
    "mixed.codes": "learn-bpe -s $MERGES -i mixed.txt",
    "cjk.codes": "learn-bpe -s $MERGES -i cjk.txt",
    "polish.codes": "learn-bpe --dict-input -s 50000 -i polish.dict",
    "mixed.bpe": "apply-bpe -c mixed.codes -i mixed.txt",
    "cjk.bpe": "apply-bpe -c cjk.codes -i cjk.txt",
    "mixed.vocab": "get-vocab -i mixed.txt",
    "mixed.pieces": "get-vocab -i mixed.bpe",
    "mixed.fastbpe": "tail -n +2 mixed.codes | sed 's/$/ 1/'",
    "tenth.txt": "awk 'NR % 10 == 0' mixed.txt",
    "tenth.bpe": "awk 'NR % 10 == 0' mixed.bpe",
    "mixed.filtered": FILTERED,
    "tenth.glossed": GLOSSARIES,
    "first.txt": "head -n $(($(wc -l < mixed.txt) / 2)) mixed.txt",
    "second.txt": "tail -n +$(($(wc -l < mixed.txt) / 2 + 1)) mixed.txt",
    "mixed.gz": "gzip -n < mixed.txt",
    "shards": "mkdir shards && split -n l/20 -d --filter 'gzip -n > $FILE.gz' mixed.txt shards/",
    "one.sum": "cksum < mixed.bpe",
    "ten.sum": "cat" + " mixed.bpe" * 10 + " | cksum",
    "line.txt": "head -n 1 tenth.txt",
    "protected.txt": "awk -v most=$PROTECTED 'NR <= most {print $1}' mixed.vocab",
    "protected-line.txt": "tail -n 1 protected.txt",
    # mixed.txt has no Chinese or Japanese, so nearly all of this is byte pieces.
    "cjk.bytes": f"{APPLY} -i cjk.txt --vocabulary mixed.pieces --byte-fallback",
    "cjk-line.txt": "printf '山%.0s' $(seq $CHARACTERS) && echo",
    "cjk-line.bytes": f"{APPLY} -i cjk-line.txt --vocabulary mixed.pieces --byte-fallback",
    "numbers.txt": "seq $NUMBERS",
    "few-numbers.txt": "seq $((NUMBERS / 10))",
    **raw_jobs.INPUTS,
    "raw-tenth.txt.symbols": "$PEER prepare raw-tenth.txt",
    **id_jobs.INPUTS,
    **parallel_jobs.INPUTS,
    **carry_jobs.INPUTS,
}
LEARNERS = {entrant.name: entrant for entrant in learners("mixed")}
MODELS = {
    "mixed.json": LEARNERS["tokenizers-0.23"],
    "mixed.yttm": LEARNERS["YouTokenToMe"],
    "bytes.json": peer("tokenizers-0.23", "$PEER byte_level_learn tenth.txt $IDS bytes.json"),
    **id_jobs.MODELS,
}

PURE_PYTHON = ("Python engine", "subword-nmt")  # on cjk.txt, these would take many minutes
POLISH = INPUTS["polish.codes"]
TEN = "cat" + " mixed.txt" * 10
UNDO = "remove-bpe < written"
CHECK_JOINT = f"""{APPLY} -i first.txt | get-vocab | cmp - v1 &&
    {APPLY} -i second.txt | get-vocab | cmp - v2 && rm v1 v2 && cat written"""
SORT = "LC_ALL=C sort"
PERL = rf"""perl -CS -ne 'print "$_\n" for /\p{{L}}+/g' < mixed.txt | {SORT} | LC_ALL=C uniq -c |
    awk '{{print $2, $1}}'"""
WC = Entrant("wc -w", "LC_ALL=C.UTF-8 wc -w mixed.txt", differs="only counts")

# The first entrant of a job is ours, and the others' times are given as multiples of its time.
JOBS = {
    "learn mixed.txt": learners("mixed"),
    "apply mixed.txt": [
        ours(PLAIN_APPLY.command, "mixed.bpe"),
        peer(
            "gigatoken",
            "$PEER gigatoken_apply mixed.txt bytes.json",
            "byte-level model; ids, not written",
            slow=False,
        ),
        peer(
            "fastokens",
            "$PEER fastokens_apply mixed.txt bytes.json",
            "byte-level model; ids, not written",
            slow=False,
        ),
        peer("tokenizers-1.0", "$PEER tokenizers_apply mixed.txt mixed.json", "ids, not written"),
        peer(
            "YouTokenToMe",
            "python -c 'from youtokentome.yttm_cli import main; main()' encode "
            "--model mixed.yttm --output_type subword --n_threads 2 < mixed.txt",
            "word-start marker",
        ),
        peer("fastBPE", "fast applybpe scratch mixed.txt mixed.fastbpe")._replace(
            same_as="mixed.bpe", result="cat scratch && rm scratch"
        ),
        python_engine(PLAIN_APPLY.command, "mixed.bpe"),
        nmt(on_two_cores(PLAIN_APPLY.command), "mixed.bpe"),
    ],
    **id_jobs.JOBS,
}
MORE_JOBS = {
    "learn cjk.txt": [entrant for entrant in learners("cjk") if entrant.name not in PURE_PYTHON],
    "learn polish.dict": [
        ours(POLISH, "polish.codes"),
        python_engine(POLISH, "polish.codes"),
    ],
    **raw_jobs.MORE_JOBS,
    **id_jobs.MORE_JOBS,
    **parallel_jobs.MORE_JOBS,
    **carry_jobs.MORE_JOBS,
    "apply, no word repeats": [
        ours(f"{APPLY} -i numbers.txt", "numbers.txt", result=UNDO),
        ours(f"{APPLY} -i few-numbers.txt", "few-numbers.txt", "a tenth of it", UNDO),
    ],
    "apply --vocabulary": [ours(FILTERED, "mixed.filtered"), PLAIN_APPLY],
    "apply --columns": [
        ours(
            f"{APPLY} -i pairs.txt --columns 1,2",
            None,
            result="paste - - < mixed.bpe | cmp - written",
        ),
        PLAIN_APPLY,
    ],
    "apply --glossaries, a tenth": [
        ours(GLOSSARIES, "tenth.glossed"),
        nmt(on_two_cores(GLOSSARIES), "tenth.glossed"),
    ],
    "apply --dropout, a tenth": [
        ours(DROPOUT, "tenth.txt", result=UNDO),
        nmt(on_two_cores(DROPOUT), None),
    ],
    "apply one line, 20 processes": [
        ours(f"seq 20 | xargs -I N {APPLY} -i line.txt", None),
        nmt(f"seq 20 | xargs -I N subword-nmt {APPLY} -i line.txt", "previous", slow=False),
    ],
    "start with 100,000 protected strings": [
        ours(f"{APPLY} -i protected-line.txt --protect protected.txt", "protected-line.txt"),
        ours(f"{APPLY} -i protected-line.txt", "protected-line.txt", "plain apply-bpe", UNDO),
    ],
    "API, a call a line, a tenth": [
        ours("$PEER each_line subword_tools mixed.codes tenth.txt", "tenth.bpe"),
        ours("$PEER each_line subword_tools.compat mixed.codes tenth.txt", "tenth.bpe", "compat"),
        nmt("$PEER each_line subword_nmt mixed.codes tenth.txt", "tenth.bpe"),
    ],
    "compat with dropout, a tenth": [
        ours("$PEER each_line subword_tools.compat mixed.codes tenth.txt 0.1", None),
        nmt("$PEER each_line subword_nmt mixed.codes tenth.txt 0.1", "previous"),
    ],
    "get-vocab": [ours("get-vocab -i mixed.txt", "mixed.vocab"), WC],
    "remove-bpe": [ours("remove-bpe -i mixed.bpe", "mixed.txt"), WC],
    "remove-bpe, byte pieces": [
        ours("remove-bpe --byte-fallback -i cjk.bytes", "cjk.txt"),
    ],
    "remove-bpe, one line of byte pieces": [
        ours("remove-bpe --byte-fallback -i cjk-line.bytes", "cjk-line.txt"),
    ],
    "stats": [
        ours(
            "subword-tools stats -i mixed.txt --json",
            None,
            result="$PEER check_stats written mixed.vocab",
        ),
        ours("get-vocab -i mixed.txt", "mixed.vocab", "get-vocab"),
    ],
    "sweep, eight sizes": [
        ours(
            "subword-tools sweep -c mixed.codes -i mixed.txt --json",
            None,
            result="$PEER check_sweep written mixed.pieces",
        ),
        PLAIN_APPLY,
    ],
    "get-vocab --word-regex": [
        ours(rf"get-vocab -i mixed.txt --word-regex '\p{{L}}+' | {SORT}", None),
        Entrant("perl, sort, uniq", PERL, same_as="previous"),
    ],
    "learn jointly, two halves": [
        ours(
            "learn-joint-bpe-and-vocab -s $MERGES -i first.txt second.txt --write-vocabulary v1 v2",
            "mixed.codes",
            result=CHECK_JOINT,
        ),
        LEARNERS[OURS]._replace(name="learn-bpe"),
    ],
    "apply to 20 gzip shards": [
        ours(
            f"{APPLY} -i shards/* --output-dir out", "mixed.bpe", result="zcat out/* && rm -r out"
        ),
        ours(f"{APPLY} -i mixed.gz -o o.gz", "mixed.bpe", "one gzip file", "zcat o.gz && rm o.gz"),
    ],
    "learn ten copies, piped": [
        ours(f"{TEN} | learn-bpe -s $MERGES --min-frequency 20", "mixed.codes"),
        ours("cat mixed.txt | learn-bpe -s $MERGES", "mixed.codes", "one copy"),
    ],
    "apply ten copies, piped": [
        ours(f"{TEN} | {APPLY} | cksum", "ten.sum"),
        ours(f"cat mixed.txt | {APPLY} | cksum", "one.sum", "one copy"),
    ],
}
