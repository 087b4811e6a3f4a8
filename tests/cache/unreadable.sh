#!/usr/bin/env bash
# holdfast cache on a folder that it cannot look into: that is an error, not an empty cache.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

obeying_permissions() {
    local rights=-dac_override,-dac_read_search
    if [[ $EUID == 0 ]]; then
        setpriv --bounding-set=$rights --inh-caps=$rights "$@"
    else
        "$@"
    fi
}

test_entries_that_cannot_be_seen_are_an_error() {
    write_sample
    holdfast-cc -c squeeze.c
    chmod a-x "$HOLDFAST_CACHE_DIR"/??
    for action in stats trim clear; do
        expect 2 obeying_permissions holdfast cache $action
        says 'cannot be read'
    done
    chmod u+x "$HOLDFAST_CACHE_DIR"/??
    equal "$(counter entries)" "$(find "$HOLDFAST_CACHE_DIR" -name '*.entry' | wc -l)"
}

run_tests "$@"
