#!/usr/bin/env bash
# Deploys the infrastructure, the code and the blob subscription, in that order. Run it again to update or to resume.
set -euo pipefail
infra=$(cd "$(dirname "$0")" && pwd)

usage() {
  cat <<'TEXT'
Usage: deploy.sh --resource-group NAME --parameters FILE [--location REGION] [--package ZIP]

  --resource-group  Holds one deployment of the app.
  --parameters      A copy of example.bicepparam.
  --location        Where to create the resource group, if it does not exist.
  --package         The function app as a zip. Without it, Maven builds one.

It uses the subscription in which `az` is signed in.
TEXT
}

fail() {
  echo "deploy.sh: $1" >&2
  exit 2
}

# A new role takes minutes to apply. The webhook has no key until the host has loaded the code, and Event Grid's
# handshake can time out on a cold app, which that attempt wakes for the next.
retry() {
  for attempt in {1..19}; do
    "$@" && return
    echo "Attempt $attempt of 20 failed. Trying again in 30 seconds." >&2
    sleep 30
  done
  "$@" || fail "The step failed 20 times. Correct the error above and run this again."
}

# Under WSL and Git Bash, az ends its lines with a carriage return.
ask() {
  az "$@" --output tsv | tr -d '\r'
}

result() {
  ask deployment group show --resource-group "$group" --name pqax --query "properties.outputs.$1.value"
}

group='' parameters='' location='' package=''
while [ $# -gt 0 ]; do
  case $1 in
    --resource-group | --parameters | --location | --package) [ $# -ge 2 ] || fail "$1 needs a value." ;;
  esac
  case $1 in
    --resource-group) group=$2 ;;
    --parameters) parameters=$2 ;;
    --location) location=$2 ;;
    --package) package=$2 ;;
    -h | --help) usage && exit ;;
    *) fail "Unknown option $1. See --help." ;;
  esac
  shift 2
done
[ -n "$group" ] && [ -n "$parameters" ] || fail "Give --resource-group and --parameters. See --help."
[ -f "$parameters" ] || fail "There is no file $parameters. Copy $infra/example.bicepparam and edit it."
[ -z "$package" ] || [ -f "$package" ] || fail "There is no file $package."
command -v az >/dev/null || fail "The Azure CLI (az) is not installed."
az account show --output none || fail "Sign in first, with 'az login'."
group_exists=$(ask group exists --name "$group")
[ "$group_exists" = true ] || [ -n "$location" ] || fail "There is no resource group $group. Give --location to create it."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ -z "$package" ]; then
  echo "Building the function app"
  # Without `clean`, a function that no longer exists would stay in the package.
  mvn --batch-mode --quiet --file "$infra/../pom.xml" --projects functions --also-make -DskipTests clean package
  staged=$infra/../functions/target/azure-functions/pqax
  rm -f "$staged/local.settings.json"
  package=$scratch/pqax.zip
  jar --create --no-manifest --file "$package" -C "$staged" .
fi

echo "1/3 Infrastructure"
[ "$group_exists" = true ] || az group create --name "$group" --location "$location" --output none
overrides=()
app=$(ask functionapp list --resource-group "$group" --query "[?tags.app=='pqax'].name")
if [ -n "$app" ]; then
  # The key travels in a private file, as other users can see a command's arguments.
  ask functionapp config appsettings list --resource-group "$group" --name "$app" \
    --query "[?name=='PQAX_CACHE_KEY'].value" | tr -d '\n' >"$scratch/key"
  [ ! -s "$scratch/key" ] || overrides=(--parameters "cacheKey=@$scratch/key")
fi
az deployment group create --resource-group "$group" --name pqax --template-file "$infra/main.bicep" \
  --parameters "$parameters" ${overrides[@]+"${overrides[@]}"} --output none
app=$(result appName)

echo "2/3 Code"
retry az functionapp deployment source config-zip --resource-group "$group" --name "$app" --src "$package" --output none

echo "3/3 Blob subscription"
retry az deployment group create --resource-group "$group" --name pqax-subscription \
  --template-file "$infra/subscription.bicep" --parameters "appName=$app" --output none

api=$(result apiUrl)
cat <<TEXT

Deployed $app. For Fabric targets, give its managed identity, also named $app, access in Fabric.
Then check the settings and start a first run:

  key=\$(az functionapp keys list -g '$group' -n $app --query functionKeys.default -o tsv)
  curl -H "x-functions-key: \$key" $api/targets
  curl -H "x-functions-key: \$key" -d '' $api/targets/TARGET/runs
TEXT
