"""Our stores against Microsoft's emulator, and our DFS test server against the reference's client."""
from support import java, servers
from support.tools import run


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
