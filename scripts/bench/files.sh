#!/usr/bin/env bash
# Speed of the readers, and accuracy of the diameter on rendered photos.
build/bench/files
