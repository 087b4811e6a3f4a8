/* The flags that Holdfast knows. A command line may come with someone else's checkout, and flags such as -fplugin, -B
 * and -wrapper run programs, so only listed flags are passed on. To drop one unseen could change what is proved, so
 * those that may be dropped are listed too. */
#include "cli/lower/flags.h"

#include "cli/words.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    const char *name;
    FlagKind kind;
    const char *passed_as;
} ValueFlag;

/* A name with one dash stands before any shorter one that it starts with. */
static const ValueFlag value_flags[] = {
    {"-D", FLAG_TEXT, "-D"},
    {"--define-macro", FLAG_TEXT, "-D"},
    {"-U", FLAG_TEXT, "-U"},
    {"--undefine-macro", FLAG_TEXT, "-U"},
    {"--std", FLAG_TEXT, "-std="},
    {"-I", FLAG_FOLDER, "-I"},
    {"--include-directory", FLAG_FOLDER, "-I"},
    {"--include-directory-after", FLAG_FOLDER, "-idirafter"},
    {"-iquote", FLAG_FOLDER, "-iquote"},
    {"-isystem-after", FLAG_UNKNOWN, NULL},
    {"-isystem", FLAG_FOLDER, "-isystem"},
    {"-idirafter", FLAG_FOLDER, "-idirafter"},
    {"-isysroot", FLAG_FOLDER, "-isysroot"},
    {"--sysroot", FLAG_SYSROOT, "-isysroot"},
    {"-include-pch", FLAG_PRECOMPILED_HEADER, "-include"},
    {"-include", FLAG_HEADER, "-include"},
    {"--include", FLAG_HEADER, "-include"},
    {"-imacros", FLAG_HEADER, "-imacros"},
    {"--imacros", FLAG_HEADER, "-imacros"},
    {"-x", FLAG_LANGUAGE, NULL},
    {"--language", FLAG_LANGUAGE, NULL},
    {"-target", FLAG_TARGET, NULL},
    {"--target", FLAG_TARGET, NULL},
    {"-B", FLAG_TOOL_FOLDER, "-isystem"},
    {"-specs=", FLAG_SPECS, NULL},
    {"--specs", FLAG_SPECS, NULL},
};

/* The lists below are patterns for fnmatch. */
static const char *const ignored_with_next_word[] = {
    "-@(o|MF|MT|MQ|MJ|L|l|T|u|z|e|Xassembler|Xlinker|mllvm|wrapper|aux-info|dumpbase|dumpbase-ext|dumpdir)",
    "--@(output|param|serialize-diagnostics)",
    NULL,
};

static const char *const kept[] = {
    "-@(std=*|?(-)ansi|O*|m*|nostdinc|pthread|undef|trigraphs|traditional-cpp|I-)",
    /* Types and arithmetic. */
    "-f?(no-)@(?(un)signed-@(char|bitfields)|short-@(enums|wchar)|pack-struct*|sso-struct=*|wrapv*|trapv)",
    "-f?(no-)@(strict-@(overflow|aliasing|flex-arrays*)|delete-null-pointer-checks|unconstrained-commons)",
    "-f?(no-)@(fast-math|finite-math-only|math-errno|unsafe-math-optimizations|@(associative|reciprocal)-math)",
    "-f?(no-)@(@(rounding|trapping)-math|signed-zeros|signaling-nans|single-precision-constant|cx-*)",
    "-f@(excess-precision=*|fp-contract=*|permitted-flt-eval-methods=*)",
    /* The dialect. */
    "-f?(no-)@(freestanding|hosted|builtin*|asm|gnu89-inline|@(ms|plan9)-extensions|permissive|gnu-tm|cond-mismatch)",
    "-f?(no-)@(dollars-in-identifiers|extended-identifiers|lax-vector-conversions|@(input|exec|wide-exec)-charset=*)",
    "-f?(no-)@(openmp?(-simd)|openacc|?(non-call-)exceptions)",
    /* Which definition a name reaches. */
    "-f?(no-)@(pic|PIC|pie|PIE|common|visibility=*|semantic-interposition)",
    /* Each of these defines a macro. */
    "-f?(no-)@(inline|stack-protector*|cf-protection*|leading-underscore|hardened|*unwind-tables|dwarf2-cfi-asm)",
    NULL,
};

