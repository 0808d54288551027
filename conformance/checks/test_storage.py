"""Our stores against Microsoft's emulator, and our DFS test server against the reference's client."""
import time

import pytest

from support import footprint, java, servers
from support.tools import SAMPLE, ours, reference, run

PLACES = {"sources.location", "tables.location"}
ONLY_IN_BLOB_LISTINGS = {f"{prefix}{tier}Size" for prefix in ("tables.pqaz_", "pqaz_folders.")
                         for tier in ("cool", "cold", "archive", "softDeleted")}
FROM_UPLOAD_TIMES = {"tables.pqaz_timeTravelFirstFreeAt", "tables.pqaz_timeTravelLastFreeAt"}
SIGN_IN = ("--access-token-env", "PQAX_TOKEN")


@pytest.fixture(scope="module")
def dfs():
    with servers.dfs_server(SAMPLE.parent, page=7, empty_pages=True) as server:
        yield server


def collect_workspace(tool, dfs, output, expect=0, **env):
    return tool("collect", "--endpoint", dfs.endpoint, "--workspace", SAMPLE.name, "--item", "Sales.Lakehouse", *SIGN_IN,
                "--output", output, env=servers.client_env() | env, expect=expect)


def test_the_store_contract_holds_on_azurite(tmp_path):
    with servers.azurite("contract", "marked") as azurite:
        for folder in ("empty", "full"):
            azurite.put(f"marked/{folder}", b"", {"x-ms-meta-hdi_isfolder": "true"})
        azurite.put("marked/slash/", b"")
        azurite.put("marked/full/file", b"x")

        contract = java.command("io.pqax.storage.AzuriteContract", azurite.endpoint, tmp_path,
                                options=servers.trust_options())
        passed = run(*contract, env=servers.client_env()).stdout.split()

    assert {"markerBlobsAreFolders", "ofRacingPutsExactlyOneCreatesTheFile"} <= set(passed)


def test_through_faults_and_throttling_we_read_what_the_reference_reads_in_quiet(dfs, tmp_path):
    collect_workspace(reference, dfs, tmp_path / "theirs.pqax")
    dfs.set(faults=0.1, rate=30)
    dfs.take_counts()
    try:
        collect_workspace(ours, dfs, tmp_path / "ours.pqax")
    finally:
        dfs.set(faults=0, rate=0)

    assert footprint.differences(tmp_path / "theirs.pqax", tmp_path / "ours.pqax") == []
    assert dfs.take_counts()["faults"] > 0


def test_a_flat_account_gives_the_values_of_the_same_folder_on_disk(tmp_path):
    tables = SAMPLE / "Sales.Lakehouse" / "Tables"
    ours("collect", "--folder", tables, "--output", tmp_path / "disk.pqax")
    with servers.azurite("lake") as azurite:
        azurite.upload(tables, "lake/Sales.Lakehouse/Tables")
        # Listed times are cut to the second, so a file counts as written until that second has ended.
        time.sleep(1)
        ours("collect", "--adls", f"{azurite.endpoint}/lake/Sales.Lakehouse/Tables", *SIGN_IN, "--output", tmp_path / "flat.pqax",
             env=servers.client_env())

    assert footprint.differences(tmp_path / "disk.pqax", tmp_path / "flat.pqax", PLACES | ONLY_IN_BLOB_LISTINGS | FROM_UPLOAD_TIMES) == []


def test_a_bad_token_is_explained_and_not_shown(dfs, tmp_path):
    done = collect_workspace(ours, dfs, tmp_path / "none.pqax", expect=2, PQAX_TOKEN="hunter2")

    assert "The token was not accepted" in done.stderr and "hunter2" not in done.stdout + done.stderr


@pytest.mark.parametrize("arguments", [("--client-secret", "hunter2"), ("--password=hunter2",)])
def test_a_secret_on_the_command_line_is_not_echoed(arguments, tmp_path):
    done = ours("collect", "--local", SAMPLE, "--output", tmp_path / "none.pqax", *arguments, expect=2)

    assert arguments[0].split("=")[0] in done.stderr and "hunter2" not in done.stdout + done.stderr
