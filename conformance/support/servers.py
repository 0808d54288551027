"""Storage servers on loopback. All share one certificate and one token, which `client_env()` hands to either tool."""
import atexit
import base64
import contextlib
import functools
import json
import os
import re
import shutil
import ssl
import subprocess
import tempfile
import threading
import time
import urllib.request
import uuid
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

from support import java
from support.tools import TOOLS, run


def _unsigned_token() -> str:
    """Azurite checks a token's audience, issuer and times, but not its signature."""
    now = int(time.time())
    claims = {"aud": "https://storage.azure.com", "iss": "https://sts.windows.net/test/",
              "oid": str(uuid.uuid4()), "tid": str(uuid.uuid4()),  # A user delegation key needs both.
              "iat": now - 60, "nbf": now - 60, "exp": now + 86400}
    parts = [json.dumps(part).encode() for part in ({"alg": "none", "typ": "JWT"}, claims)]
    return "".join(base64.urlsafe_b64encode(part).decode().rstrip("=") + "." for part in parts)


TOKEN = _unsigned_token()


@functools.cache
def certificate() -> Path:
    """The folder with cert.pem, key.pem and keys.p12."""
    folder = Path(tempfile.mkdtemp(prefix="pqax-tls"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    run(*java.command("io.pqax.storage.TestCertificate", folder))
    return folder


def trust_options() -> list[str]:
    """The JVM options that make it trust the servers."""
    return [f"-Djavax.net.ssl.trustStore={certificate() / 'keys.p12'}", "-Djavax.net.ssl.trustStorePassword=changeit"]


def client_env() -> dict[str, str]:
    """For our command line and the reference's alike, with `--access-token-env PQAX_TOKEN`."""
    pem = str(certificate() / "cert.pem")
    return {"PQAX_TOKEN": TOKEN, "SSL_CERT_FILE": pem, "REQUESTS_CA_BUNDLE": pem,
            "PQAX_JAVA_OPTS": " ".join([os.environ.get("PQAX_JAVA_OPTS", ""), *trust_options()]).strip()}


@dataclass
class Server:
    endpoint: str

    def request(self, method, path, body=None, headers=None) -> bytes:
        """`path` is escaped already. Raises HTTPError on a refusal."""
        headers = {"Authorization": f"Bearer {TOKEN}", "x-ms-version": "2023-11-03"} | (headers or {})
        trust = ssl.create_default_context(cafile=certificate() / "cert.pem")
        with urllib.request.urlopen(urllib.request.Request(f"{self.endpoint}/{path}", body, headers, method=method),
                                    context=trust, timeout=60) as response:
            return response.read()


class Azurite(Server):
    """A flat account. `f"{endpoint}/container/folder"` is a location in it."""

    def create_container(self, name):
        self.request("PUT", f"{name}?restype=container", b"")

    def put(self, path, content: bytes, headers=None):
        self.request("PUT", quote(path), content,
                     {"x-ms-blob-type": "BlockBlob", "Content-Type": "application/octet-stream"} | (headers or {}))

    def get(self, path) -> bytes:
        return self.request("GET", quote(path))

    def names(self, container, prefix="") -> list[str]:
        names, marker = [], ""
        while True:
            query = urlencode({"restype": "container", "comp": "list", "prefix": prefix, "marker": marker},
                              quote_via=quote)
            page = ElementTree.fromstring(self.request("GET", f"{container}?{query}"))
            names += [name.text for name in page.iterfind("Blobs/Blob/Name")]
            if not (marker := page.findtext("NextMarker")):
                return names

    def upload(self, folder: Path, path):
        """Copies the files below a local folder to `container/folder`."""
        for file in folder.rglob("*"):
            if file.is_file():
                self.put(f"{path}/{file.relative_to(folder).as_posix()}", file.read_bytes())

    def download(self, container, folder: Path, prefix=""):
        """Copies blobs into a local folder, under their full names."""
        for name in self.names(container, prefix):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(self.get(f"{container}/{name}"))


class DfsServer(Server):
    def set(self, **settings):
        """Changes settings while it runs; DfsServer.java lists them."""
        self.request("GET", "_set?" + urlencode(settings))

    def take_counts(self) -> dict[str, int]:
        return json.loads(self.request("GET", "_counts"))


@contextlib.contextmanager
def _serving(command, log=None):
    """Runs a server, and gives the address that it prints when it listens. Later lines go to the list `log`."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            addresses = (re.search(r"https://127\.0\.0\.1:[1-9]\d*", line) for line in process.stdout)
            address = next(filter(None, addresses), None)
            assert address, f"{command[0]} ended before it listened"
            threading.Thread(target=([] if log is None else log).extend, args=[process.stdout], daemon=True).start()
            yield address.group()
        finally:
            process.kill()


@contextlib.contextmanager
def azurite(*containers, log=None):
    """Microsoft's emulator of Blob Storage, in memory, with these containers. `log` gets a line a request."""
    command = [TOOLS / "node" / "node_modules" / ".bin" / "azurite-blob", "--blobHost", "127.0.0.1", "--blobPort", "0",
               "--inMemoryPersistence", *(["--silent"] if log is None else []),
               "--disableTelemetry", "--skipApiVersionCheck", "--oauth", "basic",
               "--cert", certificate() / "cert.pem", "--key", certificate() / "key.pem"]
    with _serving(command, log) as address:
        server = Azurite(f"{address}/devstoreaccount1")
        for name in containers:
            server.create_container(name)
        yield server


@contextlib.contextmanager
def dfs_server(root, **settings):
    """Serves each subfolder of `root` as a workspace, for example with `latency=40` or `faults=0.1`."""
    pairs = [word for pair in ({"token": TOKEN} | settings).items() for word in pair]
    with _serving(java.command("io.pqax.storage.DfsServer", root, certificate(), *pairs)) as address:
        yield DfsServer(address)
