"""Stands in for az, mvn and sleep under infra/deploy.sh. What "Azure" holds is in the JSON file $AZ_STATE."""
import json
import os
import sys
import zipfile
from pathlib import Path

program, *words = Path(sys.argv[0]).name, *sys.argv[1:]
command = " ".join([program, *words])
file = Path(os.environ["AZ_STATE"])
state = json.loads(file.read_text())


def option(name):
    return words[words.index(name) + 1]


def step(name, needs=None):
    state["steps"].append(name)
    if state["failures"].get(name):
        state["failures"][name] -= 1
        sys.exit(f"ERROR: {name} failed")
    if needs and needs not in state:
        sys.exit(f"ERROR: {name} came before {needs}")
    state[name] = True


def answer():
    if program == "mvn":
        step("build")
        staged = Path(option("--file")).parent / "functions/target/azure-functions/pqax"
        staged.mkdir(parents=True, exist_ok=True)
        for name in ("host.json", "local.settings.json"):
            (staged / name).write_text("{}")
    elif command.startswith("az group exists"):
        return json.dumps("group" in state)
    elif command.startswith("az group create"):
        step("group")
    elif command.startswith("az functionapp list"):
        return "pqax-app" if "main" in state else None
    elif command.startswith("az functionapp config appsettings list"):
        return state["key"]
    elif command.startswith("az deployment group create") and option("--template-file").endswith("main.bicep"):
        step("main", needs="group")
        given = [Path(word.removeprefix("cacheKey=@")).read_text() for word in words if word.startswith("cacheKey=@")]
        state["key"] = given[0] if given else os.urandom(16).hex()
    elif command.startswith("az deployment group create") and "appName=pqax-app" in words:
        step("subscription", needs="code")
    elif command.startswith("az deployment group show"):
        return {"appName": "pqax-app", "apiUrl": "https://pqax-app.example/api"}[option("--query").split(".")[2]]
    elif command.startswith("az functionapp deployment source config-zip") and option("--name") == "pqax-app":
        step("code", needs="main")
        state["package"] = zipfile.ZipFile(option("--src")).namelist()
    elif program != "sleep" and not command.startswith("az account show"):
        sys.exit(f"ERROR: unexpected command {command}")
    return None


try:
    state["arguments"].append(command)
    if text := answer():
        print(text, end="\r\n")  # As on Windows.
finally:
    file.write_text(json.dumps(state))
