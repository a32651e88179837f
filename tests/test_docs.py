"""The examples in the README and the docs, run as they stand."""

import doctest
import inspect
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


def anchor(heading):
    """The name by which a link reaches a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def prose(text):
    return re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)


def options_text(heading):
    """A section of the commands' page, with the sections whose options it says that it takes."""
    pattern = rf"^(#+) {re.escape(heading)}\n(.*?)(?=^##? |^\1 |\Z)"
    text = re.search(pattern, PAGES["commands.md"], re.M | re.S)[2]
    for other in re.findall(r"^#+ (.*)", prose(PAGES["commands.md"]), re.M):
        if f"](#{anchor(other)})" in text:
            text += options_text(other)
    return text


@pytest.mark.parametrize("name", group.subword_tools.list_commands(None))
@pytest.mark.one_engine
def test_every_option_is_documented_with_its_command(name):
    flags = [param.opts[-1] for param in group.load(name).params if param.opts[-1][0] == "-"]
    docs = options_text("Shared options") + options_text(name)
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", docs)] == []


@pytest.mark.one_engine
def test_the_readme_lists_the_folders_in_the_order_of_the_layers():
    folders = {path.parent.name for path in ROOT.glob("subword_tools/*/__init__.py")}
    layers = (ROOT / "pyproject.toml").read_text("utf-8").split("layers = [")[1].split("]")[0]
    in_order = [layer for layer in re.findall(r"\w+", layers) if layer in folders]
    assert re.findall(r"^\| `(\w+)/`", PAGES["README.md"], re.M) == in_order


def written_call(name, function):
    """A call as the manual writes it: every argument with its default, and no types."""
    arguments = [
        argument.replace(annotation=argument.empty)
        for argument in inspect.signature(function).parameters.values()
        if argument.name != "self"
    ]
    return f"{name}{inspect.Signature(arguments)}".replace("'", '"')


@pytest.mark.parametrize("name", subword_tools.__all__)
@pytest.mark.one_engine
def test_every_public_name_is_documented_with_its_arguments(name):
    public = getattr(subword_tools, name)
    if inspect.isclass(public) and issubclass(public, Exception):
        assert f"`{name}`" in PAGES["api.md"]
        return
    calls = [written_call(name, public)]
    for method, function in inspect.getmembers(public, inspect.isroutine):
        if not method.startswith("_") and function.__module__.startswith("subword_tools"):
            calls.append(written_call(f".{method}", function))
    assert [call for call in calls if call not in PAGES["api.md"]] == []


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.one_engine
def test_every_link_leads_somewhere(page):
    here = ROOT / page if page == "README.md" else ROOT / "docs" / page
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", prose(PAGES[page])):
        name, _, section = link.partition("#")
        target = here.parent / name if name else here
        assert target.exists(), link
        if section:
            headings = re.findall(r"^#+ (.*)", prose(target.read_text("utf-8")), re.M)
            assert section in map(anchor, headings), link


@pytest.mark.parametrize("page", ["README.md", "development.md", "tokenizer.md"])
@pytest.mark.one_engine
def test_every_source_file_that_is_named_exists(page):
    paths = re.findall(r"`(\w+/[\w/]*\.(?:py|h|cpp))`", PAGES[page])
    folders = [ROOT, ROOT / "subword_tools", ROOT / "subword_tools/engine/native"]
    assert paths
    assert [path for path in paths if not any((top / path).exists() for top in folders)] == []
