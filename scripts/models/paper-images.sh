#!/usr/bin/env bash
# Rebuilds the shipped networks for colour images and photos. Run it from the project's root, then build again.
set -euo pipefail
build/sheetlab train indent --rig paper --images 600 --seed 0 -o models/paper-images.model "$@"
