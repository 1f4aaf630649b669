#!/usr/bin/env bash
# Simulates 60 indents across a DP1000 laser weld, then finds its zones from the force-depth curves alone.
printf '\n== The zones of a simulated laser weld ==\n'
build/sheetlab simulate weld laser --rig paper -o build/demo/weld/measured
printf '\n'
build/sheetlab weld build/demo/weld/measured/traverse.csv --rig paper -o build/demo/weld
