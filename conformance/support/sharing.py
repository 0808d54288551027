"""A Delta Sharing server over local Delta tables, with the storage that its signed URLs lead to."""
import contextlib
import hashlib
import json
import re
import secrets
import ssl
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlsplit

import pyarrow.parquet

from support.servers import certificate

TOKEN = "sharing-token-of-the-recipient"
SIGNATURE = "signed-url-secret"


def _replay(table: Path):
    """The version, protocol, metadata and live adds, from the JSON commits after the newest classic checkpoint."""
    log = table / "_delta_log"
    checkpoint = max(log.glob("*.checkpoint.parquet"), default=None)
    version = int(checkpoint.name[:20]) if checkpoint else -1
    batches = [pyarrow.parquet.read_table(checkpoint).to_pylist(maps_as_pydicts="strict")] if checkpoint else []
    while (commit := log / f"{version + 1:020}.json").exists():
        batches.append([json.loads(line) for line in commit.read_text(encoding="utf-8").splitlines() if line])
        version += 1
    newest, adds = {}, {}
    for actions in batches:
        for action in actions:
            newest |= {kind: action[kind] for kind in ("protocol", "metaData") if action.get(kind)}
            if action.get("remove"):
                adds.pop(action["remove"]["path"], None)
        adds |= {action["add"]["path"]: action["add"] for action in actions if action.get("add")}
    return version, newest["protocol"], newest["metaData"], list(adds.values())


