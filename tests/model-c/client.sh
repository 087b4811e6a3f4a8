#!/usr/bin/env bash
# The model client through real builds: faults, budgets, dialects, the cache of replies, and the key.
# shellcheck source=tests/model-c/support.sh
source "$(dirname "$0")/support.sh"

GOOD='{"assertions": [{"slot": 0, "condition": "x != 3"}]}'

# write_files COUNT: a project for make, with one function in each file.
write_files() {
    local objects=""
    for ((i = 1; i <= $1; i++)); do
        echo "int f$i(int x) { return x + $i; }" >"f$i.c"
        objects+=" f$i.o"
    done
    printf 'CFLAGS = %s\nall:%s\n' "$plugin" "$objects" >Makefile
}

# Each is a build of its own, even when the tests themselves run under make.
build_one() {
    HOLDFAST_LLM_BUILD=$RANDOM$RANDOM compile -c f1.c
}

has_check() {
    grep -q 'suggested check failed: x != 3' "${1:-f1.o}"
}

test_a_second_build_sends_no_request() {
    write_files 1
    serve_model "[{\"content\": $GOOD}]"
    HOLDFAST_LLM_LEVEL=E build_one
    has_check
    cp f1.o first.o
    model_script '[]'
    sed -i '1i /* Moved. */' f1.c
    HOLDFAST_LLM_LEVEL=E build_one
    has_check
    sed -i 1d f1.c
    HOLDFAST_LLM_LEVEL=E HOLDFAST_LLM_URL='' build_one
    is_empty err
    cmp first.o f1.o
    equal "$(model_requests)" 0
    HOLDFAST_LLM_LEVEL=E HOLDFAST_LLM_MODEL=other HOLDFAST_LLM_URL='' build_one
    says 'llm-url is not set'
}

test_without_a_url_no_socket_is_opened() {
    write_files 1
    cat >spy.c <<'END'
#include <fcntl.h>
#include <stdlib.h>
int socket(int domain, int type, int protocol) { return creat(getenv("SPY"), 0600) + domain + type + protocol ? -1 : -1; }
END
    gcc -shared -fPIC spy.c -o spy.so
    export SPY=$PWD/opened
    LD_PRELOAD=$PWD/spy.so build_one
    LD_PRELOAD=$PWD/spy.so HOLDFAST_LLM_MODEL=any build_one
    serve_model "[$NOTHING]"
    LD_PRELOAD=$PWD/spy.so HOLDFAST_DRY_RUN=1 build_one
    has err '^=== f1.c:1: f1.*model scripted at http://127.0.0.1'
    has err 'return x \+ 1'
    [[ ! -e opened ]] || fail "a socket was opened"
    LD_PRELOAD=$PWD/spy.so build_one
    [[ -e opened ]] || fail "the spy sees nothing"
}

