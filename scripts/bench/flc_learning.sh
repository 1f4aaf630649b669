# The experiments of Jaremenko et al. (2019) with short trainings, then their trunk beside ours.
# VGG16_WEIGHTS: the ImageNet weights. SHEETLAB_DATA: the reference data.
work=build/bench/flc
for part in test plc; do
  [[ -d $work/$part ]] || python3 scripts/models/flc_campaigns.py $part "$work/$part" >/dev/null
  for scheme in material sequence overfit; do
    echo "$part, $scheme"
    build/sheetlab train flc "$work/$part"/* --cross-validate $scheme --epochs 3 --steps 250 -o "$work/fold.model"
  done
done

reference=${SHEETLAB_DATA:-../shared/data}/nakajima/dual
if [[ -z ${VGG16_WEIGHTS:-} || ! -d $reference ]]; then
  echo "SKIPPED: the trunks need VGG16_WEIGHTS and the reference data"
  exit
fi
[[ -d $work/dual ]] || build/venv/bin/python -B "$reference/../export.py" "$reference" "$work/dual"
build/sheetlab train flc "$work"/test/* --epochs 3 --steps 250 -o "$work/compact.model"
build/sheetlab train flc "$work"/test/* --epochs 4 --trunk vgg16 --weights "$VGG16_WEIGHTS" -o "$work/vgg16.model"
for trunk in compact vgg16; do
  python3 scripts/bench/flc_score.py "$work/dual" --truth "$reference/truth.csv" --model "$work/$trunk.model"
done
