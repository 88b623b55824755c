#!/usr/bin/env bash
# A short chaos run, and then two on a broken copy of the server, which the checker must catch.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm run chaos -- --cases 200 --rounds 1 --seed 1

must_find() {
  local part=$1 finding=$2 patience=$3 report
  echo "-- With the $part check broken"
  if report=$(npm run chaos -- --sabotage "$part" --cases 40 --rounds 0 --seed 1 --patience "$patience"); then
    echo "$report"
    echo "The run passed with the $part check broken." >&2
    return 1
  fi
  echo "$report"
  grep -q "^FAILED $finding" <<<"$report" || { echo "The checker did not report: $finding" >&2; return 1; }
}

must_find fence 'superseded attempt recorded' 120
# Its cases get stuck, which is not worth a long wait.
must_find revision 'acknowledged write lost' 30
