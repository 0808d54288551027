"""The function app on a real Durable Task engine, with stand-ins for the Functions host and for Event Grid."""
import contextlib
import http.server
import json
import os
import shutil
import ssl
import subprocess
import tempfile
import threading
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from support import java, servers
from support.tools import ROOT, TOOLS, run

CONTAINERS = ("footprints", "runs", "work", "cache", "rejected", "export")
# What the Functions Java worker starts with, besides the C1 compiler.
WORKER_OPTIONS = ("-XX:-PrintWarnings", "-noverify", "-Djava.net.preferIPv4Stack=true")


def wait_for(find, what, seconds=300):
    """The first true value that `find` gives."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"no {what} within {seconds} s"
        time.sleep(0.1)
    return found


@dataclass
class Answer:
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_):
        return None


class Topic(http.server.ThreadingHTTPServer):
    """Takes CloudEvents as an Event Grid topic does. While `refusing`, it answers 403."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _TopicHandler)
        self.events, self.refusing = [], False
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(servers.certificate() / "cert.pem", servers.certificate() / "key.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.endpoint = f"https://127.0.0.1:{self.server_port}/api/events"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def received(self, kind, footprint) -> list[dict]:
        return [event for event in self.events
                if event["type"] == f"io.pqax.{kind}" and event["data"].get("id") == footprint]

    def handle_error(self, *_):
        """A killed worker drops its connections."""


class _TopicHandler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        events = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        accepted = (not self.server.refusing and self.headers["Authorization"].startswith("Bearer ")
                    and self.headers["Content-Type"].startswith("application/cloudevents-batch+json"))
        self.server.events += events if accepted else []
        self.send_response(200 if accepted else 403)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class Identity(http.server.ThreadingHTTPServer):
    """Hands out the token as the managed identity endpoint of a function app does, to the one client id."""

    CLIENT_ID = "11111111-2222-3333-4444-555555555555"

    def __init__(self, token):
        super().__init__(("127.0.0.1", 0), _IdentityHandler)
        self.token = token
        self.settings = {"IDENTITY_ENDPOINT": f"http://127.0.0.1:{self.server_port}/msi/token",
                         "IDENTITY_HEADER": os.urandom(8).hex(), "AZURE_CLIENT_ID": self.CLIENT_ID}
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _IdentityHandler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        known = (self.headers["X-IDENTITY-HEADER"] == self.server.settings["IDENTITY_HEADER"]
                 and f"client_id={Identity.CLIENT_ID}" in self.path)
        grant = {"access_token": self.server.token, "expires_on": str(int(time.time()) + 86400), "token_type": "Bearer"}
        body = json.dumps(grant if known else {}).encode()
        self.send_response(200 if known else 400)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class App:
    """Instances of the app, each a JVM that serves HTTP and works for the engine. Requests go to the first."""

    def __init__(self, command, settings, token_file, topic):
        self.topic, self.log = topic, []
        self._command, self._settings, self._token_file, self._instances = command, settings, token_file, []

    def add_instance(self):
        process = subprocess.Popen(self._command, env=os.environ | self._settings, stdout=subprocess.PIPE, text=True)
        self._instances.append(process)
        process.port = int(process.stdout.readline())
        threading.Thread(target=self._read_log, args=[process], daemon=True).start()

    def kill_instance(self, index=-1):
        process = self._instances.pop(index)
        process.kill()
        process.wait()

    def restart(self):
        self.kill_instance()
        self.add_instance()

    def archive_classes(self):
        """Ends the one instance in good order, at which it archives what it has loaded, and starts it from there."""
        process = self._instances.pop()
        process.terminate()
        process.wait()
        self._command = [word.replace("ArchiveClassesAtExit", "SharedArchiveFile") for word in self._command]
        self.add_instance()

    def stop(self):
        while self._instances:
            self.kill_instance()

    def set_token(self, token):
        """The token that the app gets the next time it asks for one."""
        fresh = self._token_file.with_suffix(".new")
        fresh.write_text(token)
        fresh.replace(self._token_file)

    def request(self, method, path, body=None, headers=None) -> Answer:
        """`path` is below /api, or a URL that the app gave."""
        url = path if path.startswith("http://") else f"http://127.0.0.1:{self._instances[0].port}/api/{path}"
        request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers or {},
                                         method=method)
        try:
            response = urllib.request.build_opener(_NoRedirects).open(request, timeout=230)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return Answer(response.status, response.headers, response.read().decode())

    def get(self, path):
        answer = self.request("GET", path)
        assert answer.status == 200, answer.text
        return answer.json()

    def start(self, target, **narrowing) -> str:
        answer = self.request("POST", f"targets/{target}/runs", narrowing or None)
        assert answer.status == 202, answer.text
        return answer.json()["id"]

    def wait(self, run_id, seconds=300) -> dict:
        """The run once it has ended. The log tells when to ask, since asking takes CPU time from the run."""
        endings = ("run_completed", "run_failed", "run_cancelled", "run_empty")
        wait_for(lambda: any(self.logged(event, run=run_id) for event in endings), f"end of {run_id}", seconds)
        return wait_for(lambda: (state := self.get(f"runs/{run_id}"))["status"] != "running" and state, "outcome")

    def collect(self, target, **narrowing) -> dict:
        """A completed run, with the `seconds` from its POST to its completion."""
        began = time.monotonic()
        state = self.wait(self.start(target, **narrowing))
        assert state["status"] == "completed", state
        return state | {"seconds": time.monotonic() - began}

    def night(self) -> dict:
        """Runs all targets up to the end of their export, and gives the estate's event."""
        before = len(self.logged("step_completed", step="ReleaseNight"))
        answer = self.request("POST", "runs")
        assert answer.status == 202, answer.text
        wait_for(lambda: len(self.logged("step_completed", step="ReleaseNight")) > before, "end of the night")
        return [event for event in self.topic.events if event["type"] == "io.pqax.estate.built"][-1]

    def deliver(self, blob):
        """Fires the blob trigger, as the host would when a blob has landed in the footprints container."""
        answer = self.request("POST", f"http://127.0.0.1:{self._instances[0].port}/landed", blob)
        assert answer.status == 202, answer.text

    def logged(self, event, **fields) -> list[dict]:
        return [line for line in self.log if line["event"] == event and fields.items() <= line.items()]

    def _read_log(self, process):
        for line in process.stdout:
            if line.startswith("pqax ") and line.endswith("\n"):
                self.log.append(json.loads(line.removeprefix("pqax ")))


