"""The tests are laid out as the package is, and share code only through support modules."""

import ast
from collections import Counter

import pytest
from support import ROOT

pytestmark = pytest.mark.one_engine

TESTS = ROOT / "tests"


def names_imported_by(path):
    """Yield each part of each dotted name in the file's import statements."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield from node.module.split(".")
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield from alias.name.split(".")


def test_no_file_imports_a_test_file():
    test_modules = {path.stem for path in TESTS.rglob("test_*.py")}
    for path in TESTS.rglob("*.py"):
        assert test_modules.isdisjoint(names_imported_by(path)), path


def test_each_folder_of_the_package_has_a_folder_of_tests():
    packages = {path.parent.name for path in ROOT.glob("subword_tools/*/__init__.py")}
    tested = {path.parent.name for path in TESTS.glob("*/test_*.py")}
    assert packages <= tested


@pytest.mark.parametrize("top", ["subword_tools", "tests"])
def test_no_folder_holds_more_than_16_source_files(top):
    sources = [path for path in (ROOT / top).rglob("*") if path.suffix in (".py", ".h", ".cpp")]
    sizes = Counter(path.parent.relative_to(ROOT).as_posix() for path in sources)
    assert top in sizes
    assert {folder: size for folder, size in sizes.items() if size > 16} == {}
