"""Runs the code blocks of the README and the tutorials as a reader would, and follows every link."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", [one for one in PAGES if one.parent.name != "docs"], ids=lambda page: page.stem)
def test_the_code_blocks_run(examples, page):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)
    assert blocks and {language for language, _ in blocks} <= {"sh", "python", "text"}
    lines = []
    for number, (language, code) in enumerate(blocks):
        if language == "python":
            Path(f"block{number}.py").write_text(code)
            lines.append(f"{sys.executable} {Path.cwd()}/block{number}.py")
        elif language == "sh":
            lines.append(code)
    script = "\n".join(lines)
    # The examples exist already, the program is built, and `./run test` is what runs this.
    script = script.replace("sheetlab examples -o examples", f"cp -rs {examples} examples")
    script = script.replace("./run demo", f"mkdir build; cp -s {BUILD}/sheetlab build; bash -e {ROOT}/scripts/demo.sh")
    script = script.replace("./run test", "true")
    path = f"{BUILD}:{os.environ['PATH']}"
    subprocess.run(["bash", "-euo", "pipefail", "-c", script], check=True, env=os.environ | {"PATH": path})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], anchor
