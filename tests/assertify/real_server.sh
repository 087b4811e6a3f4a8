#!/usr/bin/env bash
# A short evaluation against llama.cpp and a real model, which scripts/setup puts in build/model.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

model_server=("$repository/scripts/model-server" --offline --folder "${TEST_MODEL_FOLDER:-$repository/build/model}")
if ! missing=$("${model_server[@]}" --fetch 2>&1); then
    skip "there is no model: $missing"
fi

start_server() {
    local port
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    setpriv --pdeathsig TERM "${model_server[@]}" --port "$port" -- --threads 1 >exports 2>server.log &
    server=$!
    until grep -q 'server is listening' server.log; do
        kill -0 $server 2>/dev/null || fail "the server did not start: $(tail -5 server.log)"
        sleep 0.2
    done
    # shellcheck source=/dev/null
    source exports
}

test_a_real_model_writes_assertions_that_compile() {
    cat >ring.c <<'END'
#include <assert.h>
int wrap_up(int index, int size) {
    assert(size > 0);
    return (index + 1) % size;
}
int wrap_down(int index, int size) {
    assert(size > 0);
    return (index + size - 1) % size;
}
END
    start_server
    local command=(holdfast eval --levels E --llm-assertions 2 --llm-timeout 300 --format json ring.c)
    expect 0 "${command[@]}"
    json '.levels[0] | .replies == {read: 2} and .examples == 2 and .completion_tokens > 0'
    json '.levels[0].after | .assertions > 0 and .syntax_error_rate == 0 and .semantic_error_rate == 0'
    jq '[.methods[].after]' out >first
    kill $server

    unset HOLDFAST_LLM_URL
    expect 0 "${command[@]}"
    jq '[.methods[].after]' out | cmp - first
}

run_tests "$@"
