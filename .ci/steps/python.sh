#!/usr/bin/env bash
# Runs the Python worker of docs/remote-workers.md. It is not part of `npm test`, which needs only Node.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm test -- --testMatch '<rootDir>/test/client/*.python.ts'
