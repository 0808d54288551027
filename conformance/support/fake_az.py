"""Stands in for az, curl, mvn and sleep under infra/deploy.sh. What "Azure" holds is in the JSON file $AZ_STATE."""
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


def curl():
    """The status and body with which the deployment service or the app answers."""
    url = words[-1]
    headers = "".join(Path(word[1:]).read_text() for flag, word in zip(words, words[1:]) if flag == "--header" and word[0] == "@")
    if url.startswith("https://pqax-app.scm.example/api/"):
        if "Bearer secret-token-for-management" not in headers:
            return 401, ""
        if url.endswith("/publish"):
            state["steps"].append("code")
            state["package"] = zipfile.ZipFile(option("--data-binary")[1:]).namelist()
            state["polls"] = state["outcomes"].pop(0) if state.get("outcomes") else [1, 4]
            return 202, '"d1"'
        assert url.endswith("/deployments/d1")
        if not state["polls"]:
            return 404, ""
        status = state["polls"].pop(0)
        state["code"] = True
        return 200, json.dumps({"id": "d1", "status": status, "status_text": "No access to storage" if status == 3 else ""})
    if "x-functions-key: secret-key" not in headers or (state.get("entra") and "secret-token-for-api://c1" not in headers):
        return 401, ""
    target = url.removeprefix("https://pqax-app.example/api/targets/").removesuffix("/doctor")
    step("doctor", needs="code")
    return (424, f"{target}: add ReadAll\n") if target in state.get("unwell", []) else (200, f"{target}: fine\n")


def answer():
    if program == "curl":
        status, body = curl()
        Path(option("--output")).write_text(body)
        print(status, end="")
    elif program == "mvn":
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
        return {"appName": "pqax-app", "apiUrl": "https://pqax-app.example/api", "identityPrincipalId": "p1",
                "publishUrl": "https://pqax-app.scm.example/api", "entraClientId": state.get("entra"),
                "isPrivate": json.dumps("private" in state), "targetNames": "sales\r\nraw"}[option("--query").split(".")[2]]
    elif command.startswith("az eventgrid system-topic event-subscription delete"):
        step("unsubscription", needs="main")
    elif command.startswith("az account get-access-token"):
        return "secret-token-for-" + (option("--resource") if "--resource" in words else "management")
    elif command.startswith("az functionapp keys list"):
        return "secret-key"
    elif program != "sleep" and not command.startswith("az account show"):
        sys.exit(f"ERROR: unexpected command {command}")
    return None


try:
    state["arguments"].append(command)
    if text := answer():
        print(text, end="\r\n")  # As on Windows.
finally:
    file.write_text(json.dumps(state))
