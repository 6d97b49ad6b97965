"""The docs' examples run, and their links and tables are true."""

import re
import shlex
import shutil
import sys

import pytest
from streamlit.web import cli
from typer.main import get_command

import sabr
from sabr.cli import app, main
from sabr.home import CHECKOUT
from sabr.pipeline.catalog import EXPORTS
from sabr.settings import Settings, choose_settings
from sabr.sources import download
from tests.fixtures import matches, riot

DOCS = [*sorted(CHECKOUT.glob("*.md")), *sorted((CHECKOUT / "docs").glob("*.md"))]


def blocks(doc, language):
    return re.findall(rf"```(?:{language})\n(.*?)```", doc.read_text(encoding="utf-8"), re.DOTALL)


def commands(doc):
    lines = (shlex.split(line, comments=True) for block in blocks(doc, "sh") for line in block.splitlines())
    return [words[1:] for words in lines if words and re.search(r"(^|/)sabr$", words[0])]


def each(docs):
    return pytest.mark.parametrize("doc", docs, ids=lambda doc: doc.name)


@pytest.fixture
def desk(tmp_path, demo_home, monkeypatch):
    """A folder with the files that the docs name. The server's start and the download are stood in for."""
    shutil.copytree(demo_home, tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    matches.save(tmp_path / "scrims.csv", matches.season())
    riot.save(tmp_path / "spring-cup", riot.match())
    matches.write_reference(tmp_path / "vct.duckdb")
    monkeypatch.setattr(download, "download", lambda url, path, progress: shutil.copy("vct.duckdb", path))
    monkeypatch.setattr(cli, "main", lambda *_, **__: None)
    return tmp_path


@each(list(filter(commands, DOCS)))
def test_commands_run(doc, desk, monkeypatch):
    for arguments in commands(doc):
        monkeypatch.setattr(sys, "argv", ["sabr", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code == 0, arguments
        assert "-o" not in arguments or (desk / arguments[-1]).stat().st_size


@each([doc for doc in DOCS if blocks(doc, "python")])
def test_python_examples_run(doc, desk):
    for block in blocks(doc, "python"):
        exec(block, names := {})
        assert names["sabr"] is sabr


@each(DOCS)
def test_no_command_escapes_the_tests(doc):
    assert not [
        block for block in blocks(doc, "console|bash|shell") if re.search(r"^sabr ", block, re.MULTILINE)
    ]
    named = re.findall(r"`sabr ([a-z][a-z-]*)", doc.read_text(encoding="utf-8"))
    assert set(named) <= set(get_command(app).commands)


def test_the_settings_example_is_the_window_model_and_names_them_all(tmp_path):
    (block,) = blocks(CHECKOUT / "docs" / "reference.md", "toml")
    (tmp_path / "settings.toml").write_text(block, encoding="utf-8")
    assert choose_settings("career", tmp_path / "settings.toml") == choose_settings("window")
    assert all(name in block for name in Settings.model_fields)


def test_every_table_command_and_function_is_documented():
    text = (CHECKOUT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert not [table for table in EXPORTS if f"| `{table}` |" not in text]
    assert not [name for name in get_command(app).commands if not re.search(rf"`(sabr )?{name}\b", text)]
    assert not [name for name in sabr.__all__ if not re.search(rf"`(sabr\.)?{name}\b", text)]


@each(DOCS)
def test_links_lead_somewhere(doc):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text(encoding="utf-8")):
        target = doc.parent / path if path else doc
        assert target.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
