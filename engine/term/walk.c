/* Lists what a term contains. A shared part is visited once. */
#include "engine/term/term.h"

static TermMap visited;

static int visit(Term x, TermList *found) {
    if (term_map_get(&visited, x) != NONE)
        return 0;
    term_map_set(&visited, x, 1);
    int size = 1;
    for (int i = 0; i < x->count; i++)
        size += visit(x->parts[i], found);
    if (found)
        PUSH(*found, x);
    return size;
}

TermList term_closure(TermList roots) {
    TermList found = {0};
    term_map_clear(&visited);
    EACH(root, roots)
        visit(*root, &found);
    return found;
}

TermList term_collect(Term x, TermKind kind) {
    TermList all = term_closure((TermList){&x, 1, 1});
    int count = 0;
    EACH(part, all) {
        if ((*part)->kind == kind)
            all.at[count++] = *part;
    }
    all.count = count;
    return all;
}

int term_size(Term x) {
    term_map_clear(&visited);
    return visit(x, NULL);
}

bool term_contains(Term x, Term part) {
    term_size(x);
    return term_map_get(&visited, part) != NONE;
}

int term_list_find(TermList list, Term x) {
    for (int i = 0; i < list.count; i++) {
        if (list.at[i] == x)
            return i;
    }
    return NONE;
}

void term_list_add_once(TermList *list, Term x) {
    if (term_list_find(*list, x) == NONE)
        PUSH(*list, x);
}

static bool flows_from(Term x, Term source) {
    if (x == source || term_map_get(&visited, x) != NONE)
        return x == source;
    term_map_set(&visited, x, 1);
    for (int i = x->kind == TERM_ITE; i < x->count && x->kind != TERM_SELECT; i++) {
        if (flows_from(x->parts[i], source))
            return true;
    }
    return false;
}

bool term_flows_from(Term x, Term source) {
    term_map_clear(&visited);
    return flows_from(x, source);
}
