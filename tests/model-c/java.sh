#!/usr/bin/env bash
# The parts that both languages share, on Java: the solver's verdicts by Java's rules, suppressions, and the learner.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/../java/support.sh"

export HOLDFAST_LLM_LEVEL=A HOLDFAST_LLM_ASSERTIONS=20

test_verdicts_follow_the_rules_of_java_and_failures_can_be_suppressed() {
    cat >Mix.java <<'END'
class Mix {
    static int mix(int x, int[] a) {
        Integer boxed = new Integer(0);
        int third = x % 3 * 2 + a.length % 2 * 6;
        return third + boxed + x;
    }
    public static void main(String[] words) {
        mix(Integer.MAX_VALUE, new int[1]);
    }
}
END
    local wanted='{"x + 1 > x": "suggested", "(x << 32) == x": "implied", "(x >>> 1) < 0": "false", "boxed != 0": "suggested",
                   "x < 0 || third >= 0": "proved", "a.length > 0": "suggested", "a.length >= 1": "implied"}'
    serve_model "[$(jq '{when: "Signature: static int mix", content: {assertions: [keys_unsorted[] | {slot: 2, condition: .}]}}' <<<"$wanted"),
                  {\"content\": {\"assertions\": []}}]"
    HOLDFAST_RECORD=records expect 0 holdfast-javac "${quick[@]}" -nowarn Mix.java
    diff <(jq . <<<"$wanted") <(jq '[.results.functions[].suggestions[]? | {(.expr): .status}] | add' records/*.json)
    expect 0 holdfast suppress -- java -ea Mix
    equal "$(tail -2 holdfast.suppressions | sed 's/.*mix: //' | paste -sd,)" 'x + 1 > x,boxed != 0'
    expect 0 holdfast-javac "${quick[@]}" -nowarn Mix.java
    expect 0 java -ea Mix
    is_empty err
}

test_a_needed_lemma_proves_what_was_open() {
    cat >Squares.java <<'END'
class Squares {
    static void run(int[] a) {
        int x = 0;
        long y = 0;
        if (a.length != 100000) return;
        while (x < a.length) {
            y += 2L * x + 1;
            x++;
        }
        assert y == 10000000000L;
    }
}
END
    export HOLDFAST_WITHOUT=affine,congruences,polynomials,phases,guards,trees,incremental
    expect 1 holdfast prove Squares.java
    serve_model '[{"content": {"invariants": ["x <= a.length", "y == x * x"]}}]'
    expect 0 holdfast prove --json Squares.java
    json '.verdict == "proved"'
}

run_tests "$@"
