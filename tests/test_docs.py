"""The docs' examples run, and their links and tables are true."""

import re
import shlex
import sys

import pytest
from typer.main import get_command

from sabr.cli import app, main
from sabr.home import CHECKOUT
from sabr.pipeline.catalog import EXPORTS
from sabr.settings import Settings, choose_settings

DOCS = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def blocks(language):
    texts = (doc.read_text(encoding="utf-8") for doc in DOCS)
    return [block for text in texts for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def commands(language):
    lines = (shlex.split(line, comments=True) for block in blocks(language) for line in block.splitlines())
    return [words[1:] for words in lines if len(words) > 1 and re.search(r"(^|/)sabr$", words[0])]


def test_shell_examples_run_on_the_demo_league(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert commands("sh")
    for arguments in commands("sh"):
        monkeypatch.setattr(sys, "argv", ["sabr", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code == 0, arguments
        assert "-o" not in arguments or (tmp_path / arguments[-1]).stat().st_size


def test_examples_that_serve_or_download_at_least_parse():
    assert commands("console")
    for name, *arguments in commands("console"):
        assert get_command(app).commands[name].make_context(name, arguments).params


def test_python_examples_run(capsys):
    for block in blocks("python"):
        exec(block, {})
    assert "win_probability" in capsys.readouterr().out


def test_the_settings_example_is_the_defaults_and_names_them_all(tmp_path):
    (block,) = blocks("toml")
    (tmp_path / "settings.toml").write_text(block, encoding="utf-8")
    assert choose_settings("career", tmp_path / "settings.toml") == Settings()
    assert all(name in block for name in Settings.model_fields)


def test_every_table_and_command_is_documented():
    text = (CHECKOUT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert all(f"| `{table}` |" in text for table in EXPORTS)
    assert all(re.search(rf"`(sabr )?{name}\b", text) for name in get_command(app).commands)


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    targets = re.findall(r"\]\((?!http)([^)#]+)", doc.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (doc.parent / target).exists()]
