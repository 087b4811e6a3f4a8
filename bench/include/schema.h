/* What a text with many mutants in it uses: see bench/edits/overruns.py. MUTANT in the environment chooses one.
 * Without it, the run writes to the file SITES a nonzero byte for each mutant that would have changed a value. */
int schema_is_chosen(int site);

#define SCHEMA_CHOOSE(site, old, new)                                                                                  \
    ({                                                                                                                 \
        int schema_old = (old);                                                                                        \
        schema_old != (new) && schema_is_chosen(site) ? !schema_old : schema_old;                                      \
    })
#define SCHEMA_COMPARE(left, old, new, right, site)                                                                    \
    ({                                                                                                                 \
        __auto_type schema_left = (left) + 0;                                                                          \
        __auto_type schema_right = (right) + 0;                                                                        \
        SCHEMA_CHOOSE(site, schema_left old schema_right, schema_left new schema_right);                               \
    })
#define SCHEMA_FORCE(value, test, site) SCHEMA_CHOOSE(site, !!(test), value)
#define SCHEMA_SHIFT(step, number, site) ((number) + (step)*schema_is_chosen(site))
