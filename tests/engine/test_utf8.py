"""The kernel that checks UTF-8, against Python's codec."""

from hypothesis import given
from support import odd_bytes

from subword_tools.engine import kernels


@given(odd_bytes)
def test_utf8_check_agrees_with_python(data):
    assert kernels.is_utf8(data) == (data.decode(errors="ignore").encode() == data)
