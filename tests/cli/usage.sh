#!/usr/bin/env bash
# Help, mistakes on the command line, and the upkeep commands: config, cache and doctor.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_help_and_version() {
    expect 0 holdfast --version
    has out '^holdfast [0-9]+\.[0-9]+\.[0-9]+$'
    expect 0 holdfast --help
    cp out overview
    for command in cflags prove report cache config doctor; do
        has overview "^  $command "
        expect 0 holdfast "$command" --help
        has out "^Usage: holdfast $command"
    done
}

test_every_setting_is_in_the_help_and_the_manual() {
    expect 0 holdfast --help
    for name in $(holdfast config --json | jq -r '.settings | keys[]'); do
        has out "^  --$name"
        has "$repository/docs/settings.md" "^\| .$name. \|"
    done
}

test_mistakes_are_named() {
    expect 2 holdfast
    says 'no command'
    expect 2 holdfast prvoe
    says "did you mean 'prove'"
    expect 2 holdfast config --cahce-dir=x
    says "'--cahce-dir'; did you mean '--cache-dir'"
    expect 2 holdfast config --effort
    says 'needs a value'
    expect 2 holdfast config --json=1
    says 'takes no value'
    expect 2 holdfast cflags extra
    says "'extra'"
    expect 2 holdfast prove -Iinclude a.c
    says 'after --'
    expect 2 holdfast cache purge
    says "'purge'"
    expect 2 env HOLDFAST_STRCIT=1 holdfast config
    says 'HOLDFAST_STRCIT; did you mean HOLDFAST_STRICT'
    expect 2 sh -c 'holdfast --version >/dev/full'
    says 'cannot write'
}

test_config_shows_origins_and_reads_back() {
    echo 'effort = deep' >holdfast.conf
    expect 0 env HOLDFAST_ON_FAIL=log holdfast config --cache-size 1G
    has out '^effort = deep +# .*/holdfast.conf:1$'
    has out '^on-fail = log +# HOLDFAST_ON_FAIL$'
    has out '^cache-size = 1G +# flag$'
    cp out holdfast.conf
    expect 0 holdfast config --json
    json '.settings["on-fail"].value == "log" and .settings.record.value == null'
}

test_cache_stats_trim_and_clear() {
    expect 0 holdfast cache stats --json
    json '.hits == 0 and .misses == 0'
    write_sample
    holdfast-cc -c squeeze.c
    expect 0 holdfast cache trim --json
    json '.entries > 0 and .misses > 0'
    expect 0 holdfast cache trim --cache-size 1K --json
    json '.entries == 0 and .misses > 0'
    holdfast-cc -c squeeze.c
    expect 0 holdfast cache clear
    has out '^entries +0$'
    has out '^misses +0$'
}

test_doctor() {
    echo 'exclude-files = *' >holdfast.conf
    expect 0 holdfast doctor
    has out '^ok +proof'
    expect 2 holdfast doctor --solver /absent/cvc5
    has out '^FAILED +solver .*/absent/cvc5 was not found'
    script liar 'echo sat'
    expect 2 holdfast doctor --solver ./liar
    has out '^FAILED +solver .*wrong answer'
    expect 2 holdfast doctor --cache-dir holdfast.conf
    has out '^FAILED +cache'
}

run_tests "$@"
