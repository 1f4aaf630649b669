#!/usr/bin/env bash
# Formats and lints. clang-tidy takes every source file, the named ones, or with --recent the last changed ones.
set -euo pipefail
recent_count=30

tracked() { git ls-files --cached --others --exclude-standard "$@"; }

tracked '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror

build/venv/bin/ruff check .
build/venv/bin/ruff format --check .
tracked '*.py' '*.pyi' ':!tests' | xargs build/venv/bin/mypy --strict --ignore-missing-imports --cache-dir build/mypy

sources_to_tidy() {
  if [[ ${1:-} == --recent ]]; then
    # A changed header is checked through the source file of its name.
    git log --name-only --format= -- '*.cpp' '*.hpp' | sed 's/hpp$/cpp/' | grep -Fxf <(tracked '*.cpp') |
      awk -v most=$recent_count '!seen[$0]++ && ++count <= most'
  elif (($#)); then
    printf '%s\n' "$@"
  else
    tracked '*.cpp'
  fi
}
sources_to_tidy "$@" | xargs -P "${JOBS:-$(nproc)}" -n 1 \
  clang-tidy -p build --quiet --extra-arg="-I$PWD/include" --extra-arg="-I$PWD/src" 2> >(grep -v 'warnings\? generated' >&2)
