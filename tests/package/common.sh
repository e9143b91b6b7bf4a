# Shared by the scripts that build tests/package/game. Everything is built in a temporary folder.
# shellcheck shell=bash
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# shellcheck disable=SC2034
careless_flags="-fno-exceptions -fno-rtti -ffast-math"
wanted=${1:-}
passed=0
failed=0

# try NAME COMMAND... runs one case if its name matches the script's argument. Only a failure shows its output.
try() {
  local name=$1 start=$SECONDS status
  shift
  [[ $name =~ $wanted ]] || return 0
  set +e
  (set -ex && "$@") >"$work/log" 2>&1
  status=$?
  set -e
  if ((status == 0)); then
    echo "ok      $name ($((SECONDS - start)) s)"
    passed=$((passed + 1))
  else
    cat "$work/log"
    echo "FAILED  $name"
    failed=$((failed + 1))
  fi
}

# play WAY FROM [CMAKE FLAGS] builds the game afresh in game/ and runs its checks.
play() {
  rm -rf game
  cmake -S "$root/tests/package/game" -B game -DWAY="$1" -DFROM="$2" "${@:3}"
  cmake --build game
  ctest --test-dir game --output-on-failure --no-tests=error --timeout 600
}

finish() {
  echo "$passed passed, $failed failed"
  ((passed > 0 && failed == 0))
}
