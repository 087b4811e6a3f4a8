#!/usr/bin/env bash
# Keeps the fuzz targets working, and gives each the inputs that once crashed it, which are among the samples.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_each_target_survives_its_seeds() {
    "$repository/tests/fuzz/seeds.sh" "$build" .
    for target in argfiles cache facts ir model settings solver traces; do
        expect 0 "$build/tests/fuzz/fuzz-$target" "seeds/$target"/*
        has out '^[1-9][0-9]* read$'
    done
}

run_tests "$@"
