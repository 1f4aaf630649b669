#!/usr/bin/env bash
# Fuzzes the named targets, or all, for FUZZ_SECONDS each. Corpus, log and findings stay in build/fuzz/NAME.
set -euo pipefail
seeds=$PWD/build/fuzz/seeds
[[ -d $seeds ]] || build/venv/bin/python fuzz/seeds.py build/sheetlab "$seeds"

fuzz() {
  local fuzzer=$PWD/build/address/fuzz/fuzzer status=0
  mkdir -p "build/fuzz/$1/corpus"
  cp -n "build/fuzz/seeds/$1"/* "build/fuzz/$1/corpus"
  cd "build/fuzz/$1"
  SHEETLAB_FUZZ=$1 "$fuzzer" corpus -max_total_time="${FUZZ_SECONDS:-300}" -timeout=20 \
    -rss_limit_mb=4000 2>log || status=$?
  echo "$1: $(grep -m1 -E '^Done|SUMMARY' log)"
  return $((status != 0))
}
export -f fuzz
{ (($#)) && printf '%s\n' "$@" || ls "$seeds"; } | xargs -P "${JOBS:-$(nproc)}" -n 1 bash -c 'fuzz "$0"'
