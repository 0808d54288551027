"""The reader, writer and validator against the reference's."""
import contextlib
import copy
import io
import json
import re
import zipfile

import pyarrow as pa
import pytest
from deltalake import write_deltalake
from pqax.__main__ import main as reference_main

from support import broken_footprints as broken
from support.footprint import differences, read
from support.tools import ours

KEY = {"PQAX_OBFUSCATION_KEY": "a key for these checks only"}


def reference_output(*arguments, expect=(0,)) -> str:
    """Runs the reference's command line in this process, which makes hundreds of runs cheap."""
    out = io.StringIO()
    with contextlib.redirect_stdout(out):
        assert reference_main([str(word) for word in arguments]) in expect, out.getvalue()
    return out.getvalue()


def codes_by_file(output: str) -> list[set[str]]:
    reports = re.split(r"(?m)^.*: (?:valid|invalid, .*), \d+ checks$", output)[:-1]
    return [set(re.findall(r"(?m)^([a-z]+\.\w+): ", report)) for report in reports]


def codes_of_both(contents, folder) -> tuple[list[set[str]], list[set[str]]]:
    files = [folder / f"{number}.pqax" for number in range(len(contents))]
    for file, content in zip(files, contents):
        file.write_bytes(content)
    theirs = "".join(reference_output("check", file, expect=(0, 1)) for file in files)
    return codes_by_file(ours("check", *files, expect=1).stdout), codes_by_file(theirs)


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """The reference's footprints of one table before and after an append. Every name in it holds "secret"."""
    folder = tmp_path_factory.mktemp("nights")
    item = folder / "secret_sales.Lakehouse"
    rows = pa.table({"secret_day": ["secret_a", "secret_b"], "secret_who": [{"secret_name": "secret_x"}] * 2})
    for night in ("older", "newer"):
        write_deltalake(item / "Tables" / "secret_orders", rows, mode="append", partition_by="secret_day",
                        description="secret", configuration={"delta.deletedFileRetentionDuration": "interval 9 days"})
        reference_output("collect", "--mount", item, "--output", folder / f"{night}.pqax")
    return folder / "older.pqax", folder / "newer.pqax"


def test_a_file_broken_for_each_code_gets_that_code_from_both(tmp_path):
    cases = broken.one_for_each_code()
    mine, theirs = codes_of_both([*cases.values(), broken.archive(broken.documents())], tmp_path)
    assert [code for code, found in zip(cases, mine) if code not in found] == []
    assert mine == theirs
    assert mine[-1] == set()


def test_500_mutations_get_the_same_codes_from_both(tmp_path):
    changes, contents = zip(*map(broken.mutation, range(500)))
    mine, theirs = codes_of_both(contents, tmp_path)
    assert [case for case in zip(changes, mine, theirs, strict=True) if case[1] != case[2]] == []
    assert len(set().union(*mine)) >= 20


def test_we_accept_the_references_footprints_and_describe_them_as_it_does(nights, tmp_path):
    package = tmp_path / "model.vpax"
    package.write_bytes(broken.archive({"footprint.pqax": nights[0].read_bytes()}, zipfile.ZIP_STORED))
    ours("check", *nights, package)
    for file in (nights[1], package):
        assert ours("info", file).stdout == reference_output("info", file)
    assert (codes_by_file(ours("check", package, "--part", "other", expect=1).stdout)
            == codes_by_file(reference_output("check", package, "--part", "other", expect=(1,)))
            == [{"embedded.partMissing"}])


def test_the_reference_accepts_all_21_tables_and_several_parts_as_we_write_them(tmp_path):
    entries, commits = broken.documents(), 60_000
    entries["commits.json"] = {"commits": {"table": [1] * commits, "commitId": [str(n) for n in range(commits)]}}
    entries["manifest.json"]["parts"][-1]["tables"]["commits"] = commits
    original, written = tmp_path / "in.pqax", tmp_path / "out.pqax"
    original.write_bytes(broken.archive(entries))

    ours("obfuscate", original, "--output", written, env=KEY)

    reference_output("check", written)
    assert ours("info", written).stdout == reference_output("info", written)
    assert "commits.2.json" in zipfile.ZipFile(written).namelist()
    names = ["sources.name", "sources.identifiers", "tables.namespace", "tables.name", "columns.name", "files.path",
             "physicalColumns.path", "modelBindings.modelName", "tableBindings.modelTable", "columnBindings.modelColumn"]
    values = ["partitions.values", "collection.includesDataValues", "collection.includesPartitionValues"]
    before, after = read(original), read(written)
    for table, field in (place.split(".") for place in names + values):
        for row in before[table] + after[table]:
            row.pop(field, None)
    assert after == before
    assert len(after) == 1 + 21


def test_obfuscated_nights_hold_no_name_and_still_compare(nights, tmp_path):
    hidden = [tmp_path / night.name for night in nights]
    for night, out in zip(nights, hidden):
        ours("obfuscate", night, "--output", out, env=KEY)
        reference_output("check", out)
        assert "secret" in json.dumps(read(night))
        with zipfile.ZipFile(out) as archive:
            assert b"secret" not in b"".join(map(archive.read, archive.namelist()))
    ours("check", *hidden)

    def numbers(text):
        return re.findall(r'(?m)^\s*"\w+": (?:-?[\d.]+|true|false|null),?$', text)

    plain, obfuscated = (reference_output("diff", *pair, "--json") for pair in (nights, hidden))
    assert numbers(obfuscated) == numbers(plain) != []


def test_the_comparer_sees_through_ids_order_and_masks_but_not_values(nights):
    footprint = read(nights[1])
    other = copy.deepcopy(footprint)
    for file in other["files"]:
        file.update(id=file["id"] + 10, path=file["path"].replace("#", "#1"))
    for group in other["rowGroups"]:
        group["file"] += 10
    other["files"].reverse()
    assert differences(footprint, other) == []

    other["tables"][0]["pqaz_more"] = 1
    assert [difference.split()[0] for difference in differences(footprint, other)] == ["tables"]
    other["collection"][0]["collectorApp"] = "another"
    assert differences(footprint, other) == []

    other["columnChunks"][0]["valueCount"] += 1
    del other["commits"][0]
    assert [difference.split()[0] for difference in differences(footprint, other)] == ["columnChunks", "commits"]
    assert differences(footprint, other, ignore=["commits", "columnChunks.valueCount"]) == []
