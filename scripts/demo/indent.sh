# Simulates a lab's indent in DP1000, then reads the flow curve back from its curve and its profile.
out=build/demo/indent
step() {
  printf '\n$ sheetlab %s\n' "$*"
  build/sheetlab "$@"
}

mkdir -p $out
echo "An indent in DP1000, simulated with a lab's errors. The truth: Rp0.2 = 680 MPa, Rm = 1034 MPa."
step simulate indent --rig paper --voce 630 1100 390 72 --lab --seed 1 -o $out/test
awk 'BEGIN { print "plastic strain,stress [MPa]"
             for (i = 0; i <= 60; i++) { e = (i / 100) ^ 2; print e "," 630 + 1100 * e + 390 * (1 - exp(-72 * e)) } }' >$out/truth.csv

step indent --rig paper --method paper --curve $out/test/lab-curve.csv -o $out/paper-curve
step indent --rig paper --method paper --profile $out/test/lab-profile.csv -o $out/paper-profile
step indent --rig paper $out/test/lab-curve.csv $out/test/lab-profile.csv --compare $out/truth.csv -o $out/bayes
step indent --rig HR30N --thickness 2 --metal steel --hardness 52HR30N -o $out/hardness
