# The four methods on the same cases, then the default's coverage on fresh cases of many kinds.
cases() { build/bench/indent_accuracy "$@"; }
for method in bayes paper tabor inverse-fe; do cases $method 8 voce curve; done
for method in bayes paper inverse-fe; do cases $method 8 voce profile; done
cases inverse-fe 6 clean
cases bayes 510
for law in swift hockett-sherby plateau; do cases bayes 90 $law; done
cases bayes 30 steel
cases bayes 60 aluminium all scripts/bench/aluminium.toml
cases bayes 60 voce all scripts/bench/zinc.toml