class SharingServer(ThreadingHTTPServer):
    """`tables` maps (share, schema, name) to a folder. Names come 2 to a page, and files 20 if pages are asked for."""
    request_queue_size = 256
    files_per_page = 20

    def __init__(self, tables: dict, formats, reads_per_signature):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tables, self.formats, self.reads_per_signature = tables, formats, reads_per_signature
        self.address = f"https://127.0.0.1:{self.server_port}"
        self.requests = []
        self.reads_left = {}
        self.tokens_sent_to_storage = 0
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate() / "cert.pem", certificate() / "key.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)

    def handle_error(self, request, client_address):
        """Clients drop their connections when they exit."""

    def write_profile(self, file: Path) -> Path:
        file.write_text(json.dumps({"shareCredentialsVersion": 1, "endpoint": f"{self.address}/api/",
                                    "bearerToken": TOKEN}))
        return file


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *unused):
        pass

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url = urlsplit(self.path)
        area, *names = [unquote(name) for name in url.path.split("/")[1:]]
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        self.server.requests.append(names[-1] if area == "api" else "file")
        if area == "storage":
            self.send_file(self.server.tables[tuple(names[:3])].joinpath(*names[3:]), query.get("sig"))
        elif self.headers.get("Authorization") != f"Bearer {TOKEN}":
            self.send(401, b'{"errorCode": "UNAUTHENTICATED"}')
        elif len(names) == 7:
            self.send_table(tuple(names[1:6:2]), names[6], json.loads(body or "{}"))
        else:
            self.send_list(tuple(names[1::2]), int(query.get("pageToken", 0)))

    do_POST = do_HEAD = do_GET

    def send_list(self, parent, start):
        keys = sorted({key[:len(parent) + 1] for key in self.server.tables if key[:len(parent)] == parent})
        items = [dict(zip(("share", "schema"), parent), name=key[-1]) for key in keys[start:start + 2]]
        more = {"nextPageToken": str(start + 2)} if start + 2 < len(keys) else {}
        self.send(200, json.dumps({"items": items} | more).encode())

    def send_table(self, key, action, request):
        version, protocol, metadata, adds = _replay(self.server.tables[key])
        capabilities = self.headers.get("delta-sharing-capabilities", "").lower()
        asked = re.search(r"responseformat=([a-z,]+)", capabilities)
        wanted = [name for name in (asked[1] if asked else "parquet").split(",") if name in self.server.formats]
        is_delta = "delta" in wanted and (protocol["minReaderVersion"] > 1 or "parquet" not in wanted)
        if not is_delta and protocol["minReaderVersion"] > 1:
            return self.refuse("The table needs the delta response format.")
        if protocol["minReaderVersion"] > 1 and "maxFiles" in request:
            # The protocol's reference server pages with an older reader, which knows no table feature.
            return self.refuse("Delta protocol version is too new for this version of the reader.")
        lines = [{"protocol": {"deltaProtocol": protocol} if is_delta else {"minReaderVersion": 1}},
                 {"metaData": {"deltaMetadata": metadata} if is_delta else
                  {name: metadata[name] for name in ("id", "format", "schemaString", "partitionColumns")}}]
        if action == "query":
            signature = f"{SIGNATURE}{secrets.token_hex(4)}"
            self.server.reads_left[signature] = self.server.reads_per_signature
            start = int(request.get("pageToken", 0))
            end = start + self.server.files_per_page if "maxFiles" in request else len(adds)
            lines += [{"file": self.describe(key, add, signature, is_delta)} for add in adds[start:end]]
            if end < len(adds):
                lines.append({"endStreamAction": {"nextPageToken": str(end)}})
        self.send(200, "".join(json.dumps(line, default=str) + "\n" for line in lines).encode(),
                  {"Delta-Table-Version": version,
                   "delta-sharing-capabilities": f"responseformat={'delta' if is_delta else 'parquet'}"})

    def refuse(self, message):
        self.send(400, json.dumps({"errorCode": "INVALID_PARAMETER_VALUE", "message": message}).encode())

    def describe(self, key, add, signature, is_delta):
        def sign(path):
            """In the form of Azure's, by which the real client knows a signed URL."""
            return f"{self.server.address}/storage/{quote('/'.join([*key, path]))}?sp=r&sig={signature}"

        file = {"id": hashlib.sha256(add["path"].encode()).hexdigest()[:32]}
        url = sign(unquote(add["path"]))
        if not is_delta:
            return file | {"url": url} | {name: add.get(name) for name in ("partitionValues", "size", "stats")}
        vector = add.get("deletionVector")
        if vector and vector["storageType"] == "u":
            add = add | {"deletionVector": vector | {"storageType": "p",
                                                     "pathOrInlineDv": sign(_vector_file(vector["pathOrInlineDv"]))}}
        return file | {"deltaSingleAction": {"add": add | {"path": url}}}

    def send_file(self, file, signature):
        self.server.tokens_sent_to_storage += "Authorization" in self.headers
        if self.server.reads_left.get(signature, 0) <= 0:
            return self.send(403, b"<Error><Code>AuthenticationFailed</Code></Error>")
        self.server.reads_left[signature] -= 1
        content = file.read_bytes()
        if not (asked := re.fullmatch(r"bytes=(\d*)-(\d*)", self.headers.get("Range", ""))):
            return self.send(200, content, {"Accept-Ranges": "bytes"})
        first = int(asked[1]) if asked[1] else max(0, len(content) - int(asked[2]))
        part = content[first:int(asked[2]) + 1 if asked[1] and asked[2] else None]
        self.send(206, part, {"Content-Range": f"bytes {first}-{first + len(part) - 1}/{len(content)}"})

    def send(self, status, body, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


def _vector_file(locator):
    """A locator is a folder, then a UUID in Z85."""
    digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
    words = [sum(digits.index(digit) * 85 ** (4 - place) for place, digit in enumerate(locator[-20:][at:at + 5]))
             for at in range(0, 20, 5)]
    name = uuid.UUID("".join(f"{word:08x}" for word in words))
    return f"{locator[:-20]}/deletion_vector_{name}.bin".lstrip("/")


@contextlib.contextmanager
def sharing_server(tables: dict, formats=("delta", "parquet"), reads_per_signature=10**9):
    """With `formats=["parquet"]` it is a server from before the delta format. A signature expires by being used."""
    with SharingServer(tables, formats, reads_per_signature) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
