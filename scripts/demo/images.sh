#!/usr/bin/env bash
# Flow curves from a height map, a false-colour image and a photo, all rendered from one simulated indent.
out=build/demo/images
echo "== DP1000 from rendered images (true Rp0.2 684 MPa, Rm 1035 MPa)"
hints=$(build/sheetlab simulate indent --rig paper --voce 630 1100 390 72 --images -o $out/rendered)

# `simulate` prints a line for each image: its option, its file and its scale.
read_image() {
  local method=$1 kind=$2 option file scale
  read -r option file scale < <(grep -e "--$kind" <<<"$hints")
  printf '\n-- %s\n' "$file"
  # shellcheck disable=SC2086 # The scale is several words.
  build/sheetlab indent --rig paper --method "$method" "$option" "$out/rendered/$file" $scale -o "$out/$kind-$method"
}
read_image bayes height-map
read_image bayes colour-map
read_image bayes photo
read_image paper colour-map
read_image paper photo