@contextlib.contextmanager
def running_app(storage_url, targets, *, settings=None, token=servers.TOKEN, certificates=(), jvm_options=("-Xmx512m",),
                instances=1, managed_identity=False, archiving=False):
    """Starts the engine and the app.

    `storage_url` is an account that has the CONTAINERS. The one `token` goes to it and to the targets alike.
    `certificates` are PEM files to trust, besides that of the test servers. TestHost.java lists its own options.
    With `managed_identity` the app fetches its token as on Azure. `archiving` prepares for App.archive_classes.
    """
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pqax-app")))
        engine = stack.enter_context(subprocess.Popen([TOOLS / "engine"], stdout=subprocess.PIPE, text=True))
        stack.callback(engine.kill)
        topic = stack.enter_context(Topic())
        stack.callback(topic.shutdown)
        options = [*WORKER_OPTIONS, *_trusting(certificates, folder), f"-Djava.io.tmpdir={folder}", *jvm_options]
        settings = settings or {}
        if managed_identity:
            identity = stack.enter_context(Identity(token))
            stack.callback(identity.shutdown)
            settings, options = settings | identity.settings, [*options, "-Didentity=true"]
        if archiving:
            options += [f"-XX:ArchiveClassesAtExit={folder / 'app.jsa'}", "-Xlog:disable"]
        command = java.command("io.pqax.functions.host.TestHost", ROOT / "host.json", int(engine.stdout.readline()),
                               folder / "token", module="functions", options=options)
        if archiving:
            command[command.index("-cp") + 1] = java.archivable_classpath("functions", folder)
        defaults = {"PQAX_STORAGE_URL": storage_url, "PQAX_TARGETS": json.dumps(targets),
                    "PQAX_CACHE_KEY": os.urandom(24).hex(), "PQAX_TOPIC_ENDPOINT": topic.endpoint,
                    "AZURE_STORAGE_SAS_SERVICE_VERSION": "2025-07-05"}  # The newest signature that Azurite can check.
        app = App(command, defaults | settings, folder / "token", topic)
        stack.callback(app.stop)
        app.set_token(token)
        for _ in range(instances):
            app.add_instance()
        yield app


def _trusting(certificates, folder) -> list[str]:
    store = shutil.copy(servers.certificate() / "keys.p12", folder / "trust.p12")
    for number, pem in enumerate(certificates):
        run("keytool", "-importcert", "-noprompt", "-alias", f"extra{number}", "-file", pem, "-keystore", store,
            "-storepass", "changeit")
    return [*servers.trust_options(), f"-Djavax.net.ssl.trustStore={store}"]
