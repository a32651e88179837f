"""No library call destroys a file that it needs."""

from pathlib import Path

import pytest
from support import contents

from subword_tools import Segmenter, remove_bpe_file, run_batch

pytestmark = pytest.mark.one_engine


def test_the_library_refuses_too(folder):
    a, b = Path("a"), Path("b")
    a.write_text("kami\n")
    b.write_text("toru\n")
    before = contents()
    with pytest.raises(ValueError, match="is the codes"):
        Segmenter("C").segment_file(a, "C")
    with pytest.raises(ValueError, match="is an input"):
        remove_bpe_file([a, b], b)
    with pytest.raises(ValueError, match="is an input"):
        remove_bpe_file(Path().glob("[ab]"), b)
    with a.open("ab") as appended, pytest.raises(ValueError, match="is the input"):
        remove_bpe_file(a, appended)
    with pytest.raises(ValueError, match="is an input"):
        run_batch(remove_bpe_file, [a], ".")
    assert contents() == before
