#!/usr/bin/env python3
"""Shows which grants an identity lacks to read Fabric workspaces, and with --apply makes those that Fabric has an API for.

It acts as the user who is signed in to the Azure CLI, who must be Admin or Member of the workspaces. It only adds:
the role Viewer in a workspace, and a OneLake security role of its own in an item. It does not see access that the
identity has through a group or through sharing. The exit code is 0 if nothing is left to do, 1 if something is, and 2
after an error.
"""
import argparse
import json
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from collections import Counter

FABRIC = "https://api.fabric.microsoft.com"
ROLES = [None, "Viewer", "Contributor", "Member", "Admin"]
ITEMS_WITH_DATA = {"Lakehouse", "Warehouse", "MirroredDatabase", "MirroredWarehouse", "SQLDatabase", "KQLDatabase",
                   "CosmosDBDatabase", "MirroredAzureDatabricksCatalog"}
TRIES = 6


class Refused(Exception):
    pass


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the token to another host."""

    def redirect_request(self, *unused):
        return None


class Fabric:
    def __init__(self, endpoint, token):
        self.base, self.token = endpoint.rstrip("/") + "/v1", token
        self.opener = urllib.request.build_opener(NoRedirects)

    def call(self, method, path, body=None):
        request = urllib.request.Request(
            self.base + path, method=method, data=body and json.dumps(body).encode(),
            headers={"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"})
        for attempt in range(1, TRIES + 1):
            try:
                with self.opener.open(request, timeout=100) as answer:
                    return json.loads(answer.read() or "{}")
            except urllib.error.HTTPError as error:
                if error.code != 429 or attempt == TRIES:
                    raise Refused(describe(error)) from None
                time.sleep(int(error.headers.get("Retry-After", 30)))

    def list(self, path):
        page = self.call("GET", path)
        yield from page["value"]
        while token := page.get("continuationToken"):
            # Fabric gives some tokens escaped already.
            page = self.call("GET", f"{path}?continuationToken={urllib.parse.quote(token, safe='%')}")
            yield from page["value"]


def describe(error):
    try:
        body = json.load(error)
    except ValueError:
        body = {}
    return " ".join([str(error.code), *(part.get("errorCode", "") for part in [body, *body.get("moreDetails", [])])]).strip()


class Grants:
    def __init__(self, fabric, principal, tenant, apply):
        self.fabric, self.principal, self.tenant, self.apply = fabric, principal, tenant, apply
        self.counts = Counter()

    def say(self, state, place, words):
        self.counts[state] += 1
        print(f"{state:8} {place}: {words}")

    def grant(self, place, words, method, path, body):
        if not self.apply:
            return self.say("missing", place, words)
        try:
            self.fabric.call(method, path, body)
            self.say("granted", place, words)
        except Refused as refusal:
            self.say("by hand", place, f"{words}. Fabric refused to grant it ({refusal}).")

    def check_workspace(self, workspace, needed):
        path, name = f"/workspaces/{workspace['id']}", workspace["displayName"]
        try:
            held = next((each for each in self.fabric.list(f"{path}/roleAssignments")
                         if each["principal"]["id"].lower() == self.principal), {})
            items = [item for item in self.fabric.list(f"{path}/items") if item["type"] in ITEMS_WITH_DATA]
        except Refused as refusal:
            return self.say("by hand", name, f"its roles cannot be read ({refusal}). Ask one of its Admins to run this.")
        role = held.get("role")
        if ROLES.index(role) >= ROLES.index(needed):
            self.say("present", name, f"the role {role}")
        elif held:
            self.grant(name, f"the role {needed}", "PATCH", f"{path}/roleAssignments/{held['id']}", {"role": needed})
        else:
            self.grant(name, f"the role {needed}", "POST", f"{path}/roleAssignments",
                       {"principal": {"id": self.principal, "type": "ServicePrincipal"}, "role": needed})
        # Every higher role reads all items.
        if needed == "Viewer" and role in (None, "Viewer"):
            for item in items:
                self.check_item(f"{name}/{item['displayName']}.{item['type']}", f"{path}/items/{item['id']}/dataAccessRoles")

    def check_item(self, place, path):
        try:
            readers = [role for role in self.fabric.list(path) if self.reads_everything(role)]
        except Refused as refusal:
            return self.say("by hand", place, f"share it with ReadAll, unless you have. Fabric's API cannot tell ({refusal}).")
        if readers:
            return self.say("present", place, f"the OneLake role {readers[0]['name']}")
        name = "pqaxReader" + self.principal[:8]
        # POST adds one role. PUT would replace all of the item's roles.
        self.grant(place, f"the OneLake role {name}", "POST", f"{path}?preview=true&dataAccessRoleConflictPolicy=Abort", {
            "name": name,
            "decisionRules": [{"effect": "Permit", "permission": [
                {"attributeName": "Path", "attributeValueIncludedIn": ["*"]},
                {"attributeName": "Action", "attributeValueIncludedIn": ["Read"]}]}],
            "members": {"microsoftEntraMembers": [
                {"tenantId": self.tenant, "objectId": self.principal, "objectType": "ManagedIdentity"}]}})

    def reads_everything(self, role):
        members = (role.get("members") or {}).get("microsoftEntraMembers") or []
        return any(member["objectId"].lower() == self.principal for member in members) and any(
            not rule.get("constraints") and any(
                scope["attributeName"] == "Path" and "*" in scope["attributeValueIncludedIn"] for scope in rule["permission"])
            for rule in role["decisionRules"])


def choose(workspaces, typed):
    wanted = typed.strip().casefold()
    found = [each for each in workspaces if wanted in (each["id"].casefold(), each["displayName"].casefold())
             or (wanted == "*" and each["type"] == "Workspace")]
    if not found:
        raise Refused(f"You see no workspace {typed!r}. Check its name, and that you have a role in it.")
    return found


def sign_in():
    if not (az := shutil.which("az")):
        raise Refused("The Azure CLI (az) is not installed.")
    done = subprocess.run([az, "account", "get-access-token", "--resource", FABRIC, "--output", "json"],
                          stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise Refused("Sign in first, with 'az login'.")
    return json.loads(done.stdout)


def object_id(text):
    return str(uuid.UUID(text.strip()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--principal", required=True, type=object_id, help="the identity's object id, which deploy.sh prints")
    parser.add_argument("--workspace", required=True, action="append", help="a name or id, or '*' for all; repeatable")
    parser.add_argument("--export-workspace", help="where the export goes; the identity needs Contributor there")
    parser.add_argument("--apply", action="store_true", help="make the missing grants")
    parser.add_argument("--endpoint", default=FABRIC, help="another address of Fabric's API")
    options = parser.parse_args()
    if options.export_workspace and options.export_workspace.strip() == "*":
        parser.error("--export-workspace takes one workspace.")
    account = sign_in()
    fabric = Fabric(options.endpoint, account["accessToken"])
    workspaces = list(fabric.list("/workspaces"))
    needs = {each["id"]: (each, "Viewer") for typed in options.workspace for each in choose(workspaces, typed)}
    if options.export_workspace:
        needs.update({each["id"]: (each, "Contributor") for each in choose(workspaces, options.export_workspace)})

    grants = Grants(fabric, options.principal, account["tenant"], options.apply)
    for workspace, role in needs.values():
        grants.check_workspace(workspace, role)

    print("\n" + ", ".join(f"{count} {state}" for state, count in grants.counts.items()) + ".")
    if grants.counts["missing"]:
        print("Nothing was changed. Add --apply to make the missing grants.")
    return 1 if grants.counts["missing"] or grants.counts["by hand"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Refused, OSError) as failure:
        print(f"grant-access.py: {failure}", file=sys.stderr)
        sys.exit(2)