static const char *const ignored[] = {
    /* What is written, and how it is linked. */
    "-@(c|S|E|v|H|P|C|CC|Q|p|pg|s|r|o*|g*|M*|pipe|time|save-temps*|Wa,*|Wl,*|L*|l*|T*|?(-)coverage)",
    "-@(shared*|static*|rdynamic|?(no-)pie|nostdlib|nostartfiles|nodefaultlibs|?(-)no-canonical-prefixes)",
    "--@(output=*|param=*|save-temps*|verbose|pipe|rtlib=*|unwindlib=*|ld-path=*|@(start|end)-no-unused-arguments)",
    "-@(Qunused-arguments|?(no-)integrated-as|R*|emit-llvm|emit-pch|disable-O0-optnone|disable-llvm-passes)",
    "-f?(no-)@(syntax-only|plugin*|pass-plugin=*|use-ld=*|use-linker-plugin|integrated-*|pch-*|working-directory)",
    "-f?(no-)@(dump-*|opt-info*|save-optimization-record*|stack-usage|callgraph-info*|*-report*|time-trace*)",
    /* Messages and debugging. */
    "-f?(no-)@(*diagnostics*|message-length=*|max-errors=*|error-limit=*|*-backtrace-limit=*|show-*|analyzer*)",
    "-f?(no-)@(ansi-escape-codes|tabstop=*|track-macro-expansion*|canonical-system-headers|spell-checking)",
    "-f?(no-)@(*debug*|dwarf*|var-tracking*|*-prefix-map=*|*-compilation-dir=*|record-*|ident|verbose-asm)",
    /* Instrumentation. */
    "-f?(no-)@(*profile*|test-coverage|coverage-*|instrument-function*|patchable-function-entry=*|xray-*|sanitize-*)",
    "-f?(no-)@(stack-@(check*|clash-protection|limit*|reuse=*)|split-*|harden-*|zero-*|trivial-auto-var-init=*)",
    /* The code that comes out. */
    "-f?(no-)@(*lto*|whole-program*|@(function|data)-sections|omit-frame-pointer|plt|addrsig)",
    "-f?(no-)@(tls-model=*|emulated-tls|@(fixed|call-used|call-saved)-*|@(pcc|reg)-struct-return|random-seed=*)",
    "-f?(no-)@(strict-@(volatile-bitfields|enums)|visibility-inlines-hidden|rtti|threadsafe-statics|use-cxa-atexit)",
    /* Optimisations. */
    "-f?(no-)@(tree-*|ipa-*|*inlin*|*loop*|*vect*|align-*|*sched*|gcse*|cse-*|ira-*|lra-*|ssa-*|reorder-*|merge-*)",
    "-f?(no-)@(optimize-*|expensive-optimizations|*jump*|*branch*|if-conversion*|peephole*|devirtualize*|graphite*)",
    "-f?(no-)@(keep-*|toplevel-reorder|unit-at-a-time|conserve-stack|defer-pop|caller-saves|shrink-wrap*|float-store)",
    "-f?(no-)@(allow-store-data-races|isolate-erroneous-paths-*|store-merging|strength-reduce|rename-registers)",
    "-f?(no-)@(web|tracer|dce|dse|ivopts|forward-propagate|code-hoisting|predictive-commoning|section-anchors)",
    "-f?(no-)@(function-cse|bit-tests|lifetime-dse*|live-*|printf-return-value|min-function-alignment=*)",
    "-f?(no-)@(allocation-dce|auto-inc-dec|combine-stack-adjustments|compare-elim|cprop-registers|ree|stdarg-opt|vpt)",
    "-f?(no-)@(hoist-adjacent-loads|limit-function-alignment|*unroll*|force-addr|checking*|gnu-unique|trampolines)",
    NULL,
};

static const char *const warnings[] = {"-@(W*([-+=_.[:alnum:]])|w|?(-)pedantic?(-errors))", NULL};

static bool matches(const char *const *patterns, const char *word) {
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, word, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

/* A flag with two dashes takes its value after '='; one with a single dash, straight after its name. */
static Flag classify_value_flag(const char *word) {
    for (const ValueFlag *flag = value_flags; flag < value_flags + sizeof value_flags / sizeof *flag; flag++) {
        if (!word_starts_with(word, flag->name))
            continue;
        const char *rest = word + strlen(flag->name);
        if (!*rest)
            return (Flag){flag->kind, flag->passed_as, NULL};
        if (!word_starts_with(word, "--"))
            return (Flag){flag->kind, flag->passed_as, rest};
        if (*rest == '=')
            return (Flag){flag->kind, flag->passed_as, rest + 1};
    }
    return (Flag){.kind = FLAG_UNKNOWN};
}

Flag flag_classify(const char *word) {
    if (matches(ignored_with_next_word, word))
        return (Flag){.kind = FLAG_IGNORED_VALUE};
    if (matches(kept, word))
        return (Flag){.kind = FLAG_KEPT};
    if (word_starts_with(word, "-fsanitize=") || word_starts_with(word, "-fno-sanitize="))
        return (Flag){.kind = FLAG_SANITIZERS, .value = strchr(word, '=') + 1};
    if (matches(ignored, word))
        return (Flag){.kind = FLAG_IGNORED};
    if (matches(warnings, word))
        return (Flag){.kind = FLAG_WARNING};
    return classify_value_flag(word);
}
