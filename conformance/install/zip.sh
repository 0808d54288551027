#!/usr/bin/env bash
# zip and unzip, for the release archives.
set -euo pipefail
command -v zip >/dev/null && command -v unzip >/dev/null && exit
apt-get update -qq && apt-get install -y -qq zip unzip >/dev/null
