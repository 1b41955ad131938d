"""The manual's examples. Each page runs in an empty folder, block by block.

`console` blocks run their `$` lines, `play=FILE` blocks their `>` lines, and `python` blocks whole.
What is written under a line must appear in its output. `file=NAME` blocks are saved, and
`append=NAME` blocks added to that file. A `from=NAME` block must be part of that file in
`examples`, of which the folder has a copy.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*) ?([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def runs(block):
    return block[0] in ("console", "python") or block[1].startswith("play=")


def steps(body, marker):
    for step in re.split(rf"^{re.escape(marker)} ", body.replace("\\\n", ""), flags=re.MULTILINE)[
        1:
    ]:
        typed, *expected = step.splitlines()
        yield typed, expected


def assert_shows(typed, expected, output):
    rest = " ".join(output.split())
    for line in expected:
        for piece in " ".join(line.split()).split("..."):
            assert piece.strip() in rest, f"{typed}\ndoes not show: {line}\n{output}"
            rest = rest[rest.index(piece.strip()) + len(piece.strip()) :]


def as_case(page):
    slow = page.name != "tutorial.md" and "simulate" in page.read_text(encoding="utf-8")
    return pytest.param(page, id=page.name, marks=[pytest.mark.long] if slow else [])


@pytest.mark.parametrize("page", [as_case(page) for page in PAGES if any(map(runs, blocks(page)))])
def test_examples_do_what_the_page_says(page, cli):
    names = {"__name__": "__main__"}
    shutil.copytree(ROOT / "examples", "examples")
    for language, options, body in blocks(page):
        key, _, value = options.partition("=")
        if key == "file":
            Path(value).write_text(body, encoding="utf-8")
        elif key == "append":
            Path(value).write_text(f"{Path(value).read_text('utf-8')}\n\n{body}", encoding="utf-8")
        elif key == "from":
            assert body in Path("examples", value).read_text(encoding="utf-8")
        elif key == "play":
            for typed, expected in steps(body, ">"):
                ran = cli("play", *value.split(), stdin=typed)
                assert ran.status == 0 or expected, f"{typed}\n{ran.err}"
                assert_shows(typed, expected, ran.out + ran.err)
        elif language == "console":
            for typed, expected in steps(body, "$"):
                program, *arguments = shlex.split(typed, comments=True)
                assert program == "legendlog"
                ran = cli(*arguments)
                assert ran.status == 0, f"{typed}\n{ran.out}{ran.err}"
                assert_shows(typed, expected, ran.out + ran.err)
        elif language == "python":
            exec(compile(body, page.name, "exec"), names)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """Each link within the project, as its file and the heading that it names, if any."""
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / name).resolve() if name else page, heading


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in links(page):
        assert file.exists(), file
        assert not heading or heading in anchors(file), f"{file.name}#{heading}"


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "index.md"
    assert set(PAGES[1:]) - {file for file, _ in links(index)} == {index}
