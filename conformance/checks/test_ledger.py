"""Every stored byte is counted once, by every way to the lake, and no value of a folder's name gets out."""
import json
import os
import shutil
import zipfile

import pytest

from support import footprint, java, servers
from support.app import CONTAINERS, running_app
from support.tools import SAMPLE, ours, reference, run

SIGN_IN = ("--access-token-env", "PQAX_TOKEN")


def size_of(folder) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def usage(file) -> int:
    answer = json.loads(ours("usage", file, "--json").stdout)
    assert sum(answer["classes"].values()) == answer["storedSize"] and not answer["isAtLeast"]
    return answer["storedSize"]


@pytest.fixture(scope="module", params=[12, pytest.param(200, marks=pytest.mark.full)])
def lake(request, tmp_path_factory):
    """Seeded random trees and the sample. LedgerPropertyTest collects 200 such trees one by one."""
    folder = tmp_path_factory.mktemp("account") / "lake"
    run(*java.command("io.pqax.collect.RandomTree", folder, request.param))
    shutil.copytree(SAMPLE, folder / "sample")
    return folder


def test_usage_is_the_sum_of_the_files_by_every_way(lake, tmp_path):
    ours("collect", "--folder", lake, "--output", tmp_path / "disk.pqax")
    with servers.dfs_server(lake.parent, page=37) as dfs, servers.azurite("lake", *CONTAINERS) as account:
        account.upload(lake, "lake")
        for name, server in (("dfs", dfs), ("flat", account)):
            ours("collect", "--adls", f"{server.endpoint}/lake", *SIGN_IN, "--output", tmp_path / f"{name}.pqax", env=servers.client_env())
        # So small a slice makes the listing go on in further activities.
        with running_app(account.endpoint, [{"name": "lake", "adls": f"{dfs.endpoint}/lake", "filesPerSlice": 10}]) as app:
            app.collect("lake")
        [landed] = [name for name in account.names("footprints") if name.endswith(".pqax")]
        (tmp_path / "app.pqax").write_bytes(account.get(f"footprints/{landed}"))

    ways = ("disk", "dfs", "flat", "app")
    assert {way: usage(tmp_path / f"{way}.pqax") for way in ways} == dict.fromkeys(ways, size_of(lake))
    folders = [[(row["path"], row["storedSize"]) for row in footprint.read(tmp_path / f"{way}.pqax")["pqaz_folders"]] for way in ways]
    assert all(each == folders[0] for each in folders)
    reference("check", tmp_path / "disk.pqax")


def test_a_flat_account_gives_tiers_with_its_one_listing(tmp_path):
    with servers.azurite("lake") as account:
        for tier, size in (("Hot", 1), ("Cool", 20), ("Archive", 300)):
            account.put(f"lake/in/{tier} & é.csv", bytes(size), {"x-ms-access-tier": tier})
        ours("collect", "--adls", f"{account.endpoint}/lake", *SIGN_IN, "--output", tmp_path / "a.pqax", env=servers.client_env())

    found = footprint.read(tmp_path / "a.pqax")
    folder = found["pqaz_folders"][-1]
    assert [folder[field] for field in ("path", "storedSize", "coolSize", "archiveSize", "softDeletedSize")] == ["in", 321, 20, 300, 0]
    assert found["collection"][0]["requestCount"] == 1
    reference("check", tmp_path / "a.pqax")


def test_a_flat_account_counts_names_with_empty_segments(tmp_path):
    with servers.azurite("lake") as account:
        for name in ("a//x.csv", "a/b/x.csv", "a/b//c/x.csv", "z/x.csv"):
            account.put(f"lake/{name}", b"12345")
        ours("collect", "--adls", f"{account.endpoint}/lake", *SIGN_IN, "--output", tmp_path / "a.pqax", env=servers.client_env())

    assert usage(tmp_path / "a.pqax") == 20


def test_a_folder_whose_name_cannot_be_decoded_is_not_passed_over_in_silence(tmp_path):
    shutil.copytree(SAMPLE / "Finance.Warehouse", tmp_path / "lake" / "Finance.Warehouse")
    for place in ("Files", "Tables/dbo"):
        os.makedirs(os.fsencode(tmp_path / "lake" / "Finance.Warehouse" / place) + b"/caf\xe9")

    ours("collect", "--local", tmp_path / "lake", "--output", tmp_path / "a.pqax")

    assert json.loads(ours("usage", tmp_path / "a.pqax", "--json").stdout)["isAtLeast"]
    assert any(table.get("rowCount") for table in footprint.read(tmp_path / "a.pqax")["tables"])


def test_planted_values_reach_no_output(tmp_path):
    item = tmp_path / "lake" / "Sales.Lakehouse"
    stores = SAMPLE / "Sales.Lakehouse" / "Tables" / "stores"
    for folder in ("Files/in/tenant=PLANTED/PLANTED", "Files/in/2031-05-30/PLANTED", "Files/in/PLANTED@example.com", "Tables/left"):
        (item / folder).mkdir(parents=True)
        (item / folder / "PLANTED.csv").write_text("PLANTED")
    for folder in ("Files/visits/PLANTEDa", "Files/visits/PLANTEDb"):
        (item / folder).mkdir(parents=True)
        shutil.copy(next(stores.glob("*.parquet")), item / folder / "part-0.parquet")
    for folder in ("Files/tenant=PLANTED/stores", "Tables/tenant=PLANTED/stores", "Tables/dbo/tenant=PLANTED"):
        shutil.copytree(stores, item / folder)
    out = tmp_path / "out"

    done = ours("run", "--local", item.parent, "--to", out, "--format", "csv", "--details", "--verbose")

    texts = [done.stdout + done.stderr, ours("usage", out / "footprint.pqax", "--json").stdout]
    for file in (file for file in out.rglob("*") if file.is_file()):
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                texts += [archive.read(name).decode() for name in archive.namelist()]
        texts += [str(file.relative_to(out)), file.read_text(errors="replace")]
    assert len(footprint.read(out / "footprint.pqax")["tables"]) == 4 and usage(out / "footprint.pqax") == size_of(item)
    assert [text[:200] for text in texts if "PLANTED" in text] == []
