#!/usr/bin/env bash
# The commands that the README and the manual show. The Java tests take theirs from the README too.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# replay PAGE: runs the commands of its console blocks in one shell, and expects the output that they show.
replay() {
    sed -n '/^...console$/,/^```/p' "$repository/$1" | grep -v '^```' >"$sandbox/shown"
    sed -n 's/^\$ //p' "$sandbox/shown" >"$sandbox/commands"
    [[ -s $sandbox/commands ]] || fail "$1 has no console block"
    # The shell's own word on an abort is not the program's output.
    sed 's/.*/{ & ; } 2>\&1/' "$sandbox/commands" | bash 2>/dev/null | grep -v ' Aborted ' >"$sandbox/printed" || true
    diff <(grep -v '^\$ ' "$sandbox/shown") "$sandbox/printed"
}

commit_on_main() {
    git init -q -b main .
    git add -A
    git -c user.name=test -c user.email=test@localhost commit -qm first
}

test_the_readme_shows_real_output() {
    ulimit -c 0
    cp -r "$repository/examples" .
    commit_on_main
    replay README.md
}

test_getting_started_shows_real_output() {
    cp -r "$repository/examples/make/." .
    commit_on_main
    replay docs/getting-started.md
}

test_the_architecture_shows_real_output() {
    cp "$repository/examples/demo/spaces.c" .
    replay docs/architecture.md
}

test_reproducers_shows_real_output() {
    replay docs/reproducers.md
}

test_the_readme_s_table() {
    cp -r "$repository/examples/make/." .
    commit_on_main
    expect 0 bash -c "$(readme_command 'Build C with checks, and record it')"
    has runs 'check failed'
    expect 0 bash -c "$(readme_command 'See what it found')"
    has report.html encode_runs
    expect 0 bash -c "$(readme_command 'See what your branch changes')"
    has out '^0 functions changed'
    expect 0 bash -c "$(readme_command 'Pin its facts in a file')"
    expect 0 bash -c "$(readme_command 'See which of those an edit broke')"
    has out '^0 broken, 0 unproved, 0 unmatched, 0 gained, [1-9]'
    expect 0 bash -c "$(readme_command 'Write contracts and invariants into the source')"
    has out '^\+.*assert\('
    expect 0 bash -c "$(readme_command 'Find out what is wrong')"
}

test_every_link_leads_somewhere() {
    local page link target
    for page in "$repository/README.md" "$repository"/docs/*.md; do
        for link in $(grep -oE '\]\([^): ]+\)' "$page" | tr -d '])('); do
            target=$page
            [[ $link == '#'* ]] || target=$(dirname "$page")/${link%%#*}
            [[ -e $target ]] || fail "$page links to $link"
            [[ $link != *'#'* ]] || sed -n 's/^##* //p' "$target" | tr -cd '[:alnum:]_ \n-' | tr '[:upper:] ' '[:lower:]-' |
                grep -x -- "${link#*#}" >/dev/null || fail "$page links to $link"
        done
    done
}

run_tests "$@"
