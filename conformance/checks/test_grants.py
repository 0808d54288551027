"""infra/grant-access.py against a stand-in for the calls of Fabric's API that concern access."""
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from support.tools import ROOT, run

PRINCIPAL = "0a1b2c3d-0000-4000-8000-000000000001"
PAGE = 25


def onelake_role(name, path, members):
    return {"name": name, "members": members, "decisionRules": [{"effect": "Permit", "permission": [
        {"attributeName": "Path", "attributeValueIncludedIn": [path]},
        {"attributeName": "Action", "attributeValueIncludedIn": ["Read"]}]}]}


class Tenant(HTTPServer):
    """40 workspaces, each with two lakehouses, a warehouse and a notebook. Every 50th call is throttled."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answers)
        self.calls, self.writes = 0, 0
        self.lists = {"/v1/workspaces": [{"id": "mine", "displayName": "My workspace", "type": "Personal"}]}
        for number in range(40):
            path = f"/v1/workspaces/w{number}"
            self.lists["/v1/workspaces"].append({"id": f"w{number}", "displayName": f"Team {number}", "type": "Workspace"})
            self.lists[f"{path}/roleAssignments"] = []
            self.lists[f"{path}/items"] = [{"id": name, "displayName": name, "type": kind} for name, kind in [
                ("Raw", "Lakehouse"), ("Gold", "Lakehouse"), ("Books", "Warehouse"), ("Load", "Notebook")]]
            for lakehouse in ("Raw", "Gold"):
                self.lists[f"{path}/items/{lakehouse}/dataAccessRoles"] = [
                    onelake_role("DefaultReader", "*", {"fabricItemMembers": [{"itemAccess": ["ReadAll"]}]})]

    def roles(self, workspace):
        return [each["role"] for each in self.lists[f"/v1/workspaces/{workspace}/roleAssignments"]]


class Answers(BaseHTTPRequestHandler):
    def answer(self):
        tenant, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        tenant.calls += 1
        if self.headers["Authorization"] != "Bearer secret-token":
            return 401, {"errorCode": "InvalidToken"}
        if tenant.calls % 50 == 0:
            return 429, {"errorCode": "RequestBlocked"}
        if "/Books/" in url.path:
            return 400, {"errorCode": "BadRequest", "moreDetails": [{"errorCode": "UniversalSecurityFeatureDisabledForArtifactType"}]}
        path, _, assignment = url.path.rpartition("/") if self.command == "PATCH" else (url.path, "", "")
        if path not in tenant.lists:
            return 403, {"errorCode": "InsufficientPrivileges"}
        listed = tenant.lists[path]
        if self.command == "GET":
            start = int(parse_qs(url.query).get("continuationToken", ["0="])[0].rstrip("="))
            more = {"continuationToken": quote(f"{start + PAGE}=")} if start + PAGE < len(listed) else {}
            return 200, {"value": listed[start:start + PAGE]} | more
        tenant.writes += 1
        if self.command == "PATCH":
            next(each for each in listed if each["id"] == assignment).update(body)
        elif not body.get("name", "a").isalnum():
            return 400, {"errorCode": "RequestBodyValidationFailed"}
        else:
            listed.append(body | {"id": PRINCIPAL})
        return 201, {}

    def do_GET(self):
        status, body = self.answer()
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *unused):
        pass


@pytest.fixture
def tenant():
    with Tenant() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def grant(tenant, tmp_path):
    (tmp_path / "az").write_text("""#!/bin/sh\necho '{"accessToken": "secret-token", "tenant": "t"}'\n""")
    (tmp_path / "az").chmod(0o755)
    return lambda *options, expect: run(
        ROOT / "infra" / "grant-access.py", "--principal", PRINCIPAL.upper(), "--endpoint",
        f"http://127.0.0.1:{tenant.server_port}", *options, expect=expect, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})


def test_it_changes_nothing_until_told_to_and_then_grants_once(tenant, grant):
    plan = grant("--workspace", "*", expect=1).stdout
    assert "120 missing, 40 by hand." in plan and "secret-token" not in plan
    assert "by hand  Team 39/Books.Warehouse: share it with ReadAll" in plan
    assert tenant.writes == 0

    assert "120 granted, 40 by hand." in grant("--workspace", "*", "--apply", expect=1).stdout
    assert "120 present, 40 by hand." in grant("--workspace", "*", "--apply", expect=1).stdout

    assert tenant.writes == 120
    assert tenant.roles("w39") == ["Viewer"]
    default, added = tenant.lists["/v1/workspaces/w39/items/Gold/dataAccessRoles"]
    assert default["name"] == "DefaultReader"
    assert added["decisionRules"] == default["decisionRules"]


def test_only_the_exports_workspace_is_raised_to_contributor_and_no_role_is_lowered(tenant, grant):
    for workspace, role in [("w1", "Viewer"), ("w2", "Member")]:
        tenant.lists[f"/v1/workspaces/{workspace}/roleAssignments"].append({"id": "a", "principal": {"id": PRINCIPAL}, "role": role})

    grant("--workspace", " team 2 ", "--export-workspace", "w1", "--apply", expect=0)

    assert (tenant.roles("w1"), tenant.roles("w2"), tenant.writes) == (["Contributor"], ["Member"], 1)


def test_a_role_for_one_folder_is_not_enough_and_a_refused_workspace_stops_no_other(tenant, grant):
    tenant.lists["/v1/workspaces/w1/items/Raw/dataAccessRoles"].append(
        onelake_role("Orders", "/Tables/orders", {"microsoftEntraMembers": [{"objectId": PRINCIPAL}]}))
    del tenant.lists["/v1/workspaces/w0/roleAssignments"]

    plan = grant("--workspace", "Team 0", "--workspace", "Team 1", expect=1).stdout

    assert "Team 0: its roles cannot be read (403 InsufficientPrivileges)" in plan
    assert "missing  Team 1/Raw.Lakehouse" in plan


def test_a_mistyped_workspace_changes_nothing(tenant, grant):
    assert "no workspace 'Taem 1'" in grant("--workspace", "Team 2", "--workspace", "Taem 1", "--apply", expect=2).stderr
    assert tenant.writes == 0
