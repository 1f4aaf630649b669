#!/usr/bin/env bash
# Simulates a coarse Nakajima campaign on a dual-phase steel that the model has not seen, and finds its limits.
campaign=build/demo/flc-campaign
rm -rf "$campaign"
echo "Simulating 15 Nakajima specimens into $campaign"
for width in 030 070 100 130 200; do
  for repeat in 1 2 3; do
    echo "--width $((10#$width)) --seed 1$width$repeat -o $campaign/S${width}_$repeat"
  done
done | xargs -L 1 -P "${JOBS:-$(nproc)}" build/sheetlab simulate nakajima --swift 1050 0.003 0.17 --thickness 1.0 \
  --yield-function barlat89 --r-values 0.85 1.0 1.05 --element-size 0.9 --friction 0.02 >/dev/null
build/sheetlab flc "$campaign" -o build/demo/flc
