#!/usr/bin/env bash
# Deploys the infrastructure, the code and the blob subscription, and then asks the app's doctor.
# Run it again to update or to resume.
set -euo pipefail
infra=$(cd "$(dirname "$0")" && pwd)

usage() {
  cat <<'TEXT'
Usage: deploy.sh --resource-group NAME --parameters FILE [--location REGION] [--package ZIP]

  --resource-group  Holds one deployment of the app.
  --parameters      A copy of example.bicepparam.
  --location        Where to create the resource group, if it does not exist.
  --package         The function app as a zip. Without it, Maven builds one.

It uses the subscription in which `az` is signed in. With privateNetwork, run it inside that network.
It exits with 1 if the app is deployed but its doctor finds a problem.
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

# Secrets travel in private files, as other users can see a command's arguments.
write_token() {
  echo "Authorization: Bearer $(ask account get-access-token "${@:2}" --query accessToken)" >>"$1"
}

# Prints the status of the answer, which is 000 if none came, and leaves its body in $scratch/answer.
call() {
  : >"$scratch/answer"
  curl --silent --show-error --max-time 600 --output "$scratch/answer" --write-out '%{http_code}' "$@" || true
}

show_answer() {
  echo "$1 answered $2. $(head -c 2000 "$scratch/answer")" >&2
  return 1
}

# The deployment service is called directly. `az functionapp deployment source config-zip` ends with a health check
# that never gives up, and behind Entra sign-in it never passes.
publish() {
  local headers=$scratch/publish status id seen=''
  : >"$headers"
  write_token "$headers"
  status=$(call --header "@$headers" --header 'Content-Type: application/zip' --data-binary "@$package" "$publish_url/publish")
  [ "$status" = 202 ] || show_answer "The deployment service" "$status" || return
  id=$(tr -d '"' <"$scratch/answer")
  for _ in {1..120}; do
    status=$(call --header "@$headers" "$publish_url/deployments/$id")
    # The service's worker is recycled after a deployment, and forgets it.
    [ "$status" = 404 ] && [ -n "$seen" ] && return
    # Its own status is 0 to 2 while it works, and 4 for success.
    case $status:$(sed -nE 's/.*"status" *: *(-?[0-9]+).*/\1/p' "$scratch/answer") in
      20?:4) return ;;
      20?:[012]) seen=yes ;;
      404:* | 000:*) ;;
      *) break ;;
    esac
    sleep 5
  done
  show_answer "The deployment service" "$status"
}

# The doctor answers 200, or 424 if it found a problem. Any other status comes from an app that is still starting.
examine() {
  local headers=$scratch/doctor key status
  key=$(ask functionapp keys list --resource-group "$group" --name "$app" --query functionKeys.default) || return
  echo "x-functions-key: $key" >"$headers"
  [ -z "$entra" ] || write_token "$headers" --resource "api://$entra"
  status=$(call --header "@$headers" --header 'Accept: text/plain' "$api/targets/$1/doctor")
  case $status in
    200) cat "$scratch/answer" ;;
    424) cat "$scratch/answer" && healthy='' ;;
    *) show_answer "The app" "$status" ;;
  esac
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
command -v curl >/dev/null || fail "curl is not installed."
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

echo "1/4 Infrastructure"
[ "$group_exists" = true ] || az group create --name "$group" --location "$location" --output none
overrides=()
app=$(ask functionapp list --resource-group "$group" --query "[?tags.app=='pqax'].name")
if [ -n "$app" ]; then
  ask functionapp config appsettings list --resource-group "$group" --name "$app" \
    --query "[?name=='PQAX_CACHE_KEY'].value" | tr -d '\n' >"$scratch/key"
  [ ! -s "$scratch/key" ] || overrides=(--parameters "cacheKey=@$scratch/key")
fi
az deployment group create --resource-group "$group" --name pqax --template-file "$infra/main.bicep" \
  --parameters "$parameters" ${overrides[@]+"${overrides[@]}"} --output none
app=$(result appName) api=$(result apiUrl) publish_url=$(result publishUrl) entra=$(result entraClientId)
echo "Each new address in alertEmails now gets a passcode by mail. Confirm it within 30 minutes, or it gets no alerts."

echo "2/4 Code"
retry publish

echo "3/4 Blob subscription"
if [ "$(result isPrivate)" = true ]; then
  echo "None is needed in a private network. The app looks for landed footprints itself."
  az eventgrid system-topic event-subscription delete --resource-group "$group" --system-topic-name "$app-blobs" \
    --name footprint-landed --yes --output none
else
  retry az deployment group create --resource-group "$group" --name pqax-subscription \
    --template-file "$infra/subscription.bicep" --parameters "appName=$app" --output none
fi

cat <<TEXT

Deployed $app. For Fabric targets, its managed identity needs access in Fabric. This shows what is missing:

  '$infra/grant-access.py' --principal $(result identityPrincipalId) --workspace '*'

Once the doctor is content, start a first run:

  key=\$(az functionapp keys list -g '$group' -n $app --query functionKeys.default -o tsv)
  curl -H "x-functions-key: \$key" $api/targets/TARGET/doctor
  curl -H "x-functions-key: \$key" -d '' $api/targets/TARGET/runs

4/4 Doctor
TEXT
healthy=yes
for target in $(result targetNames); do
  echo "Target $target"
  retry examine "$target"
done
[ -n "$healthy" ]