test_a_fault_gives_one_line_and_is_not_cached() {
    write_files 1
    local now='"headers": {"retry-after-ms": 1}' faults
    faults=(
        '"status": 401' 'answered 401: it needs a key in HOLDFAST_LLM_KEY' 1
        '"status": 404, "body": {"error": {"message": "no such\nmodel"}}' 'answered 404 \(no such.model\)' 1
        '"status": 307, "headers": {"Location": "/elsewhere"}' 'answered 307' 1
        "\"status\": 429, $now" 'answered 429' 4
        '"status": 429, "headers": {"Retry-After": 3600}' 'asked to wait 3600 s' 1
        '"status": 429, "headers": {"Retry-After": "Fri, 31 Dec 2100 23:59:59 GMT"}' 'asked to wait' 1
        "\"status\": 503, $now" 'answered 503' 4
        '"body": "<html>"' 'no chat reply' 1
        '"finish": "length"' 'ran out of tokens' 2
        '"finish": "length", "content": "<think>First"' 'ran out of tokens' 2
        '"finish": "length", "content": "{"' 'cut a reply short' 2
        '"status": 404, "body": [{"error": {"message": "no such model"}}]' 'answered 404 \(no such model\)' 1
        '"status": 400, "body": [{"error": {"message": "API key not valid."}}]' '400: it needs a key in' 1
        '"status": 429, "body": [{"error": {"details": [{}, {"retryDelay": "3600s"}]}}]' 'asked to wait 3600 s' 1
        '"status": 429, "body": {"error": {"message": "Please try again in 1h2m3.5s."}}' 'asked to wait 3723 s' 1
        '"finish": "abort", "content": "{\"assert"' 'broke off a reply' 1
        '"pad": 2000000' 'too large' 1
        '"delay": 60' 'timed out after [0-9]+ s' 1
    )
    export HOLDFAST_LLM_TIMEOUT=2
    for ((n = 0; n < ${#faults[@]}; n += 3)); do
        serve_model "[{${faults[n]}}]"
        build_one
        says "${faults[n + 1]}"
        equal "$(model_requests)" "${faults[n + 2]}"
    done
    HOLDFAST_STRICT=1 HOLDFAST_LLM_URL='' expect 1 gcc "$plugin" -c f1.c
    model_script "[{\"content\": $GOOD}]"
    build_one
    is_empty err
    has_check
}

test_no_server() {
    write_files 1
    serve_model '[]'
    rm -r "$sandbox/model"
    wait
    build_one
    says 'the model server at http://127.0.0.1:[0-9]+ is unreachable: cannot connect'
}

test_passing_failures_are_retried() {
    write_files 1
    serve_model "[{\"status\": 408, \"times\": 1}, {\"hang_up\": true, \"times\": 1},
                  {\"status\": 429, \"times\": 1, \"headers\": {\"retry-after-ms\": 900}}, {\"content\": $GOOD}]"
    build_one
    is_empty err
    has_check
    equal "$(model_requests '.[-1].time - .[-2].time >= 0.9')" true
}

test_a_build_pays_once_for_a_stalled_server() {
    write_files 5
    serve_model '[{"delay": 60}]'
    HOLDFAST_LLM_SECONDS=1 expect 0 make
    equal "$(model_requests)" 1
    equal "$(grep -c '^holdfast: .*time budget of 1 s' err)" 5
    model_script '[{"status": 401}]'
    expect 0 make --always-make
    equal "$(model_requests)" 1
}

test_a_script_that_runs_the_compiler_itself_remembers_a_stall() {
    write_files 2
    serve_model '[{"delay": 60}]'
    export HOLDFAST_LLM_TIMEOUT=2
    compile -c f1.c
    says 'timed out after'
    compile -c f2.c
    # When these tests themselves run under make, both commands are one build, which has given up.
    if [[ $(model_requests) == 2 ]]; then says 'stalled within the last minute'; else says 'timed out after'; fi
}

test_a_build_shares_its_tokens_and_its_seats() {
    write_files 6
    serve_model "[{\"content\": $GOOD, \"usage\": {\"prompt_tokens\": 3000, \"completion_tokens\": 1000}}]"
    HOLDFAST_LLM_TOKENS=10000 expect 0 make
    equal "$(model_requests)" 2
    has err 'budget of 10000 tokens \(llm-tokens\) is spent'
    model_script "[{\"content\": $GOOD, \"delay\": 0.5}]"
    HOLDFAST_LLM_PARALLEL=2 expect 0 make --always-make --jobs 6
    is_empty err
    equal "$(model_requests '[length, (map(.active) | max <= 2)]')" '[4,true]'
}

test_requests_run_side_by_side_over_few_connections() {
    write_files 7
    cat f[2-7].c >>f1.c
    serve_model "[{\"content\": $GOOD, \"delay\": 0.5}]"
    HOLDFAST_LLM_PARALLEL=3 build_one
    equal "$(model_requests '[length, (map(.active) | max), (map(.port) | unique | length)]')" '[7,3,3]'
}

test_the_request_adapts_to_the_server() {
    write_files 2
    refusal() {
        echo "{\"sends\": \"$1\", \"status\": 400, \"body\": {\"error\": {\"message\": \"No.\", \"param\": \"$1\"}}}"
    }
    serve_model "[$(refusal max_tokens), $(refusal temperature), $(refusal response_format),
                  {\"content\": $(jq -n --arg good "$GOOD" '"<think>{\"assertions\": []}</think>```json\n\($good)\n```"'),
                   \"message\": {\"reasoning_content\": \"{}\"}}]"
    HOLDFAST_LLM_URL="$HOLDFAST_LLM_URL/?version=2" expect 0 make
    is_empty err
    has_check f2.o
    equal "$(model_requests)" 5
    equal "$(model_requests '.[0] | [.path, .body.response_format.json_schema.schema.type]')" \
        '["/v1/chat/completions?version=2","object"]'
    equal "$(model_requests '.[-1].body | keys')" '["max_completion_tokens","messages","model"]'
}

# refuses MESSAGE [FIELDS]: prints a rule that answers 400 in those words.
refuses() {
    jq --null-input --compact-output --arg message "$1" "{status: 400, body: {error: {message: \$message}}, ${2:-}}"
}

limits_sent() {
    model_requests 'map(.body.max_tokens) | join(" ")'
}

test_each_wording_of_too_long_is_understood() {
    write_files 1
    local wording
    for wording in 'prompt is too long: 208310 tokens > 200000 maximum' 'Input is too long for requested model.' \
        'The input token count (9) exceeds the maximum number of tokens allowed (8).' \
        "This model's maximum prompt length is 8 but the request contains 9 tokens." \
        'the request exceeds the available context size'; do
        serve_model "[$(refuses "$wording")]"
        build_one
        says 'lower llm-context'
        equal "$(model_requests)" 1
    done
}

test_a_limit_above_the_servers_is_lowered_for_the_build() {
    write_files 2
    local wording
    for wording in 'max_tokens=4096 cannot be greater than max_model_len=1024.' \
        'max_tokens: 4096 > 1024, which is the maximum allowed number of output tokens'; do
        rm -rf "$HOLDFAST_CACHE_DIR"
        serve_model "[$(refuses "$wording" 'room: 1025'), {\"content\": $GOOD}]"
        expect 0 make --always-make
        is_empty err
        has_check f2.o
        equal "$(limits_sent)" '4096 2048 1024 1024'
    done
}

test_a_limit_that_does_not_fit_beside_one_prompt_is_lowered_for_that_one() {
    write_files 2
    local wording="This model's maximum context length is 4096 tokens. However, you requested 4096 output tokens."
    serve_model "[$(refuses "$wording" 'room: 4096, when: "f1"'), {\"content\": $GOOD}]"
    expect 0 make
    is_empty err
    has_check
    equal "$(limits_sent)" '4096 2048 4096'
    model_script "[$(refuses "$wording")]"
    HOLDFAST_LLM_MODEL=other build_one
    says 'lower llm-context'
    equal "$(limits_sent)" '4096 2048 1024 512 256'
}

test_a_model_that_thinks_gets_room_for_it() {
    write_files 2
    local spent='"usage": {"prompt_tokens": 100, "completion_tokens": 6, "total_tokens": 8292}'
    serve_model "[{\"room\": 9000, \"content\": $GOOD}, {\"content\": \"{\", \"finish\": \"length\", $spent}]"
    expect 0 make
    is_empty err
    has_check
    equal "$(limits_sent)" '4096 8192 20480 20480'

    # Thinking costs tokens too.
    model_script "[{\"content\": $GOOD, $spent}]"
    HOLDFAST_LLM_MODEL=other HOLDFAST_LLM_TOKENS=10000 expect 0 make --always-make
    says 'budget of 10000 tokens'
}

test_a_server_without_a_system_role_is_understood_in_an_array() {
    write_files 1
    serve_model "[$(refuses 'Developer instruction is not enabled' 'times: 1' | jq '.body |= [.]'), {\"content\": $GOOD}]"
    build_one
    is_empty err
    equal "$(model_requests 'map(.body.messages[0].role) | join(" ")')" 'system user'
}

test_a_server_that_is_loading_is_waited_for() {
    write_files 1
    local loading='"status": 503, "body": {"error": {"message": "Loading model"}}'
    serve_model "[{$loading, \"times\": 6}, {\"content\": $GOOD}]"
    build_one
    is_empty err
    has_check
    model_script "[{$loading}]"
    HOLDFAST_LLM_MODEL=other HOLDFAST_LLM_TIMEOUT=2 build_one
    says '503 \(Loading model\) for [0-9]+ s \(llm-timeout\)'
}

# Writes f1.c with a function of about that many tokens.
write_long_function() {
    {
        echo 'int f1(int x) {'
        printf '    x ^= x >> 1; x ^= x >> 2; x ^= x >> 3; x ^= x >> 4; x ^= x >> 5; x ^= x >> 6; x ^= x >> 7;\n%.0s' $(seq $(($1 / 25)))
        echo '    return x; }'
    } >f1.c
}

test_a_reply_to_a_cut_prompt_is_neither_used_nor_kept() {
    write_long_function 4200
    local server
    for server in '"window": 4096' '"window": 2050' '"window": 1500' \
        '"window": 4000, "fields": {"system_fingerprint": "fp_ollama"}'; do
        serve_model "[{$server, \"content\": $GOOD}]"
        build_one
        says 'cut a prompt to [0-9]+ tokens: lower llm-context'
        lacks f1.o 'suggested check'
    done
    model_script "[{\"window\": 32768, \"fields\": {\"system_fingerprint\": \"fp_ollama\"}, \"content\": $GOOD}]"
    build_one
    is_empty err
    has_check
    equal "$(limits_sent)" '4096 16'
}

test_the_key_goes_to_the_server_alone() {
    write_files 1
    export HOLDFAST_LLM_KEY=sk-test-0123456789
    serve_model "[{\"status\": 400, \"body\": {\"error\": \"bad $HOLDFAST_LLM_KEY\"}}]"
    build_one
    says 'answered 400 \(bad \*+\)'
    HOLDFAST_LLM_KEY=" $HOLDFAST_LLM_KEY"$'\r' build_one
    says 'answered 400 \(bad \*+\)'
    model_script "[{\"content\": {\"assertions\": [{\"slot\": 0, \"condition\": \"x != 3\"},
                                                  {\"slot\": 0, \"condition\": \"$HOLDFAST_LLM_KEY\"}]}}]"
    # The server stands in for a proxy too, which would be sent the whole URL.
    http_proxy=${HOLDFAST_LLM_URL%/v1} compile -g3 -c f1.c
    has_check
    equal "$(model_requests '.[0] | [.path, .authorization]')" "[\"/v1/chat/completions\",\"Bearer $HOLDFAST_LLM_KEY\"]"
    holdfast config >settings
    HOLDFAST_DRY_RUN=1 HOLDFAST_LLM_MODEL=other gcc "$plugin" -S f1.c 2>dry
    python3 - "$HOLDFAST_CACHE_DIR" >inflated <<'END'
import pathlib, sys, zlib
for entry in pathlib.Path(sys.argv[1]).rglob("*.entry"):
    data = entry.read_bytes()
    for start in range(len(data)):
        try:
            print(zlib.decompressobj().decompress(data[start:]))
        except zlib.error:
            pass
END
    has inflated 'x != 3'
    for folder in . "$HOLDFAST_CACHE_DIR" "$TMPDIR"; do
        lacks "$folder" "$HOLDFAST_LLM_KEY"
    done
}

test_gradle_is_told_when_a_reply_was_missing() {
    write_files 1
    serve_model '[{"status": 401}]'
    local before
    before=$(holdfast gradle-init --state .)
    build_one
    [[ $(holdfast gradle-init --state .) != "$before" ]] || fail "a failure left the inputs as they were"
    before=$(holdfast gradle-init --state .)
    model_script "[{\"content\": $GOOD}]"
    build_one
    equal "$(holdfast gradle-init --state .)" "$before"
}

run_tests "$@"
