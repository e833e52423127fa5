"""The commands and code of the docs. Fenced blocks need no file or download, and are run."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TEXT = "\n".join(file.read_text() for file in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def run(command, folder):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": PATH}, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize(
    ("language", "program"), [("sh", ["sh", "-ec"]), ("python", [sys.executable, "-c"])]
)
def test_the_fenced_blocks_run(language, program, tmp_path):
    blocks = re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL)
    assert blocks
    for block in blocks:
        run([*program, block], tmp_path)


def test_the_other_commands_use_options_that_exist(tmp_path):
    lines = re.findall(r"(?:^    |`)(scales [^`\n]* -o [^`\n]*)", TEXT.replace("\\\n", ""), re.M)
    assert len(lines) > 20
    for line in lines:
        run([*shlex.split(line), "--help"], tmp_path)


def test_the_readme_shows_what_its_command_prints(tmp_path):
    arguments, shown = re.search(r"--release -- (.*)\n\n```text\n([^`]*)", TEXT).groups()
    printed = run(["scales", *arguments.split()], tmp_path)
    for line in shown.splitlines():
        assert re.search(".*".join(map(re.escape, line.strip("│├└─ ").split("…"))), printed), line
