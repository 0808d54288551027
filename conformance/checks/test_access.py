"""No path, link, parameter, event or redirect makes the product read outside its target or call a second server."""
import contextlib
import json
import re
import ssl
import threading
from http.client import HTTPSConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, unquote, urlsplit

import pyarrow as pa
import pytest
from pyiceberg.manifest import DataFile, DataFileContent, FileFormat
from pyiceberg.typedef import Record

from support import footprint, servers, sharing
from support.app import CONTAINERS, running_app, wait_for
from support.by_hand import (PROTOCOL, add, field, iceberg, iceberg_metadata, issues_by_table, log_file, metadata,
                             parquet, put)
from support.tools import ours

ROWS = pa.table({"id": [1, 2, 3]})
FILE = parquet(ROWS)
TABLES = "lake/Sales.Lakehouse/Tables"


class Witness(ThreadingHTTPServer):
    """Notes each request. It passes it on to `behind`, or sends it to `redirect`, or else answers 404."""

    def __init__(self, behind):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behind, self.redirect, self.paths, self.tokens = behind, None, [], []
        self.host = f"127.0.0.1:{self.server_port}"
        self.endpoint = f"https://{self.host}"
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(servers.certificate() / "cert.pem", servers.certificate() / "key.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)

    def handle_error(self, *_):
        """Clients drop their connections when they exit."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        url = urlsplit(self.path)
        self.server.paths.append("/".join([unquote(url.path), *parse_qs(url.query).get("directory", [])]))
        self.server.tokens += self.headers.get_all("Authorization", [])
        status, headers, body = 404, {}, b""
        if self.server.redirect:
            status, headers = 307, {"Location": self.server.redirect + self.path}
        elif self.server.behind:
            trust = ssl.create_default_context(cafile=servers.certificate() / "cert.pem")
            with contextlib.closing(HTTPSConnection(urlsplit(self.server.behind.endpoint).netloc, context=trust)) as on:
                on.request("GET", self.path, headers=dict(self.headers))
                answer = on.getresponse()
                status, body = answer.status, answer.read()
                headers = {name: value for name, value in answer.getheaders()
                           if name.lower() not in ("content-length", "transfer-encoding")}
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def witness(behind=None):
    with Witness(behind) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A lake, and files outside it that would be read without fail if a path to them were followed."""
    folder = tmp_path_factory.mktemp("storage")
    for place in ("", "private", "lake", "lake/Sales.Lakehouse", f"{TABLES}2"):
        put(folder / place / "bait.parquet", FILE)
    log_file(folder / "private/Secret.Lakehouse/Tables/bait", 0, PROTOCOL, metadata(field("id", "long")))
    return folder


@pytest.fixture(scope="module")
def second():
    with witness() as server:
        yield server


@pytest.fixture(scope="module")
def first(root, second):
    with servers.dfs_server(root) as storage, witness(storage) as server:
        write_tables(root / TABLES, ways_out(root, server, second))
        yield server


@pytest.fixture(autouse=True)
def forget(first, second):
    first.redirect = None
    for seen in (first.paths, first.tokens, second.paths, second.tokens):
        seen.clear()


def ways_out(root, first, second) -> list[str]:
    ups = ["../", "./../", "a/../../", "%2e%2e/", "%2E%2E%2F", "..%2f", "%252e%252e%252f", "..\\", "..%5C", ".. /"]
    folders = [up * count for up in ups for count in (2, 4)] + [
        "../../Tables2/", "/private/", f"{root}/", f"file://{root}/", f"file:{root}/{TABLES}/paths/../../",
        f"{first.endpoint}/private/", f"{first.endpoint}/{TABLES}/paths/../../", f"abfss://private@{first.host}/",
        f"abfss://lake@{first.host}/Sales.Lakehouse/Tables/paths/%2e%2e/%2e%2e/", f"{second.endpoint}/{TABLES}/paths/",
        f"https://{first.host}@{second.host}/", f"abfss://lake@{second.host}/", f"//{second.host}/",
        f"\\\\{second.host}\\", f"@{second.host}/"]
    return [folder + "bait.parquet" for folder in folders]


def write_tables(tables, paths):
    start = [PROTOCOL, metadata(field("id", "long"))]
    for name in ("paths", "vectors"):
        put(tables / name / "own.parquet", FILE)
    log_file(tables / "paths", 0, *start, *(add(path, len(FILE)) for path in ["own.parquet", *paths]))
    log_file(tables / "vectors", 0, *start, *(
        add(f"{kind}{number}.parquet", 1, deletionVector={"storageType": kind, "pathOrInlineDv": path + "0" * 20,
                                                          "offset": 1, "sizeInBytes": 34, "cardinality": 1})
        for kind in "pu" for number, path in enumerate(paths)))
    for number, path in enumerate(paths):
        log_file(tables / f"sidecar{number}", 1, *start, {"sidecar": {"path": path, "sizeInBytes": len(FILE)}},
                 suffix="checkpoint.80a083e8-7026-4e79-81be-64bd76c43a11.json")

    with iceberg(tables / "manifest", ROWS.schema).transaction() as change:
        with change.update_snapshot().fast_append() as append:
            for path in [*paths, *(f"{(tables / 'manifest').as_uri()}/{path}" for path in paths)]:
                append.append_data_file(DataFile.from_args(
                    content=DataFileContent.DATA, file_path=path, file_format=FileFormat.PARQUET, partition=Record(),
                    record_count=3, file_size_in_bytes=len(FILE)))
    iceberg(tables / "lists", ROWS.schema).append(ROWS)
    file = iceberg_metadata(tables / "lists")
    content = json.loads(file.read_text())
    content["snapshots"] += [content["snapshots"][0] | {"snapshot-id": number, "manifest-list": path}
                             for number, path in enumerate(paths, 1)]
    file.write_text(json.dumps(content))


def collect(folder, *source, expect=0):
    done = ours("collect", *source, "--output", folder / "out.pqax", env=servers.client_env(), expect=expect)
    return done.stderr if expect else footprint.read(folder / "out.pqax")


def remote(server):
    return "--adls", f"{server.endpoint}/{TABLES}", "--access-token-env", "PQAX_TOKEN"


def footers_read(rows) -> dict[str, int]:
    return {table["name"]: table["footerCount"] for table in rows["tables"] if table.get("footerCount")}


def strays(paths, folder) -> list[str]:
    """A server on Windows may take a backslash for a slash, and drop spaces at the end of a name."""
    return [path for path in paths
            if not f"{path}/".startswith(f"/{folder}/") or re.search(r"[/\\]\.\. *([/\\]|$)", path)]


def test_paths_in_metadata_are_never_requested_outside_the_target(first, second, tmp_path):
    rows = collect(tmp_path, *remote(first))
    assert strays(first.paths, TABLES) == [] and second.paths == []
    assert footers_read(rows) == {"paths": 1, "lists": 1}
    issues = issues_by_table(rows)
    for table, code in {"paths": "FileOutsideTable", "manifest": "FileOutsideTable",
                        "sidecar0": "DeltaCheckpointNotRead", "lists": "IcebergManifestNotRead"}.items():
        assert code in {issue["code"] for issue in issues[table]}
    assert set(first.tokens) == {f"Bearer {servers.TOKEN}"}


def test_paths_in_metadata_are_never_read_outside_a_local_folder(root, second, tmp_path):
    rows = collect(tmp_path, "--folder", root / TABLES)
    assert footers_read(rows) == {"paths": 1, "lists": 1} and second.paths == []
    assert not [table for table in rows["tables"] if table["name"].startswith("sidecar") and "fileCount" in table]


def test_links_in_a_table_do_not_lead_out_of_it(root, tmp_path):
    table = tmp_path / "lake/links"
    put(table / "own.parquet", FILE)
    (table / "file.parquet").symlink_to(root / "bait.parquet")
    (table / "folder").symlink_to(root / "private")
    log_file(table, 0, PROTOCOL, metadata(field("id", "long")),
             *(add(path, len(FILE)) for path in ("own.parquet", "file.parquet", "folder/bait.parquet")))
    put(tmp_path / "lake/plain/own.parquet", FILE).with_name("file.parquet").symlink_to(root / "bait.parquet")
    assert footers_read(collect(tmp_path, "--folder", tmp_path / "lake")) == {"links": 1, "plain": 1}


def test_redirects_of_storage_and_of_a_sharing_server_are_not_followed(first, second, tmp_path):
    first.redirect = second.endpoint
    profile = put(tmp_path / "profile.json", json.dumps(
        {"shareCredentialsVersion": 1, "endpoint": first.endpoint, "bearerToken": sharing.TOKEN}))
    for source in (remote(first), ("--share", profile)):
        assert "307" in collect(tmp_path, *source, expect=2)
    assert len(set(first.tokens)) == 2 and second.paths == []


def test_signed_urls_get_no_token(root, second, tmp_path):
    with sharing.sharing_server({("share", "schema", "paths"): root / TABLES / "paths"}) as server:
        profile = server.write_profile(tmp_path / "profile.json")
        server.address = second.endpoint
        collect(tmp_path, "--share", profile)
    assert second.paths and second.tokens == []


@pytest.fixture(scope="module")
def account(tmp_path_factory):
    folder = tmp_path_factory.mktemp("account")
    for container in CONTAINERS:
        (folder / container).mkdir()
    return folder


@pytest.fixture(scope="module")
def app(first, account):
    with running_app(str(account), [{"name": "lake", "endpoint": first.endpoint, "workspace": "lake"}]) as running:
        yield running


def test_a_caller_cannot_widen_a_target(app, first, second, account):
    names = ["..", "../private/Secret.Lakehouse", "..\\private\\Secret.Lakehouse", "/private", second.endpoint]
    for body in [{"endpoint": second.endpoint}, {"workspace": "private"}, *({"items": [name]} for name in names)]:
        assert app.request("POST", "targets/lake/runs", body).status == 400
    put(account / "request.json", "{}")
    for name in [quote(name, safe="") for name in [*names, "lake.private", "lake/../private"]]:
        for path in (f"runs/{name}", f"targets/{name}/footprints", f"targets/lake/footprints/{name}/file"):
            assert app.request("GET", path).status == 404
        assert app.request("POST", f"targets/{name}/runs").status == 404
    assert first.paths == []

    for narrowing in ({"items": ["%2e%2e%2fprivate"]},
                      {"items": [f"@{second.host}"]}, {"items": ["?directory=.."]},
                      {"tables": [*names, "../../../private/*"]}):
        answer = app.request("POST", "targets/lake/runs", narrowing)
        assert answer.status == 400 or app.wait(answer.json()["id"])["status"] != "completed"
    assert first.paths and strays(first.paths, "lake") == [] and second.paths == []


def test_an_event_reaches_only_the_footprints_container(app, second, account):
    """A file that is no footprint is moved away once it is read, which shows whether it was."""
    bait, control = (put(account / container / "a.pqax", "no footprint") for container in ("runs", "footprints"))
    for blob in ("../runs/a.pqax", "a/../../runs/a.pqax", "..\\runs\\a.pqax", "%2e%2e/runs/a.pqax", str(bait),
                 f"{second.endpoint}/a.pqax"):
        app.deliver(blob)
    app.deliver(control.name)
    wait_for(lambda: not control.exists(), "rejection of the control")
    assert bait.exists() and second.paths == []
    assert {path.name for path in (account / "rejected").rglob("*")} == {"a.pqax", "a.pqax.txt"}
