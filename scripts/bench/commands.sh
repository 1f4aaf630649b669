# The table of all jobs. Its inputs take 4 GB. SHEETLAB_DATA: the reference data.
inputs=build/bench/inputs
export PYTHONPATH=$PWD/build/python
if [[ ! -f $inputs/flow/result.json ]]; then
  rm -rf $inputs
  build/venv/bin/python -B scripts/bench/inputs.py $inputs
fi
reference=${SHEETLAB_DATA:-../shared/data}/nakajima
[[ ! -d $reference || -d $inputs/reference ]] || build/venv/bin/python -B "$reference/export.py" "$reference/dual" $inputs/reference
build/venv/bin/python -B scripts/bench/commands.py $inputs
