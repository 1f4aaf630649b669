# The paper's networks on clean runs at one friction value, with its 250 runs and with 4000.
out=build/bench/paper
mkdir -p $out
printf 'base = "paper"\n[test]\nfriction = 0.1\n' >$out/rig.toml
build/sheetlab train indent --rig $out/rig.toml --method paper --clean --runs 250 --extra-tests 500 --keep-runs -o $out/clean.model
build/sheetlab train indent --rig $out/rig.toml --method paper --clean --runs 4000 --keep-runs -o $out/clean.model
