"""The cells of notebooks/act-on-findings.ipynb in real Spark, and what the next night makes of their work."""
import json
import shutil
import time
from unittest import mock

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import spark
from support.small_estate import night, size_of, table_of, write_with_dead_files
from support.tools import ROOT

CELLS = [cell for cell in json.loads((ROOT / "notebooks/act-on-findings.ipynb").read_text())["cells"] if cell["cell_type"] == "code"]


def run_notebook(session, **parameters):
    """As Fabric does, this sets a pipeline's parameters after the cell that declares them."""
    names = {"spark": session}
    for cell in CELLS:
        exec("".join(cell["source"]), names)
        if "parameters" in cell["metadata"].get("tags", []):
            assert parameters.keys() <= names.keys()
            names.update(parameters)


def files_of(folder):
    return {file: file.stat().st_size for file in folder.rglob("*") if file.is_file()}


def test_by_default_the_notebook_does_not_act():
    defaults = {}
    exec("".join(CELLS[0]["source"]), defaults)

    assert CELLS[0]["metadata"]["tags"] == ["parameters"] and defaults["ACT"] is False


@pytest.mark.full
def test_it_does_only_what_is_approved_fresh_and_within_budget_and_the_next_night_shows_the_saving(tmp_path, capsys):
    north, south, out = tmp_path / "North", tmp_path / "South", tmp_path / "out"
    dead, replaced, large, small = (table_of(north, "dead `1`; x"), table_of(north, "replaced"), table_of(south, "large"),
                                    table_of(south, "small"))
    for table, rows in [(dead, 1000), (replaced, 1000), (large, 100_000)]:
        write_with_dead_files(table, rows)
    for _ in range(12):
        write_deltalake(small, pa.table({"id": [1]}), mode="append")
    night(out, north, south)
    promised = {finding["table"]: finding["gain"]["amount"] for finding in night(out, north, south)[1]["findings"]}
    shutil.rmtree(replaced)
    write_with_dead_files(replaced, 1000)
    before = files_of(north) | files_of(south)
    parameters = {"EXPORT": str(out / "export"), "BUDGET_GB": 50_000 / 2 ** 30}

    with spark.session() as session:
        run_notebook(session, **parameters, ACT="False")
        plan = capsys.readouterr().out
        with mock.patch("time.time", return_value=time.time() + 4 * 86400):
            run_notebook(session, **parameters, ACT=True)
        assert "dead `1`; x: it is stale" in capsys.readouterr().out
        assert files_of(north) | files_of(south) == before

        run_notebook(session, **parameters, ACT=True, APPROVED_RULES="Reclaimable-Bytes, small-files")

    assert "1 of 4 findings are planned" in plan
    assert "replaced: the table has another id" in plan
    assert "large: it does not fit the budget" in plan
    assert "small: its rule is not approved" in plan
    assert files_of(replaced).items() <= before.items() and len(list(replaced.glob("*.parquet"))) == 2
    assert len(list(large.glob("*.parquet"))) == 2
    assert DeltaTable(dead).to_pyarrow_table().num_rows == 10
    assert len(DeltaTable(small).file_uris()) == 1

    spark.remove_checksum_files(tmp_path)
    estate, findings = night(out, north, south)
    resolved = {finding["table"]: finding["measuredGain"]["amount"] for finding in findings["resolved"] if finding["measuredGain"]}
    freed = sum(size for file, size in before.items() if not file.exists())
    assert resolved == {dead.name: freed, "small": 11} == {name: promised[name] for name in resolved}
    assert estate["saved"]["size"] == freed
    assert estate["totals"]["storedSize"] == size_of(north) + size_of(south)
