# The predicted curve beside the simulated campaign's.
out=build/bench/examples
rm -rf $out
build/sheetlab examples -o $out >/dev/null
build/sheetlab flc $out/campaign -o $out/limits >/dev/null
predict() { build/sheetlab predict-flc $out/flow-curve.csv --thickness 1 --rate-sensitivity 0.005 "$@" >/dev/null; }
predict -o $out/predicted
predict --calibrate-on $out/limits/result.json -o $out/calibrated
build/sheetlab compare $out/{predicted,calibrated,limits}/result.json
build/sheetlab compare $out/limits/result.json --limit siamese
