"""The templates compile cleanly and provide what the app uses, and the deploy script does its steps in order."""
import json
import os
import re
import sys
import zipfile
from shutil import copytree

import pytest

from support.tools import ROOT, TOOLS, run

INFRA = ROOT / "infra"
APP = ROOT / "functions" / "src" / "main" / "java" / "io" / "pqax" / "functions"
# Flex Consumption refuses the first, and the template gives the second as an identity-based connection.
LOCAL_ONLY = {"FUNCTIONS_WORKER_RUNTIME", "AzureWebJobsStorage"}


def bicep(*arguments):
    done = run(TOOLS / "bin" / "bicep", *arguments)
    assert done.stderr.strip() == ""
    return done.stdout


def resources(template, kind):
    """Those of one type, in the template and its modules."""
    listed = template["resources"]
    for resource in listed.values() if isinstance(listed, dict) else listed:
        if resource["type"] == kind and not resource.get("existing"):
            yield resource
        if resource["type"] == "Microsoft.Resources/deployments":
            yield from resources(resource["properties"]["template"], kind)


def module(template, name):
    return template["resources"][name]["properties"]


@pytest.fixture(scope="module")
def main():
    return json.loads(bicep("build", INFRA / "main.bicep", "--stdout"))


@pytest.fixture(scope="module")
def subscription():
    return json.loads(bicep("build", INFRA / "subscription.bicep", "--stdout"))


@pytest.fixture(scope="module")
def code():
    return "\n".join(file.read_text(encoding="utf-8") for file in APP.rglob("*.java"))


@pytest.fixture(scope="module")
def settings(main):
    return set(re.findall(r"[(,] ?'([A-Z]\w*_\w+|language\w+)', ", module(main, "app")["parameters"]["settings"]["value"]))


@pytest.mark.parametrize("file", ["main.bicep", "subscription.bicep", "example.bicepparam", "private.example.bicepparam"])
def test_lint_is_clean(file):
    assert bicep("lint", INFRA / file) == ""


def test_template_provides_exactly_the_settings_that_the_app_uses(settings, code):
    host = (ROOT / "host.json").read_text(encoding="utf-8")
    sample = json.loads((ROOT / "local.settings.sample.json").read_text(encoding="utf-8"))["Values"]
    read = set(re.findall(r'"((?:PQAX|AZURE)_[A-Z_]*[A-Z])"', code))
    bound = set(re.findall(r"%([A-Z_]{4,})%", code + host))

    assert (read | bound | set(sample)) - LOCAL_ONLY <= settings
    assert {name for name in settings if name.startswith("PQAX_")} <= read | bound
    assert {f"AzureWebJobsStorage__{service}ServiceUri" for service in ("blob", "queue", "table")} <= settings
    assert not settings & LOCAL_ONLY


def test_template_creates_the_apps_containers_and_expires_only_those(main):
    used = {name.lower() for name in re.findall(r"^    ([A-Z]+)[,;]", (APP / "Container.java").read_text(), re.M)}
    variables = module(main, "storage")["template"]["variables"]

    assert "footprints" in used
    assert used <= set(variables["containers"])
    assert "work" in variables["daysKept"]
    assert set(variables["daysKept"]) <= used - {"footprints", "export", "cache"}


def test_subscription_sends_footprints_to_the_blob_trigger_and_gives_no_key_away(main, subscription, settings, code):
    [landed] = resources(subscription, "Microsoft.EventGrid/systemTopics/eventSubscriptions")
    url = landed["properties"]["destination"]["properties"]["endpointUrl"]
    webhook, function = re.search(r"(/runtime/[\w/]+)\?functionName=Host\.Functions\.(\w+)&code=", url).groups()
    container = landed["properties"]["filter"]["subjectBeginsWith"].split("/")[-2]
    trigger = dict(re.findall(r'(\w+) = "(.*?)"', re.search(
        rf'@FunctionName\("{function}"\)[^@]*@BlobTrigger\((.*?)\)', code, re.S)[1]))

    assert (trigger["source"], trigger["path"]) == ("EventGrid", container + "/{name}")
    assert container in module(main, "storage")["template"]["variables"]["containers"]
    assert {f"{trigger['connection']}__{part}"
            for part in ("blobServiceUri", "queueServiceUri", "credential", "clientId")} <= settings
    assert module(main, "app")["template"]["variables"]["entra"]["globalValidation"]["excludedPaths"] == [webhook]
    assert "blobs_extension" in url and "outputs" not in subscription


