# shellcheck shell=bash
# Servers on loopback, which stop when a test ends, and a small project to build against them.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"

unset "${!DISTCC_@}"
PATH=$PATH:/usr/sbin
servers=()

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# serve READY_FILE COMMAND...: starts a server, and waits until it has written that file.
serve() {
    local ready=$1
    shift
    "$@" >>"$sandbox/server-output" 2>&1 &
    servers+=($!)
    trap 'kill "${servers[@]}" 2>/dev/null || true; wait "${servers[@]}" || true; chmod -R u+w "$sandbox"; rm -rf "$sandbox"' EXIT
    until [[ -s $ready ]]; do
        kill -0 $! 2>/dev/null || fail "$1 did not start: $(cat "$sandbox/server-output")"
        sleep 0.05
    done
}

# Sets $server to its address and $served to its folder. Timeouts are long, since a test machine may be busy.
serve_nginx() {
    local port
    port=$(free_port) served=$sandbox/nginx
    server=127.0.0.1:$port
    mkdir "$served"
    sed "s/PORT/$port/" "$repository/tests/remote/nginx.conf" >"$served/nginx.conf"
    echo 'ada:{PLAIN}p@ss word' >"$served/users"
    serve "$served/nginx.pid" nginx -p "$served" -c nginx.conf -e errors
    use_remote "http://$server/open"
}

serve_faulty() {
    served=$sandbox/faulty
    mkdir "$served"
    touch "$served/fault"
    serve "$served/port" "$repository/tests/remote/faulty_server.py" "$served"
    server=127.0.0.1:$(<"$served/port")
    use_remote "http://$server/open"
}

use_remote() {
    export HOLDFAST_REMOTE_CACHE="$1|operation-timeout=60000|connect-timeout=60000"
}

# requests PATTERN: how many the server has had.
requests() {
    grep -cE -- "$1" "$served/requests" || true
}

# Leaves this machine with an empty local cache.
new_machine() {
    rm -rf "$HOLDFAST_CACHE_DIR"
}

# Writes three functions: one with lemmas that prove an assert, one that is refuted, and one left unknown.
write_functions() {
    cp "$repository/tests/remote/functions.c" .
}

same() {
    cmp -s "$1" "$2" || fail "$1 and $2 differ"
}
