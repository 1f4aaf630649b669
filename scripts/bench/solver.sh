# code_aster runs beside the solver if there are reference data (SHEETLAB_DATA) and micromamba, which installs it from
# conda-forge into ASTER_ENV or build/aster.
read -r ours_s gigaflops < <(build/bench/indent_solver speed)
peak=$(build/bench/peak)
awk "BEGIN { printf \"DP1000 on the paper rig, one thread: $ours_s s of CPU time; its factorisations alone make \" \
  \"$gigaflops GFLOP/s, %.0f %% of the float64 peak\n\", 200 * $gigaflops / $peak }"
driver=${SHEETLAB_DATA:-../shared/data}/indentation/aster_indent.py
aster=${ASTER_ENV:-$PWD/build/aster}
if [[ -f $driver ]] && command -v micromamba >/dev/null; then
  [[ -d $aster ]] || micromamba create -q -y -p "$aster" -c conda-forge code-aster
  aster_s=$(micromamba run -p "$aster" python -B "$driver" "$PWD/build/bench/aster" --voce 630 1100 390 72 --mesh 0.0057 \
    --fine 0.1393 --friction 0 | sed -n 's/.*"cpu_s": *\([0-9.]*\).*/\1/p')
  awk "BEGIN { printf \"code_aster: $aster_s s, which is %.0f times as long\n\", $aster_s / $ours_s }"
else
  echo "SKIPPED: code_aster needs the reference data and micromamba"
fi
build/bench/indent_solver batch
build/bench/indent_solver robustness 2000
build/bench/indent_solver influences