def test_the_blobs_that_reach_the_trigger_fit_the_smallest_heap(main, subscription, code):
    [landed] = resources(subscription, "Microsoft.EventGrid/systemTopics/eventSubscriptions")
    largest = subscription["variables"]["largestBlob"]
    at_a_time = json.loads((ROOT / "host.json").read_text())["extensions"]["blobs"]["maxDegreeOfParallelism"]
    # The JVM's own choice, should the plan not pass the template's larger one on.
    heap = min(main["parameters"]["instanceMemoryMB"]["allowedValues"]) // 4 << 20
    copies = 4

    assert {"key": "data.contentLength", "operatorType": "NumberLessThanOrEquals",
            "value": "[variables('largestBlob')]"} in landed["properties"]["filter"]["advancedFilters"]
    assert f"LARGEST_TRIGGER_BYTES = {largest >> 20}L << 20" in code and largest % (1 << 20) == 0
    assert largest * at_a_time * copies <= heap / 2


def test_alerts_look_for_events_that_the_app_logs(main, code):
    variables = module(main, "monitoring")["template"]["variables"]
    events = re.findall(r'"([a-z]+_[a-z_]+)"', variables["failures"] + variables["completed"])

    assert len(events) > 1
    for event in events:
        # The line that ends a run is named after the run's status.
        status = event.removeprefix("run_").upper()
        assert f'"{event}"' in code or ('"run_" +' in code and re.search(rf"\b{status}[,;(]", code)), event


def test_no_resource_accepts_a_key(main):
    [account] = resources(main, "Microsoft.Storage/storageAccounts")
    [topic] = resources(main, "Microsoft.EventGrid/topics")
    [insights] = resources(main, "Microsoft.Insights/components")

    assert account["properties"]["allowSharedKeyAccess"] is False
    assert topic["properties"]["disableLocalAuth"] is True
    assert insights["properties"]["DisableLocalAuth"] is True
    assert "listKeys" not in json.dumps(main)


def test_every_role_is_granted_on_one_resource(main):
    grants = list(resources(main, "Microsoft.Authorization/roleAssignments"))

    assert grants
    assert all("scope" in grant for grant in grants)


# For each type of resource that the network can reach: the properties that close it, and its private link groups.
REACHABLE = {
    "Microsoft.Storage/storageAccounts": (["publicNetworkAccess"], {"blob", "queue", "table"}),
    "Microsoft.EventGrid/topics": (["publicNetworkAccess"], {"topic"}),
    "Microsoft.Web/sites": (["publicNetworkAccess"], {"sites"}),
    "Microsoft.OperationalInsights/workspaces": (["publicNetworkAccessForIngestion", "publicNetworkAccessForQuery"], {"azuremonitor"}),
    "Microsoft.Insights/components": (["publicNetworkAccessForIngestion", "publicNetworkAccessForQuery"], {"azuremonitor"})}
WITHOUT_ENDPOINT = re.compile(
    r"Microsoft\.(Authorization/|ManagedIdentity/|Resources/|Network/private|Web/serverfarms|Web/sites/config"
    r"|Storage/storageAccounts/|EventGrid/systemTopics$|Insights/(actionGroups|scheduledQueryRules|privateLinkScopes))", re.I)


def own_resources(template):
    listed = template["resources"]
    return [each for each in (listed.values() if isinstance(listed, dict) else listed) if not each.get("existing")]


@pytest.mark.parametrize("file, is_private", [("example.bicepparam", False), ("private.example.bicepparam", True)])
def test_one_parameter_chooses_the_network(main, file, is_private):
    built = json.loads(json.loads(bicep("build-params", INFRA / file, "--stdout"))["parametersJson"])

    assert ("privateNetwork" in built["parameters"]) == is_private
    assert main["variables"]["isPrivate"] == "[not(equals(parameters('privateNetwork'), null()))]"
    assert main["resources"]["network"]["condition"] == "[variables('isPrivate')]"


def test_a_private_deployment_leaves_no_public_endpoint(main):
    network = module(main, "network")["template"]["variables"]
    zones = {endpoint["group"]: json.dumps(endpoint["zones"]) for endpoint in [*network["ownEndpoints"], network["monitorEndpoint"]]}
    closed = set()

    def check(template, given):
        for resource in own_resources(template):
            if resource["type"] == "Microsoft.Resources/deployments":
                check(resource["properties"]["template"], resource["properties"]["parameters"].get("publicNetworkAccess"))
            elif not WITHOUT_ENDPOINT.match(resource["type"]):
                switches, groups = REACHABLE[resource["type"]]
                assert given == {"value": "[variables('publicNetworkAccess')]"}
                assert {resource["properties"][switch] for switch in switches} == {"[parameters('publicNetworkAccess')]"}
                assert groups <= set(zones)
                closed.add(resource["type"])

    check(main, None)
    assert closed == set(REACHABLE)
    assert main["variables"]["publicNetworkAccess"] == "[if(variables('isPrivate'), 'Disabled', 'Enabled')]"
    # As in Microsoft's table of private DNS zones.
    assert "privatelink.eventgrid.azure.net" in zones["topic"] and "privatelink.azurewebsites.net" in zones["sites"]
    assert "privatelink.monitor.azure.com" in zones["azuremonitor"]
    assert "'PQAX_BLOB_EVENTS', if(variables('isPrivate'), 'false', 'true')" in module(main, "app")["parameters"]["settings"]["value"]


