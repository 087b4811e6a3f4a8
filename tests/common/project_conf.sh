#!/usr/bin/env bash
# A project's holdfast.conf may tighten what the user chose, never loosen it, and its paths stay inside the project.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

user_says() {
    mkdir -p "$HOME/.config/holdfast"
    printf '%s\n' "$@" >"$HOME/.config/holdfast/holdfast.conf"
}

# gives NAME USERS PROJECTS RESULT
gives() {
    user_says "$1 = $2"
    echo "$1 = $3" >holdfast.conf
    expect 0 holdfast config --json
    equal "$1 $(jq -r --arg name "$1" '.settings[$name].value' out)" "$1 $4"
}

test_a_project_cannot_loosen() {
    for name in dry-run remote-read-only strict disable; do
        gives "$name" 1 0 1
        gives "$name" 1 '' 1
    done
    for name in jobs llm-tokens llm-seconds llm-timeout llm-parallel llm-context llm-assertions; do
        gives "$name" 2 3 2
        gives "$name" 2 '' 2
    done
    gives llm-tokens '' 9G 1M
    gives llm-level B E B
    gives llm-model mine theirs mine
    gives unshared-heap 0 1 0
    json '.settings["unshared-heap"].overruled | endswith("project/holdfast.conf:1")'
}

test_a_project_can_tighten_and_choose() {
    gives dry-run 0 1 1
    gives llm-tokens 2K 1K 1K
    gives llm-level D B B
    gives llm-context '' 32K 32K
    gives llm-model '' theirs theirs
    gives unshared-heap '' 1 1
    gives effort quick deep deep
}

checked_functions() {
    for name in one two three; do
        echo "int $name(char *s, int n) { int w = 0; for (int r = 0; r < n; r++) if (s[r]) s[w++] = 1; return w; }"
    done >a.c
    holdfast-cc -S a.c
    grep -oE '[a-z]+: proved check' a.s | cut -d: -f1 | sort -u | xargs
}

test_the_lists_of_both_apply() {
    gives exclude-functions one two one,two
    equal "$(checked_functions)" three
    gives exclude-functions one '&, nothing' one
    gives include-functions 'one, two' 'two, three' 'one,two,&,two,three'
    equal "$(checked_functions)" two
    gives include-functions one '' one
}

test_only_its_own_cache_takes_a_projects_size() {
    write_sample
    holdfast-cc -c squeeze.c
    local entries
    entries=$(counter entries)
    [[ $entries -gt 0 ]] || fail "nothing was cached"
    echo 'cache-size = 1' >holdfast.conf
    expect 0 holdfast cache trim
    equal "$(counter entries)" "$entries"

    printf '%s\n' 'cache-size = 1K' 'cache-dir = .cache' >holdfast.conf
    expect 0 holdfast config --json
    json '.settings["cache-size"].value == "512M"'
    expect 0 env -u HOLDFAST_CACHE_DIR holdfast config --json
    json '.settings["cache-size"].value == "1K"'
}

test_paths_stay_inside() {
    unset HOLDFAST_CACHE_DIR
    mkdir .git inside linking
    ln -s .. up
    ln -s ../missing dangling
    ln -s ../../note linking/assert-system.txt
    for name in record baseline suppressions cache-dir compile-commands llm-corpus llm-prompts; do
        # shellcheck disable=SC2088 # Holdfast expands it
        for path in ../outside /outside '~/outside' up/outside new/../../outside dangling linking .git/config; do
            echo "$name = $path" >holdfast.conf
            expect 2 holdfast config
            says "holdfast.conf:1: .* leads outside the project; to allow that, set $name "
        done
        gives "$name" /anywhere up/project/inside "$PWD/inside"
    done
}

test_a_build_skips_such_a_path() {
    write_sample
    echo 'record = ../outside' >holdfast.conf
    expect 0 holdfast-cc -c squeeze.c
    says 'leads outside the project'
    [[ ! -e ../outside ]] || fail "the record was written"
}

test_the_files_at_the_root_cannot_be_links_to_the_outside() {
    write_sample
    HOLDFAST_RECORD=$PWD/records holdfast-cc -c squeeze.c
    echo '# my notes' >../notes
    ln -s ../notes holdfast.facts
    expect 2 holdfast accept records
    says 'holdfast.facts leads outside the project'
    equal "$(cat ../notes)" '# my notes'

    mv holdfast.facts holdfast.suppressions
    expect 2 holdfast suppress /dev/null
    says 'holdfast.suppressions leads outside the project'

    echo 'password hunter2' >../notes
    mv holdfast.suppressions holdfast.conf
    expect 2 holdfast config
    lacks err hunter2
}

run_tests "$@"
