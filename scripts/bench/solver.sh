# Set ASTER_COMMAND to something that solves DP1000 on the paper rig in code_aster and prints "cpu_s": SECONDS.
ours_s=$(build/bench/indent_solver speed)
echo "Indentation solver, DP1000 on the paper rig, one thread: $ours_s s of CPU time"
if [[ -n ${ASTER_COMMAND:-} ]]; then
  aster_s=$(bash -c "$ASTER_COMMAND" | sed -n 's/.*"cpu_s": *\([0-9.]*\).*/\1/p')
  awk "BEGIN { printf \"code_aster: $aster_s s, which is %.0f times as long\n\", $aster_s / $ours_s }"
else
  echo "SKIPPED: no ASTER_COMMAND to time code_aster beside it"
fi
build/bench/indent_solver robustness 2000
build/bench/indent_solver influences
