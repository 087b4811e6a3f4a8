/* A function in a header is compiled once for each file that includes it, and a file may be compiled with several sets
 * of flags. One compilation's calls or macros may break an access that another's do not. The user sees one function, so
 * each of its obligations is listed once, at its worst, and it promises only what all its compilations promise. */
#include "cli/results.h"
#include "common/arena.h"

const char *function_key(const char *file, json_object *function) {
    return arena_format("%s\n%s\n%d", file, json_text(json_field(function, "name"), ""), results_line(function));
}

/* What an item of any list has in common with its counterpart in another compilation. */
static const char *identity_of(json_object *item) {
    if (json_object_is_type(item, json_type_string))
        return json_object_get_string(item);
    return arena_format("%d:%d %s %s %s", results_line(item), json_int(json_field(item, "column"), 0),
                        json_text(json_field(item, "kind"), ""), json_text(json_field(item, "grade"), ""),
                        json_text(json_field(item, "expr"), ""));
}

/* The items in their order, by identity. Those that are alike, such as two loops on one line, are numbered. */
static json_object *by_identity(json_object *list) {
    json_object *items = json_object_new_object();
    json_object *seen = json_object_new_object();
    for (int i = 0; i < json_count(list); i++) {
        const char *identity = identity_of(json_item(list, i));
        int occurrence = json_int(json_field(seen, identity), 0) + 1;
        json_set_int(seen, identity, occurrence);
        json_object_object_add(items, arena_format("%d %s", occurrence, identity), json_object_get(json_item(list, i)));
    }
    json_object_put(seen);
    return items;
}

/* Returns the one of two counterparts that stands for both. */
typedef json_object *Fold(json_object *item, json_object *counterpart);

static json_object *keep_first(json_object *item, json_object *counterpart) {
    (void)counterpart;
    return item;
}

static json_object *keep_worst(json_object *obligation, json_object *counterpart) {
    return results_rank(counterpart) < results_rank(obligation) ? counterpart : obligation;
}

/* Afterwards the holder's list has what either list had. */
static void unite(json_object *holder, const char *name, json_object *other_list, Fold *fold) {
    if (json_count(other_list) == 0)
        return;
    json_object *items = by_identity(json_field(holder, name));
    json_object *others = by_identity(other_list);
    json_object_iter each;
    json_object_object_foreachC(others, each) {
        json_object *known = json_field(items, each.key);
        json_object_object_add(items, each.key, json_object_get(known ? fold(known, each.val) : each.val));
    }
    json_object *list = json_set_array(holder, name);
    json_object_object_foreachC(items, each) {
        json_object_array_add(list, json_object_get(each.val));
    }
    json_object_put(others);
    json_object_put(items);
}

/* Afterwards the holder's list has what both lists had. The rest joins the holder's list `rest_name`, if that is given.
 */
static void intersect(json_object *holder, const char *name, json_object *other_list, const char *rest_name) {
    json_object *items = by_identity(json_field(holder, name));
    json_object *others = by_identity(other_list);
    json_object *shared = json_field(holder, name) ? json_set_array(holder, name) : NULL;
    json_object *rest = json_object_new_array();
    json_object_iter each;
    json_object_object_foreachC(items, each) {
        json_object_array_add(json_field(others, each.key) ? shared : rest, json_object_get(each.val));
    }
    json_object_object_foreachC(others, each) {
        if (!json_field(items, each.key))
            json_object_array_add(rest, json_object_get(each.val));
    }
    if (rest_name)
        unite(holder, rest_name, rest, keep_first);
    json_object_put(rest);
    json_object_put(others);
    json_object_put(items);
}

static json_object *fold_loop(json_object *loop, json_object *counterpart) {
    intersect(loop, "invariants", json_field(counterpart, "invariants"), "partial_invariants");
    if (json_count(json_field(loop, "invariants")) == 0 && json_field(loop, "partial_invariants")) {
        json_set_text(loop, "status", "skipped");
        json_set_text(loop, "reason", "its compilations share no invariant");
    }
    return loop;
}

static void fold_contract(json_object *function, json_object *other) {
    json_object *contract = json_field(function, "contract");
    if (!json_object_is_type(contract, json_type_object)) {
        if (json_count(json_field(other, "requires")) == 0)
            return;
        contract = json_set_object(function, "contract");
        json_set_array(contract, "ensures");
    }
    unite(contract, "requires", json_field(other, "requires"), keep_first);
    intersect(contract, "ensures", json_field(other, "ensures"), NULL);
    intersect(contract, "invariants", json_field(other, "invariants"), NULL);
}

static void fold_function(json_object *function, json_object *copy) {
    json_set_flag(function, "compilations_differ", true);
    unite(function, "obligations", json_field(copy, "obligations"), keep_worst);
    unite(function, "loops", json_field(copy, "loops"), fold_loop);
    unite(function, "suggestions", json_field(copy, "suggestions"), keep_first);
    intersect(function, "facts", json_field(copy, "facts"), "partial_facts");
    fold_contract(function, json_field(copy, "contract"));
    if (results_text(copy, "skipped"))
        json_set_text(function, "skipped", results_text(copy, "skipped"));
}

void results_fold_copies(json_object *results) {
    json_object *functions = json_field(results, "functions");
    json_object *first_copies = json_object_new_object();
    json_object *distinct = json_object_new_array();
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        const char *key = function_key(results_text(function, "file"), function);
        json_object *first = json_field(first_copies, key);
        if (!first) {
            json_object_object_add(first_copies, key, json_object_get(function));
            json_object_array_add(distinct, json_object_get(function));
        } else if (!json_object_equal(first, function)) {
            fold_function(first, function);
        }
    }
    json_object_put(first_copies);
    json_object_object_add(results, "functions", distinct);
}
