#!/usr/bin/env bash
# Runs definitions that the casehub project wrote. They are their authors', so they live outside this repository.
set -euo pipefail
cd "$(dirname "$0")/../.."

export CASEHUB_DEFINITIONS="${CASEHUB_DEFINITIONS:-../shared/casehub-definitions}"
if [ ! -d "$CASEHUB_DEFINITIONS" ]; then
  echo "Skipped: $CASEHUB_DEFINITIONS is not a folder. Set CASEHUB_DEFINITIONS to run these checks."
  exit 0
fi

npm test -- --testMatch '<rootDir>/test/casehub/*.casehub.ts'
