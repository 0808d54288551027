"""The stand-ins for OneLake and Fabric's REST API. Tenant.java says how a tenant is described."""
import contextlib
import hashlib
import json
import uuid
from dataclasses import dataclass
from urllib.parse import urlencode

from support import java, servers

API_TOKEN = "fabric-token"


def id_of(name) -> str:
    """The id of a workspace, or of an item by `workspace/item`, unless the tenant gives it another."""
    return str(uuid.UUID(bytes=hashlib.md5(name.encode()).digest(), version=3))


def endpoint_of(item_id) -> str:
    return id_of(f"endpoint of {item_id}")


def client_env() -> dict[str, str]:
    return servers.client_env() | {"PQAX_FABRIC_TOKEN": API_TOKEN}


@dataclass
class Fabric:
    api: servers.Server
    onelake: str

    def hold(self, tenant: dict):
        self.api.request("PUT", "_tenant", json.dumps(tenant).encode())

    def set(self, **settings):
        """Changes settings while it runs; FabricServer.java lists them."""
        for name, value in settings.items():
            self.api.request("GET", "_set?" + urlencode({"name": name, "value": value}))

    def take_calls(self) -> list[str]:
        return json.loads(self.api.request("GET", "_calls"))

    def options(self) -> list[str]:
        """What points the command line at both stand-ins, with the variables of `client_env()`."""
        return ["--endpoint", self.onelake, "--fabric-api", self.api.endpoint,
                "--access-token-env", "PQAX_TOKEN", "--fabric-token-env", "PQAX_FABRIC_TOKEN"]


@contextlib.contextmanager
def fabric_server(root, tenant: dict):
    """Serves each subfolder of `root` that the tenant names as a workspace."""
    with servers._serving(java.command("io.pqax.fabric.server.FabricServer", root, servers.certificate())) as address:
        api = servers.Server(address)
        fabric = Fabric(api, json.loads(api.request("GET", "_onelake")))
        fabric.set(token=servers.TOKEN)
        fabric.hold(tenant)
        yield fabric
