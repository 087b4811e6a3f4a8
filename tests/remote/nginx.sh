#!/usr/bin/env bash
# The remote cache on a real nginx.
# shellcheck source=tests/remote/support.sh
source "$(dirname "$0")/support.sh"
# shellcheck source=tests/support/model_server.sh
source "$repository/tests/support/model_server.sh"

compile() {
    expect 0 holdfast-cc -O2 -c functions.c "$@"
}

counts() {
    equal "$(holdfast cache stats --json | jq -r '"\(.hits) \(.misses) \(.remote_hits) \(.remote_writes)"')" "$1"
}

unpack_entries() {
    for entry in "$served"/entries/open/*/*; do
        python3 -c 'import sys, zlib; print(zlib.decompress(sys.stdin.buffer.read()[48:]).decode())' <"$entry"
    done >contents
}

test_another_machine_gets_the_object_and_record_of_a_cold_build() {
    serve_nginx
    write_functions
    for effort in quick deep; do
        export HOLDFAST_EFFORT=$effort HOLDFAST_CHECKS=overflow
        HOLDFAST_REMOTE_CACHE='' HOLDFAST_RECORD=cold compile
        mv functions.o cold.o
        new_machine
        compile
        counts '0 3 0 3'
        same cold.o functions.o

        # Its tools are copies with other dates, and its checkout is elsewhere.
        new_machine
        install_into "$sandbox/second"
        cp "$(command -v cvc5)" "$sandbox/second/bin"
        cp functions.c holdfast.conf "$sandbox/second"
        (cd "$sandbox/second" && PATH=$PWD/bin:$PATH HOLDFAST_RECORD=records compile && is_empty err)
        counts '3 0 3 0'
        same cold.o "$sandbox/second/functions.o"
        same cold/*.json "$sandbox"/second/records/*.json
        new_machine
    done
}

test_a_warm_build_asks_nothing() {
    serve_nginx
    write_functions
    compile
    new_machine
    compile
    local before
    before=$(requests .)
    compile
    equal "$(requests .)" "$before"
    expect 0 holdfast cache stats
    has out '^remote +3 hits, 0 misses, 0 writes, 0 errors'
    expect 0 holdfast cache clear --json
    json '.remote_hits == 0'
}

test_prove_shares_verdicts_and_inputs() {
    serve_nginx
    write_functions
    expect 1 holdfast prove --json functions.c
    mv out cold
    new_machine
    expect 1 holdfast prove --json functions.c
    json '[.functions[].obligations[].verdict] == ["proved", "refuted", "unknown"]'
    same cold out
    equal "$(holdfast cache stats --json | jq -r '"\(.remote_hits) \(.remote_writes)"')" '3 0'
}

test_entries_hold_no_text_of_the_source() {
    serve_nginx
    write_functions
    HOLDFAST_EFFORT=deep compile
    unpack_entries
    has contents '"formula"'
    lacks contents 'confidential|kept|overshoot|visit|functions'
}

test_nothing_of_a_model_is_sent() {
    serve_nginx
    export HOLDFAST_WITHOUT=affine,congruences,polynomials,phases,guards,trees
    cat >squares.c <<'END'
#include <assert.h>
void odd_sum(int n) {
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += 2L * i + 1;
    assert(n != 1000000 || sum == 1000000000000);
}
END
    serve_model '[{"content": {"invariants": ["sum == i * i"], "literals": []}}]'
    expect 0 holdfast prove squares.c
    has out 'i \* i'
    equal "$(requests ^PUT)" 1
    unpack_entries
    lacks contents product
    equal "$(jq -c .proved contents)" '[]'
}

test_java_shares_too() {
    needs_java
    serve_nginx
    cp "$repository/examples/maven/src/main/java/example/Text.java" .
    for folder in first second; do
        new_machine
        expect 0 holdfast-javac -J-XX:TieredStopAtLevel=1 -d "$folder" Text.java
        is_empty err
    done
    [[ $(counter remote_hits) -gt 0 && $(counter misses) == 0 ]] || fail "the second machine searched"
    diff -r first second >out || fail "the classes differ"
}

test_layouts() {
    serve_nginx
    write_functions
    for layout in 'subdirs [0-9a-f]{2}/[0-9a-f]{62}' 'flat [0-9a-f]{64}' 'bazel ac/[0-9a-f]{64}'; do
        use_remote "http://$server/open/|layout=${layout% *}"
        new_machine
        compile
        new_machine
        compile
        counts '3 0 3 0'
        equal "$(requests "^PUT /open/${layout#* } 201")" 3
    done
}

test_read_only_sends_nothing() {
    serve_nginx
    write_functions
    HOLDFAST_REMOTE_READ_ONLY=1 compile
    new_machine
    (use_remote "http://$server/open|read-only" && compile)
    equal "$(requests ^GET) $(requests ^PUT)" '6 0'
    new_machine
    compile
    new_machine
    HOLDFAST_REMOTE_READ_ONLY=1 compile
    counts '3 0 3 0'
}

test_a_server_that_refuses_writes_is_still_read() {
    serve_nginx
    write_functions
    HOLDFAST_INCLUDE_FUNCTIONS=count_heavy compile
    new_machine
    use_remote "http://$server/frozen"
    compile
    says 'writing \(HTTP 405\); new results are not shared'
    counts '1 2 1 0'
    equal "$(requests '^PUT /frozen')" 1
}

# authenticates URL: it works, and its secret shows nowhere.
authenticates() {
    use_remote "$1"
    new_machine
    HOLDFAST_RECORD=records compile -g -v
    [[ $(($(counter remote_writes) + $(counter remote_hits))) == 3 ]] || fail "the server was not used"
    { holdfast config && holdfast config --json && holdfast cflags; } >shown
    has shown "$server"
    lacks . 'p%40ss|p@ss|opensesame'
    lacks "$HOLDFAST_CACHE_DIR" 'p%40ss|p@ss|opensesame'
}

test_authentication() {
    serve_nginx
    write_functions
    authenticates "http://ada:p%40ss%20word@$server/basic"
    authenticates "http://$server/bearer|bearer-token=opensesame"
    HOLDFAST_REMOTE_TOKEN=opensesame authenticates "http://$server/bearer"

    for url in "http://ada:mistaken@$server/basic" "http://$server/bearer|bearer-token=mistaken"; do
        use_remote "$url"
        new_machine
        compile
        says "http://$server refused reading \(HTTP 401\)"
        lacks err mistaken
    done
}

test_a_403_for_a_missing_key_is_a_miss() {
    serve_nginx
    write_functions
    use_remote "http://$server/bucket read-only"
    HOLDFAST_STRICT=1 compile
    is_empty err
    equal "$(counter remote_misses) $(counter remote_errors) $(requests ^PUT)" '3 0 0'

    local address="http://$server/keyed @header=X-Key=open%20sesame"
    use_remote "$address"
    new_machine
    HOLDFAST_STRICT=1 compile
    is_empty err
    equal "$(counter remote_misses) $(counter remote_writes) $(counter remote_errors)" '3 3 0'

    use_remote "$address read-only"
    new_machine
    write_sample
    expect 0 holdfast-cc -O2 -c squeeze.c
    is_empty err
    compile
    equal "$(counter remote_hits) $(counter remote_errors)" '3 0'
    { holdfast config && holdfast config --json && holdfast cflags; } >shown
    has shown "$server"
    lacks . sesame
    lacks "$HOLDFAST_CACHE_DIR" sesame
}

test_a_403_for_a_wrong_token_is_said() {
    serve_nginx
    write_functions
    for mode in read-only=false read-only; do
        use_remote "http://$server/keyed|header=X-Key=mistaken|$mode"
        new_machine
        compile
        says 'refused reading.* \(HTTP 403\): check the password or token.*building without it'
        lacks err mistaken
        expect 2 holdfast doctor
        has out 'FAILED +remote .*HTTP 403'
        lacks out mistaken
    done
}

test_no_flag_holds_a_secret_and_no_project_names_a_server() {
    serve_nginx
    write_functions
    unset HOLDFAST_REMOTE_CACHE
    expect 2 holdfast cflags "--remote-cache=http://ada:mistaken@$server/basic"
    lacks err mistaken
    is_empty out
    expect 2 holdfast cflags "--remote-cache=http://$server/keyed|header=X-Key=mistaken"
    lacks err mistaken
    is_empty out
    echo "remote-cache = http://$server/open" >holdfast.conf
    compile
    says 'cannot name a program or URL'
    equal "$(requests .)" 0
    echo "remote-cache http://ada:mistaken@$server/basic" >holdfast.conf
    compile
    says 'expected NAME = VALUE'
    lacks err mistaken
}

test_doctor() {
    serve_nginx
    HOLDFAST_REMOTE_READ_ONLY=1 holdfast doctor >out || true
    has out "remote +http://$server can be read; it is used read-only"
    holdfast doctor >out || true
    has out "remote +http://$server can be read and written"
    equal "$(cut -d' ' -f1 "$served/requests" | xargs)" 'GET GET PUT GET'
    use_remote "http://$server/bucket"
    holdfast doctor >out || true
    has out "remote +http://$server can be read and written"
    use_remote "http://ada:mistaken@$server/basic"
    expect 2 holdfast doctor
    has out 'remote .*refused reading .HTTP 401'
    equal "$(requests '^PUT /basic')" 0
    lacks out mistaken
}

run_tests "$@"
