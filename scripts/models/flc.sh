#!/usr/bin/env bash
# Rebuilds models/flc.model from the project's root, after ./run build. It needs 10 GB of disk and 3 GB of memory.
# Run it again after an interruption: it goes on where it stopped.
set -euo pipefail
export LC_ALL=C
campaigns=build/models/flc
python3 scripts/models/flc_campaigns.py train "$campaigns"
build/sheetlab train flc "$campaigns"/* --seed 0 -o models/flc.model
