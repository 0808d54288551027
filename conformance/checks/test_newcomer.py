"""The release archives unpacked elsewhere and in a notebook, and the library in another Maven project. They need `mvn verify` first."""
import contextlib
import functools
import json
import os
import shutil
import ssl
import threading
import zipfile
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from deltalake import DeltaTable

from support import fabric, servers
from support.tools import ROOT, SAMPLE, reference, run


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    run(ROOT / ".ci" / "release", folder)
    return folder


def test_the_command_line_runs_from_its_archive_through_a_link_from_another_folder(archives, tmp_path, monkeypatch):
    run("unzip", "-q", next(archives.glob("pqax-[0-9]*.zip")), "-d", tmp_path / "my tools")
    (tmp_path / "pqax").symlink_to(next(tmp_path.glob("my tools/*/pqax")))
    monkeypatch.chdir(tmp_path)

    printed = run("./pqax", "run").stdout

    assert "This is a sample" in printed
    assert (tmp_path / "pqax-out" / "sample" / "estate.html").exists()
    assert next(tmp_path.glob("my tools/*/pqax.cmd")).read_bytes().startswith(b"@echo off")
    reference("check", next(tmp_path.glob("pqax-out/sample/latest/*.pqax")))


def test_the_function_zip_has_the_app_at_its_root_and_no_local_settings(archives):
    with zipfile.ZipFile(next(archives.glob("pqax-functions-*.zip"))) as package:
        names = package.namelist()
        functions = [json.loads(package.read(name)) for name in names if name.endswith("/function.json")]

    assert "host.json" in names and "local.settings.json" not in names
    assert functions and all(function["scriptFile"].removeprefix("../") in names for function in functions)


@pytest.mark.full  # It installs the library into the local Maven repository.
def test_another_maven_project_uses_the_library(tmp_path):
    project = shutil.copytree(ROOT / "conformance" / "library", tmp_path / "project")
    run("mvn", "-B", "-q", "-f", ROOT / "pom.xml", "-Dquick", "-DskipTests", "-pl", "shared", "-am", "install")
    run("mvn", "-B", "-q", "-f", project / "pom.xml", "compile", "dependency:build-classpath", "-Dmdep.outputFile=cp.txt")
    classpath = os.pathsep.join([str(project / "target" / "classes"), (project / "cp.txt").read_text()])

    printed = run("java", "-cp", classpath, "example.Findings", SAMPLE, tmp_path / "out").stdout

    assert "web_events: " in printed
    assert run("java", "-cp", classpath, "example.FrontDoor", SAMPLE, tmp_path / "short").stdout == printed
    assert DeltaTable(tmp_path / "out" / "export" / "tables").to_pyarrow_table().num_rows == 7


@contextlib.contextmanager
def downloads_from(folder):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(servers.certificate() / "cert.pem", servers.certificate() / "key.pem")
    with HTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def run_notebook(**parameters):
    """Runs the cells as Fabric does, which sets a pipeline's parameters after the cell tagged so. Gives the pages shown."""
    tokens, shown = {"storage": servers.TOKEN, "pbi": fabric.API_TOKEN}, []
    credentials = SimpleNamespace(getToken=tokens.get, getSecret=lambda vault, name: f"{name} in {vault}")
    scope = {"notebookutils": SimpleNamespace(credentials=credentials), "displayHTML": shown.append}
    for cell in json.loads((ROOT / "notebooks" / "run-pqax.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), scope)
            scope |= parameters if "parameters" in cell["metadata"].get("tags", []) else {}
    return shown


def test_the_notebook_fetches_the_release_runs_on_its_tokens_and_exports_to_a_lakehouse(archives, tmp_path, monkeypatch, capsys):
    shutil.copytree(SAMPLE, tmp_path / "lake" / "Sales")
    (tmp_path / "lake" / "Platform" / "Monitor.Lakehouse" / "Tables").mkdir(parents=True)
    tenant = {"workspaces": [
        {"name": "Sales", "items": [{"name": "Sales", "type": "Lakehouse"}, {"name": "Finance", "type": "Warehouse"}]},
        {"name": "Platform", "items": [{"name": "Monitor", "type": "Lakehouse"}]}]}
    archive = next(archives.glob("pqax-[0-9]*.zip"))
    checksum = (archives / "SHA256SUMS").read_text().split()[0]
    for name, value in servers.client_env().items():
        if name != "PQAX_TOKEN":
            monkeypatch.setenv(name, value)

    with fabric.fabric_server(tmp_path / "lake", tenant) as lake, downloads_from(archives) as downloads:
        parameters = {
            "WORKSPACES": " Sales ", "RESULTS": str(tmp_path / "Files" / "pqax"), "KEY_VAULT": "https://vault.example/",
            "EXPORT_TO": f"{lake.onelake}/Platform/Monitor.Lakehouse/Tables/dbo",
            "OPTIONS": f"--endpoint {lake.onelake} --fabric-api {lake.api.endpoint}"}
        url = f"{downloads}/{archive.name}"
        with pytest.raises(ValueError, match="checksum"):
            run_notebook(ARCHIVE=url, **parameters)
        run_notebook(ARCHIVE=url, ARCHIVE_SHA256=checksum, **parameters)
        [page] = run_notebook(ARCHIVE=str(archive), **parameters)

    printed = capsys.readouterr().out
    assert "web_events" in page and page == (tmp_path / "Files" / "pqax" / "report.html").read_text()
    assert "since the run before" in printed and servers.TOKEN not in printed
    assert DeltaTable(tmp_path / "lake/Platform/Monitor.Lakehouse/Tables/dbo/tables").to_pyarrow_table().num_rows == 2 * 7
