#!/usr/bin/env bash
# holdfast eval on Java: overloads, a module, classes that the file needs, and javac's errors by cause.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/../java/support.sh"

test_overloads_are_measured_apart() {
    mkdir -p src/shop
    echo 'module shop {}' >src/module-info.java
    echo 'package shop; class Limits { static final int MOST = 9; }' >src/shop/Limits.java
    sed 's/$/\r/' >src/shop/Cart.java <<'END'
package shop;

class Cart {
    /** Zählt. */
    @Deprecated
    int add(int count) {
        assert count < Limits.MOST : "größer";
        return "ü".length() + count % Limits.MOST;
    }

    int add(long count) {
        assert count > 0;
        return (int) count;
    }

    int add(String name) {
        assert name != null;
        return 1;
    }

    int add(char letter) {
        assert letter != 0;
        return 2;
    }
}
END
    serve_model "$(jq -n '[["int count", "assert count < Limits.MOST : count;"], ["long count", "count != null"],
        ["String name", "name is set"], ["char letter", "leter != 0"]]
        | map({when: .[0], content: {assertions: [{slot: 0, condition: .[1]}]}})')"
    expect 0 holdfast eval --levels none,A --format json src -- -encoding UTF-8
    json '[.methods[] | select(.level == "A") | [.line, .before.error, .after.error, .after.relation]] ==
        [[5, null, null, "equal"], [11, "type", null, "other"], [16, "syntax", null, "other"], [21, "name", null, "other"]]'
    equal "$(find src -name '*.class')" ''
}

run_tests "$@"
