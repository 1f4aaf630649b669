#!/usr/bin/env bash
# The whole command on simulated laser and spot welds, then the zone finder alone on many more.
build/bench/weld_accuracy build/bench/welds
build/bench/weld_zones
