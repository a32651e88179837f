"""The examples in the README and the docs, run as they stand."""

import doctest
import re
import shutil

import pytest
from support import ROOT

import subword_tools
from subword_tools.cli import group

PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.M | re.S)


@pytest.fixture(autouse=True)
def samples(folder):
    shutil.copytree(ROOT / "data", "data")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_commands_print_what_is_shown(page, shell):
    steps = re.findall(
        r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    )
    assert steps
    for command, shown in steps:
        assert shell(f"set +o pipefail; exec 2>&1; {command}").out == shown, command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_prints_what_is_shown(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("name", group.subword_tools.list_commands(None))
@pytest.mark.one_engine
def test_every_option_is_documented(name):
    flags = [param.opts[-1] for param in group.load(name).params if param.opts[-1][0] == "-"]
    docs = "".join(PAGES.values())
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", docs)] == []


@pytest.mark.one_engine
def test_the_readme_has_a_line_for_each_folder():
    folders = {path.parent.name for path in ROOT.glob("subword_tools/*/__init__.py")}
    assert set(re.findall(r"^\| `(\w+)/`", PAGES["README.md"], re.M)) == folders


@pytest.mark.one_engine
def test_every_public_name_is_documented():
    docs = "".join(PAGES.values())
    assert [name for name in subword_tools.__all__ if not re.search(rf"`{name}[(`]", docs)] == []
