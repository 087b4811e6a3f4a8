#!/usr/bin/env bash
# Runs examples/nightly as a team would: a night with no baseline, pull requests, and a night that finds a bug.
# shellcheck source=tests/remote/support.sh
source "$(dirname "$0")/../remote/support.sh"

first_night() {
    cp -r "$repository/examples/nightly/." .
    expect 0 ci/nightly
    has out 'no baseline yet'
    has holdfast-out/site/index.html 'written &lt;= length'
    cp holdfast-out/site/holdfast.facts .
}

plant_a_bug() {
    sed -i 's/i < wanted/i <= wanted/' ring.c
}

test_the_gate_needs_only_a_base() {
    cp -r "$repository/examples/nightly/." .
    git init -q -b main .
    git add -A
    git -c user.name=test -c user.email=test@localhost commit -qm first
    expect 0 ci/gate main
    has out '^0 functions changed'
    sed -i 's/(ring->head + i) % RING_SIZE/ring->head + i/' ring.c
    expect 1 ci/gate main
    has out '^ring.c:[0-9]+: regressed: .*ring_read'
    has holdfast-out/changes.md '^- \*\*regressed\*\*'
    has holdfast-out/changes.sarif '"ruleId": "regressed"'
    has holdfast-out/changes.html ring_read
}

test_the_gate_reads_what_the_night_wrote() {
    serve_nginx
    use_remote "http://$server/bearer"
    export HOLDFAST_REMOTE_TOKEN=opensesame
    first_night
    uploads=$(requests '^PUT .* 201$')
    equal "$uploads" 2

    expect 0 ci/gate
    has out '^0 broken, 0 unproved, 0 unmatched, 0 gained'
    equal "$(counter remote_hits)" 2

    new_machine
    plant_a_bug
    expect 1 ci/gate
    has out '^ring.c:[0-9]+: broken: ring_read'
    has holdfast-out/changes.html 'data-filter="change:broken"'
    has holdfast-out/changes.sarif '"ruleId": "broken"'
    equal "$(counter remote_hits)" 1
    equal "$(requests '^PUT')" "$uploads"

    expect 0 holdfast accept holdfast-out/records ring_read
    expect 0 ci/gate
}

test_a_night_with_a_broken_fact_fails_and_still_publishes() {
    first_night
    echo "# reviewed" >>holdfast.facts
    accepted=$(<holdfast.facts)
    plant_a_bug
    expect 1 ci/nightly
    has holdfast-out/site/index.html 'data-filter="change:broken"'
    has holdfast-out/changes.sarif '"ruleId": "broken"'
    equal "$(<holdfast.facts)" "$accepted"
    differ holdfast.facts holdfast-out/site/holdfast.facts
    has holdfast-out/site/holdfast.facts '^# reviewed$'
}

test_the_gate_does_not_pass_without_its_baseline_or_its_solver() {
    first_night
    HOLDFAST_SOLVER=/nowhere/cvc5 expect 2 ci/gate
    has err cvc5
    rm holdfast.facts
    expect 2 ci/gate
    has err holdfast.facts
}

test_the_workflows() {
    PATH=$repository/build/actionlint/bin:$PATH
    command -v actionlint >/dev/null || skip "there is no actionlint"
    expect 0 actionlint "$repository"/examples/nightly/.github/workflows/*.yml
}

run_tests "$@"
