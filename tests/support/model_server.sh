# shellcheck shell=bash
# shellcheck disable=SC2154 # shell.sh, which is sourced first, sets $sandbox and $repository
# Starts the scripted chat server for one test; model_server.py describes the rules. It ends with the sandbox.

# model_script RULES: replaces the rules, a JSON list, and forgets the requests so far.
model_script() {
    mkdir -p "$sandbox/model"
    printf '%s\n' "$1" >"$sandbox/model/script"
    : >"$sandbox/model/requests"
}

# serve_model RULES: starts the server, and points HOLDFAST_LLM_URL and HOLDFAST_LLM_MODEL at it.
serve_model() {
    model_script "$1"
    [[ -f $sandbox/model/port ]] ||
        python3 "$repository/tests/support/model_server.py" "$sandbox/model" >/dev/null 2>"$sandbox/model/errors" &
    for _ in {1..600}; do
        [[ ! -f $sandbox/model/port ]] || break
        sleep 0.05
    done
    [[ -f $sandbox/model/port ]] || fail "the scripted server did not start: $(cat "$sandbox/model/errors")"
    HOLDFAST_LLM_URL=http://127.0.0.1:$(cat "$sandbox/model/port")/v1
    export HOLDFAST_LLM_URL HOLDFAST_LLM_MODEL=scripted
}

# model_requests [FILTER]: applies a jq filter to the list of requests so far; by default, counts them.
model_requests() {
    jq --slurp --raw-output --compact-output "${1:-length}" "$sandbox/model/requests"
}
