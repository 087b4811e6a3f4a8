#!/usr/bin/env bash
# holdfast eval on C, against a scripted model whose scores are known.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tests/support/model_server.sh
source "$repository/tests/support/model_server.sh"

# answer NAME CONDITION...: the rule that gives these for a function's first slot.
answer() {
    jq -n '{when: "for \($ARGS.positional[0])\\.$",
        content: {assertions: [$ARGS.positional[1:][] | {slot: 0, condition: .}]}}' --args "$@"
}

write_project() {
    mkdir src
    echo 'extern int limit;' >src/limit.h
    cat >src/a.c <<'END'
#include "limit.h"
#include <assert.h>
int same(int n) { assert(n < limit); return n + limit; }
int more(int n) { assert(n > 0); return n + 2; }
int unparsed(int n) { assert(n != 3); return n + 3; }
int unasserted(int n) { return n; }
END
    cat >src/b.c <<'END'
#include <assert.h>
int misnamed(int p) {
    assert(p != 0);
    return 100 / p;
}
END
    RULES="{\"when\": \"describe\", \"content\": {\"summary\": \"It counts.\"}},
        {\"when\": \"for misnamed.*rejected\", \"content\": {\"assertions\": [{\"slot\": 0, \"condition\": \"p != 0\"}]}},
        $(answer same 'n < limit'), $(answer more 'n > 0' 'n < 50'), $(answer unparsed 'n !='), $(answer misnamed 'q != 0')"
    serve_model "[$RULES]"
}

test_the_measures_have_their_known_values() {
    write_project
    cp -r src untouched
    expect 0 holdfast eval --levels none,A --price 2,10 --output report.json src
    diff -r src untouched
    has err '^holdfast: \[4/4\] src/b.c, level A$'
    has out '^  syntax errors +0\.0% +25\.0%$'
    has out '^  ROUGE-L +0\.[0-9]+ +0\.667$'
    jq '.levels[1]' report.json >out
    # ROUGE-L before: (1 + 2/3 + 4/5 + 2/3) / 4. After: (1 + 2/3 + 0 + 1) / 4.
    json '.before == {assertions: 5, methods_with_assertions: 4, syntax_error_rate: 0.25, semantic_error_rate: 0.25,
        rouge_l: 0.783333, subset: 0.25, equal: 0.25, superset: 0, failures: {syntax: 1, name: 1}}'
    json '.after == {assertions: 4, methods_with_assertions: 3, syntax_error_rate: 0, semantic_error_rate: 0,
        rouge_l: 0.666667, subset: 0.25, equal: 0.5, superset: 0, failures: {}}'
    json '.rejected == {syntax: 1, name: 1} and .valid_at_second_try == 1'
    json '[.requests, .prompt_tokens, .completion_tokens, .cost] == [6, 600, 60, 0.0018]'
    jq '[.methods[] | select(.level == "none") | .after.assertions]' report.json >out
    json '. == [[], [], [], ["p != 0"]]'
    equal "$(find "$HOLDFAST_CACHE_DIR" -name 'eval-*')" ''
}

test_the_solver_tells_which_originals_are_implied() {
    cat >cells.c <<'END'
#include <assert.h>
static int cells[8];
static int pair(int at, int flags) {
    assert(at >= 0);
    assert(at != 9);
    assert(flags != 3);
    if (flags)
        assert(flags !=
               0);
    else
        flags = 1;
    return cells[at] + flags;
}
int use(unsigned n) { return pair(n % 7, 1); }
END
    expect 0 holdfast eval --effort quick --format json cells.c
    json '.methods[0].fates == ["given back", "implied", "missed", "proved without them"]'
    json '.levels[0] | .recovered == 0.5 and .originals.missed == 1'
}

test_no_prompt_holds_the_assertions_under_test() {
    write_project
    expect 0 holdfast eval --levels E --limit 1 --format json src
    json '[.methods[].name] == ["same"] and .levels[0].examples > 0'
    model_requests '.[].body.messages[].content' >sent
    has sent '"condition":"n > 0"'
    lacks sent 'n < limit'
}

test_it_resumes_after_a_failure() {
    write_project
    model_script "[{\"when\": \"misnamed\", \"status\": 401}, $RULES]"
    expect 2 holdfast eval --levels A src
    has err '401'
    has err 'src/b.c: some of the model.s replies are missing; the same command resumes'
    is_empty out
    model_script "[$RULES]"
    expect 0 holdfast eval --levels A --format json src
    equal "$(cat err)" 'holdfast: [4/4] src/b.c, level A'
    json '.levels[0] | .methods == 4 and .after.rouge_l == 0.666667'
}

test_files_side_by_side_give_the_same_rows() {
    write_project
    echo 'int broken(int n) { assert(n); return missing; }' >src/ab.c
    local jobs
    for jobs in 1 3; do
        expect 0 holdfast eval --levels A --limit 4 --parallel $jobs --format json src
        equal "$(grep -c 'ab.c is left out, since it does not compile .*missing' err)" 1
        json '.skipped == ["src/ab.c"] and .levels[0].methods == 4'
        jq '.methods | del(.[].seconds)' out >rows$jobs
    done
    cmp rows1 rows3
}

test_a_dry_run_sends_nothing() {
    write_project
    expect 0 holdfast eval --dry-run --levels A src/b.c
    has out '^Write the assertions for misnamed\.$'
    lacks out 'ROUGE'
    equal "$(model_requests)" 0
}

test_a_model_that_saw_no_method_was_not_measured() {
    write_project
    serve_model '[{"status": 400, "body": {"error": {"message": "prompt is too long"}}}]'
    expect 2 holdfast eval --levels A src/a.c
    has err 'at level A the model saw only 0 of 3 methods'
    model_script '[{"when": "for same", "status": 400, "body": {"error": {"message": "prompt is too long"}}},
                   {"content": {"assertions": []}}]'
    expect 0 holdfast eval --levels A src/a.c
    has err 'at level A the model saw only 2 of 3 methods'
}

test_a_corpus_of_no_file_is_no_success() {
    mkdir empty
    expect 2 holdfast corpus empty
    says 'no .c or .java file'
    is_empty out
    write_project
    expect 2 holdfast corpus --exclude-files='*.c' src
    says 'exclude-files leave none'
    ln -s loop.c src/loop.c
    expect 2 holdfast corpus src
    says 'cannot read src/loop.c'
}

test_bad_requests_are_named() {
    echo 'int f(void) { return 0; }' >f.c
    local -A complaints=(['--levels=F']='--levels takes none' ['--levels=A']='needs a model'
        ['--limit=0']='positive whole number' ['--price=3']='such as 2.5,10' ['--format=xml']='text or json'
        ['--output=no/such.json']='cannot write no/such.json' ['missing.c']='cannot read missing.c'
        ['--output=.']='needs a plain file' ['--limit=1']='nothing to compare with')
    local word
    for word in "${!complaints[@]}"; do
        expect 2 holdfast eval "$word" f.c
        says "${complaints[$word]}"
    done
}

run_tests "$@"
