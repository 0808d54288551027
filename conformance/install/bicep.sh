#!/usr/bin/env bash
# The Bicep compiler, as $PQAX_TOOLS/bin/bicep: the one that is installed, else conda-forge's.
set -euo pipefail
launcher=$PQAX_TOOLS/bin/bicep
[ -x "$launcher" ] && exit
mkdir -p "$PQAX_TOOLS/bin"

if command -v bicep >/dev/null; then
  ln -sf "$(command -v bicep)" "$launcher"
elif [ -x "$HOME/.azure/bin/bicep" ]; then
  ln -sf "$HOME/.azure/bin/bicep" "$launcher" # Where `az bicep install` puts it.
elif command -v micromamba >/dev/null; then
  # This build does not start on a later .NET.
  micromamba create --yes --quiet --prefix "$PQAX_TOOLS/bicep" --channel conda-forge bicep=0.29.47 dotnet-runtime=8
  printf '#!/usr/bin/env bash\nexec micromamba run --prefix %q bicep "$@"\n' "$PQAX_TOOLS/bicep" >"$launcher"
  chmod +x "$launcher"
else
  echo "The checks of infra/ need Bicep. Run 'az bicep install', or put bicep or micromamba on the PATH." >&2
  exit 1
fi