class Azure:
    """A copy of infra/ and a PATH whose az, curl, mvn and sleep are support/fake_az.py."""

    def __init__(self, folder):
        self.folder = folder
        self.infra = copytree(INFRA, folder / "my project" / "infra")
        (folder / "bin").mkdir()
        for name in ("az", "curl", "mvn", "sleep"):
            program = folder / "bin" / name
            program.write_text(f"#!{sys.executable} -S\n" + (ROOT / "conformance/support/fake_az.py").read_text())
            program.chmod(0o755)
        self.state = {"steps": [], "arguments": [], "failures": {}}

    def deploy(self, *options, expect=0):
        file = self.folder / "state.json"
        file.write_text(json.dumps(self.state | {"steps": []}))
        done = run(self.infra / "deploy.sh", "--resource-group", "lake", "--parameters", self.infra / "example.bicepparam",
                   *options, expect=expect, env={"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}", "AZ_STATE": str(file)})
        self.state = json.loads(file.read_text())
        return done


@pytest.fixture
def azure(tmp_path):
    return Azure(tmp_path)


def test_deploys_in_order_and_again_with_the_same_cache_key(azure):
    first = azure.deploy("--location", "westeurope")
    assert azure.state["steps"] == ["build", "group", "main", "code", "subscription", "doctor", "doctor"]
    assert azure.state["package"] == ["host.json"]
    key = azure.state["key"]

    second = azure.deploy()

    assert azure.state["steps"] == ["build", "main", "code", "subscription", "doctor", "doctor"]
    assert azure.state["key"] == key
    assert key not in first.stdout + second.stdout + second.stderr + str(azure.state["arguments"])
    assert "secret-" not in second.stdout + second.stderr + str(azure.state["arguments"])
    assert "https://pqax-app.example/api/targets" in second.stdout
    assert "passcode" in second.stdout and second.stdout.endswith("raw: fine\n")


def test_ends_with_the_doctors_verdict_on_every_target_also_behind_entra_sign_in(azure):
    azure.state |= {"entra": "c1", "unwell": ["sales"]}

    printed = azure.deploy("--location", "westeurope", expect=1).stdout

    assert "sales: add ReadAll" in printed and "raw: fine" in printed


def test_a_private_deployment_has_no_blob_subscription(azure):
    azure.state["private"] = True

    azure.deploy("--location", "westeurope")

    assert azure.state["steps"][3:] == ["code", "unsubscription", "doctor", "doctor"]


def test_waits_for_roles_and_for_the_function(azure):
    azure.state["failures"] = {"subscription": 1, "doctor": 1}
    # Two deployments fail. The service forgets the third before it says that it succeeded.
    azure.state["outcomes"] = [[0, 3], [6], [1, 2]]

    complaints = azure.deploy("--location", "westeurope").stderr

    assert azure.state["steps"][3:] == ["code"] * 3 + ["subscription"] * 2 + ["doctor"] * 3
    assert "No access to storage" in complaints


def test_stops_at_a_failed_step_and_resumes_with_a_given_package(azure, tmp_path):
    with zipfile.ZipFile(tmp_path / "app.zip", "w") as package:
        package.writestr("released.json", "{}")
    azure.state["failures"] = {"main": 1}

    azure.deploy("--location", "westeurope", "--package", tmp_path / "app.zip", expect=1)
    assert azure.state["steps"] == ["group", "main"]
    azure.deploy("--package", tmp_path / "app.zip")

    assert azure.state["steps"] == ["main", "code", "subscription", "doctor", "doctor"]
    assert azure.state["package"] == ["released.json"]


@pytest.mark.parametrize("options, message", [
    ([], "Give --location"), (["--package", "absent.zip"], "no file absent.zip"),
    (["--location"], "needs a value"), (["--region", "x"], "Unknown option --region")])
def test_wrong_usage_changes_nothing(azure, options, message):
    assert message in azure.deploy(*options, expect=2).stderr
    assert azure.state["steps"] == []
