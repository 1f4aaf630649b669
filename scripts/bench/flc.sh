#!/usr/bin/env bash
# Accuracy of the necking methods on simulated materials that the model has not seen, and the trunks beside PyTorch.
# PYTHON: an interpreter that has torch and safetensors; without it they are installed into build/torch-venv.
# VGG16_WEIGHTS: the ImageNet weights; without it random ones serve. SHEETLAB_DATA: the reference data.
work=build/bench/flc
score() { python3 scripts/bench/flc_score.py "$@"; }

python3 scripts/models/flc_campaigns.py test "$work/test" >/dev/null
score "$work"/test/*
score "$work"/test/* --halved 0
python3 scripts/models/flc_campaigns.py plc "$work/plc" >/dev/null
score "$work"/plc/*

reference=${SHEETLAB_DATA:-../shared/data}/nakajima
if [[ -d $reference ]]; then
  build/venv/bin/python -B "$reference/export.py" "$reference/dual" "$work/dual"
  for kept in "" --halved=0 --halved=1; do score "$work/dual" --truth "$reference/dual/truth.csv" $kept; done
  for fault in --plc --noise=0.002; do
    build/venv/bin/python -B "$reference/export.py" "$reference/dual" "$work/dual$fault" $fault
    score "$work/dual$fault" --truth "$reference/dual/truth.csv"
  done
fi

if [[ -z ${PYTHON:-} ]]; then
  python3 -m venv build/torch-venv
  build/torch-venv/bin/pip install -q --disable-pip-version-check numpy packaging safetensors torch
fi
"${PYTHON:-build/torch-venv/bin/python}" scripts/bench/flc_torch.py ${VGG16_WEIGHTS:+"$VGG16_WEIGHTS"}
