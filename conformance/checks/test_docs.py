"""The manual's commands run, print what it shows, and its links lead somewhere."""
import re
import shutil

import pytest

from support.tools import OURS, ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
# These need Azure, or are the build and the checks themselves.
CANNOT_RUN = re.compile(r"^(az|curl|mvn|infra/\S+|conformance/(run|bench)|\.ci/\S+)\s|--workspace|--share|https://|abfss://|\$\(az |bicepparam")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def commands_of(page):
    """Each command with the output that the page shows for it, or None."""
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        text = text.replace("\\\n", "")
        if language == "console":
            yield from (tuple(step.split("\n", 1)) for step in re.split(r"^\$ ", text, flags=re.M)[1:])
        elif language == "sh":
            yield from ((command[0], None) for command in re.finditer(r"^.*<<'END'\n(?s:.*?)^END$|^.+", text, re.M))


def runnable(page):
    return [(command, shown) for command, shown in commands_of(page) if not CANNOT_RUN.search(command.split("\n")[0])]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Looks like a clone in which `./pqax run` has run."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "pqax").symlink_to(OURS)
    (folder / "conformance").symlink_to(ROOT / "conformance")
    run("sh", "-c", 'cd "$0" && ./pqax run', folder)
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=name_of)
def test_every_command_runs_and_prints_what_is_shown(page, home, tmp_path):
    folder = shutil.copytree(home, tmp_path / "clone", symlinks=True)
    for command, shown in runnable(page):
        printed = run("bash", "-o", "pipefail", "-c", f'cd "$0" && {command}', folder).stdout
        if shown is not None:
            pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in shown.splitlines())
            assert re.fullmatch(pattern, printed), f"{command} printed:\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_command_hides_from_that_test(page):
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert language in ("sh", "console") or not re.search(r"^\./pqax ", text, re.M), text


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], f"{path}#{heading}"
