#!/usr/bin/env bash
# The paper's image methods and the default method on rendered images.
build/bench/image_methods few build/bench/images 5
build/bench/image_methods unseen build/bench/images 60
