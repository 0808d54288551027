"""The command line behind an HTTP proxy, which alone knows the way to the lake."""
import base64
import select
import socket
import socketserver
import threading

import pytest

from support import footprint, servers
from support.tools import SAMPLE, ours

LOGIN = base64.b64encode(b"ann:p@ss")


class Tunnel(socketserver.BaseRequestHandler):
    """Answers CONNECT. Whatever host is asked for, it connects to that port of this machine."""

    def handle(self):
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += self.request.recv(1) or b"\r\n\r\n"
        target = head.split()[1].decode()
        self.server.targets.append(target)
        if LOGIN not in head:
            self.request.sendall(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return
        with socket.create_connection(("127.0.0.1", int(target.split(":")[1]))) as lake:
            self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            other = {self.request: lake, lake: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@pytest.fixture
def proxy():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads, server.targets = True, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def endpoint():
    with servers.dfs_server(SAMPLE.parent) as server:
        yield server.endpoint.replace("127.0.0.1", "lake.localhost")


def collect(endpoint, output, expect=0, **env):
    return ours("collect", "--endpoint", endpoint, "--workspace", SAMPLE.name, "--access-token-env", "PQAX_TOKEN", "--parallelism", "4",
                "--output", output, env=servers.client_env() | {"NO_PROXY": "", "no_proxy": ""} | env, expect=expect)


def test_https_proxy_is_used_with_its_password(proxy, endpoint, tmp_path):
    collect(endpoint, tmp_path / "proxied.pqax", HTTPS_PROXY=f"http://ann:p%40ss@127.0.0.1:{proxy.server_address[1]}")
    ours("collect", "--local", SAMPLE, "--output", tmp_path / "disk.pqax")

    assert set(proxy.targets) == {endpoint.removeprefix("https://")}
    sizes = [[table["fileSize"] for table in footprint.read(tmp_path / name)["tables"]] for name in ("proxied.pqax", "disk.pqax")]
    assert sizes[0] == sizes[1]


def test_a_refusal_by_the_proxy_is_explained_without_the_password(proxy, endpoint, tmp_path):
    done = collect(endpoint, tmp_path / "none.pqax", expect=2, HTTPS_PROXY=f"http://ann:hunter2@127.0.0.1:{proxy.server_address[1]}")

    assert "The proxy refused" in done.stderr and "hunter2" not in done.stdout + done.stderr
    assert len(proxy.targets) < 3, "a refusal is not worth the ten tries of an outage"


def test_the_doctor_goes_through_the_proxy_and_says_so(proxy, endpoint):
    env = {"NO_PROXY": "", "no_proxy": "", "HTTPS_PROXY": f"http://ann:p%40ss@127.0.0.1:{proxy.server_address[1]}"}
    done = ours("doctor", "--endpoint", endpoint, "--workspace", SAMPLE.name, "--access-token-env", "PQAX_TOKEN",
                env=servers.client_env() | env)

    assert "proxy: Requests go through one." in done.stdout and "A collection would be whole." in done.stdout
    assert set(proxy.targets) == {endpoint.removeprefix("https://")}
