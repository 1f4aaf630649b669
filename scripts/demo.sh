# Simulates example measurements of one steel, and takes them through every job to a solver's card.
program=$PWD/build/sheetlab
step() {
  printf '\n$ sheetlab %s\n' "$*"
  "$program" "$@"
}
rm -rf build/demo
step examples -o build/demo
cd build/demo
# README.txt gives each rendered image's scale, as a microscope would.
scale_of() { grep -e "--$1" README.txt | cut -d' ' -f5-; }

step indent --rig paper --method paper --curve indent/curve.csv -o results/paper-curve
step indent --rig paper --method paper --profile indent/profile.csv -o results/paper-profile
step indent --rig paper indent/curve.csv indent/profile.csv --compare tensile.csv -o results/indent
step indent --rig paper --height-map indent/height-map.sdf -o results/height-map
step indent --rig paper --colour-map indent/colour-map.png $(scale_of colour-map) -o results/colour-map
step indent --rig paper --photo indent/photo.png $(scale_of photo) -o results/photo
step indent --rig paper --method paper --photo indent/photo.png $(scale_of photo) -o results/paper-photo
step tensile tensile.csv -o results/tensile
step weld weld/traverse.csv --rig paper -o results/weld

step flc campaign -o results/flc
step watch campaign/S100_1 | awk -F'"' '$6 != phase || /^\$/ { print } { phase = $6 }'
step predict-flc results/indent/result.json --thickness 1 --rate-sensitivity 0.005 -o results/predicted
step check results/flc/result.json campaign/S100_1/stage_0030.csv -o results/check
step compare results/{indent,tensile,photo,flc,predicted}/result.json -o results/comparison
step card results/indent/result.json results/flc/result.json --solver lsdyna --name DP1000 -o results/dp1000.k
printf '\nThe card: %s\n' "$PWD/results/dp1000.k"
