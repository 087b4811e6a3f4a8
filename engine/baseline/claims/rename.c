/* Works out what each accepted variable is called today, and writes a fact's text with those names. */
#include "engine/baseline/claims/claims.h"

#include <string.h>

/* Those of a type whose names the other side lacks. */
static DeclarationList strangers(DeclarationList own, DeclarationList other, const char *type) {
    DeclarationList found = {0};
    EACH(declaration, own) {
        if (strcmp(declaration->type, type) == 0 && !declarations_include(other, declaration->name) &&
            !declarations_include(found, declaration->name))
            PUSH(found, *declaration);
    }
    return found;
}

/* Where as many names of a type have gone as have come, they are taken to correspond in order. */
RenamingList renamings_by_guess(DeclarationList old, DeclarationList now) {
    RenamingList renamings = {0};
    EACH(declaration, old) {
        DeclarationList gone = strangers(old, now, declaration->type);
        DeclarationList come = strangers(now, old, declaration->type);
        for (int i = 0; i < gone.count && gone.count == come.count; i++) {
            if (strcmp(gone.at[i].name, declaration->name) == 0)
                PUSH(renamings, ((Renaming){declaration->name, come.at[i].name, true}));
        }
    }
    return renamings;
}

typedef enum { OUT_OF_SIGHT, IN_SIGHT, USED_BY_LOOP } Relevance;

static Relevance relevance_of(Procedure *procedure, int loop, int variable) {
    const char *key = procedure->keys[variable];
    if (!key || procedure_variable(procedure, loop, key) != variable)
        return OUT_OF_SIGHT;
    return loop != NONE && bits_has(procedure->analysis->flow->loops.at[loop].mentioned, variable) ? USED_BY_LOOP
                                                                                                   : IN_SIGHT;
}

/* Two variables that were both called `i` may now be `i` and `j`. The first renaming of a name counts, so variables
 * that the loop uses come first, then those in scope. */
RenamingList renamings_by_place(Procedure *procedure, int loop, DeclarationList old, DeclarationList now) {
    RenamingList renamings = {0};
    for (int relevance = USED_BY_LOOP; relevance >= OUT_OF_SIGHT; relevance--) {
        for (int i = old.count - 1; i >= 0; i--) {
            if ((int)relevance_of(procedure, loop, now.at[i].variable) == relevance)
                PUSH(renamings, ((Renaming){old.at[i].name, now.at[i].name, false}));
        }
    }
    return renamings;
}

/* Whether the token names a variable, and not a field, as `len` does in `s->len` and `\writes(len)`, or a callee. */
static bool names_variable(SyntaxTokenList tokens, int i) {
    const char *before = i > 0 ? tokens.at[i - 1].text : "";
    bool is_field = strcmp(before, ".") == 0 || strcmp(before, "->") == 0 ||
                    (i >= 2 && strcmp(tokens.at[i - 2].text, "\\writes") == 0);
    return tokens.at[i].kind == TOKEN_NAME && !is_field && strcmp(tokens.at[i + 1].text, "(") != 0;
}

static const Renaming *renaming_of(RenamingList renamings, const char *name) {
    EACH(renaming, renamings) {
        if (strcmp(renaming->from, name) == 0)
            return renaming;
    }
    return NULL;
}

const char *renamings_apply(RenamingList renamings, const char *text, bool *is_guess) {
    const char *error;
    SyntaxTokenList tokens = renamings.count > 0 ? syntax_tokens(text, &error) : (SyntaxTokenList){0};
    const char *result = "";
    int done = 0;
    for (int i = 0; i + 1 < tokens.count; i++) {
        const SyntaxToken *token = &tokens.at[i];
        const Renaming *renaming = names_variable(tokens, i) ? renaming_of(renamings, token->text) : NULL;
        if (!renaming)
            continue;
        result = arena_format("%s%.*s%s", result, token->start - done, text + done, renaming->to);
        done = token->start + (int)strlen(token->text);
        *is_guess |= renaming->is_guess;
    }
    return arena_format("%s%s", result, text + done);
}
