"""The steps that random programs over buffers are made of: see buffers.py.

`«right ~ wrong ~ wrong»` is a place where a fault can be planted, and `‹one ~ other›` a choice among right forms.
`#` becomes the program's number and `@` the step's. A line has at most one access that can fail, so that a failure
names its obligation. With no fault planted, no step fails.
"""

# Each declares `T *b@` with `n@` elements, from 1 to 12. T is the type of elements, and N that of counts.
ALLOCATIONS = [
    "T *b@ = malloc(«n@ * sizeof(T) ~ (n@ - 1) * sizeof(T) ~ n@»);\nif («!b@ ~ 0») return 0;",
    "T *b@ = calloc(«n@ ~ n@ - 1», sizeof(T));\nif («b@ == NULL ~ 0») return 0;",
    "T *b@ = alloca(«n@ * sizeof(T) ~ n@ * sizeof(T) - 1»);",
    "T array@[«n@ ~ n@ - (n@ > 1)»];\nT *b@ = array@;",
    "T array@[«12 ~ 11 ~ 8»];\nT *b@ = array@;",
    "static T array@[«12 ~ 11»];\nT *b@ = array@;",
    "T *b@ = must_allocate#(«n@ ~ (n@ - 1)» * sizeof(T));",
    "T *b@ = ‹hook# ~ hooks#.allocate›(n@ * sizeof(T));\nif («!b@ ~ 0») return 0;",
    "void *out@;\nif («!allocate_into#(&out@, n@ * sizeof(T)) ~ allocate_into#(&out@, n@ * sizeof(T)) < 0») return 0;\n"
    "T *b@ = out@;",
    "T *old@ = malloc(‹1 ~ 20› * sizeof(T));\nif (!old@) return 0;\n"
    "T *b@ = realloc(old@, «n@ ~ (n@ / 2 + 1)» * sizeof(T));\nif («!b@ ~ !old@») return 0;",
    "T small@[4];\nT *b@ = small@;\nif (n@ > «4 ~ 5») b@ = malloc(n@ * sizeof(T));\nif («!b@ ~ 0») return 0;",
    "unsigned char bytes@ = «n@ * sizeof(T) ~ n@ * sizeof(T) + 250»;\nT *b@ = malloc(bytes@);\nif (!b@) return 0;",
    "T *b@ = NULL;\nfor (N i = 1; «i <= n@ ~ i < n@»; i++) {\nb@ = realloc(b@, i * sizeof(T));\n"
    "if (!b@) return 0;\n}",
]

# Each makes `b@` and `n@` from the buffer `P` of `L` elements, and perhaps from `Q` of `M`.
VIEWS = [
    "N skip@ = ‹L / 2 ~ L - 1 ~ (L > 1)›;\nT *b@ = P + skip@;\nN n@ = «L - skip@ ~ L - skip@ + 1 ~ L»;",
    "T *b@ = ‹P ~ &P[0] ~ (T *)(void *)P ~ P + L - L›;\nN n@ = L;",
    "T *b@ = x & 1 ? P : Q;\nN n@ = «x & 1 ~ x & 2» ? L : M;",
    "T *b@ = P;\nN n@ = L;\nT **at@ = &b@;\nif (y & 1) {\n*at@ = Q;\nn@ = «M ~ L»;\n}",
    "T *b@ = P;\nN n@ = L;\nfor (int i = 0; i < (y & 3); i++) {\nb@ = i & 1 ? P : Q;\nn@ = «i & 1 ~ i & 2» ? L : M;\n}",
    "T *both@[2] = {P, Q};\nT *b@ = both@[y & 1];\nN n@ = «y & 1 ~ y & 2» ? M : L;",
    "struct slice# one@ = {P, L}, two@ = {Q, M};\nif (x & 2) «one@ = two@ ~ one@.data = two@.data»;\n"
    "T *b@ = one@.data;\nN n@ = one@.count;",
    "T *b@ = P;\nN n@ = L;\nif (n@ > 1) {\nadvance#(&b@);\nn@ -= «1 ~ 0»;\n}",
    "saved# = P;\nif (y & 2) remember#(Q);\nT *b@ = saved#;\nN n@ = «y & 2 ? M : L ~ L»;",
    "T *b@ = (T *)((uintptr_t)P + «0 ~ sizeof(T)»);\nN n@ = L;",
    "T *b@ = P;\nT *other@ = Q;\nmemcpy(&b@, &other@, sizeof b@);\nN n@ = «M ~ L»;",
    "T *b@ = last#(P, L);\nN n@ = «1 ~ 2»;",
]

# Each reads the buffer `P` of `L` elements, where L may be 0, and the integer `K`.
READS = [
    "for (N i = 0; «i < L ~ i <= L»; i++) {\nsum += P[i];\n}",
    "for (N i = L; i > 0; i--) {\nsum += P[«i - 1 ~ i ~ i - 2»];\n}",
    "for (N i = 0; «i + 1 < L ~ i < L»; i += ‹1 ~ 2›) {\nsum += P[i + 1];\n}",
    "for (T *c = P; «c < P + L ~ c <= P + L»; c++) {\nsum += *c;\n}",
    "T *c@ = P + L;\nwhile («c@ > P ~ c@ >= P») {\nsum += *--c@;\n}",
    "if («K >= 0 ~ K >= -1» && «K < (int)L ~ K <= (int)L») sum += P[K];",
    "if («L > 0 ~ 1») sum += P[L - 1];",
    "if (L > 0) sum += P[(unsigned)K % «L ~ (L + 1)»];",
    "N i@ = 0;\nwhile («i@ < L ~ i@ <= L ~ 1» && P[i@] != ‹0 ~ K›) {\ni@++;\n}\nif («i@ < L ~ 1») sum += P[i@];",
    "N low@ = 0, high@ = «L ~ L + 1»;\nwhile (low@ < high@) {\nN middle = (low@ + high@) / 2;\n"
    "if (P[middle] < K) low@ = middle + 1; else high@ = middle;\n}",
    "if (L > 0) {\nint next = P[0];\nif (next >= 0 && «next < (int)L ~ next <= (int)L») sum += P[next];\n}",
    "T *c@ = P, *end@ = P + L;\nwhile (end@ - c@ >= «2 ~ 1») {\nsum += c@[1];\nc@ += 2;\n}",
    "unsigned char *raw@ = (unsigned char *)P;\nif (L > 0) sum += raw@[L * sizeof(T) - «1 ~ 0»];",
    "if (L * sizeof(T) >= «4 ~ 3 ~ 1») {\nuint32_t word;\nmemcpy(&word, P, 4);\nsum += word;\n}",
    "if (L > 0) {\nchar *hit = memchr(P, K, «L ~ L * sizeof(T) + 1»);\nif («hit ~ 1») sum += *hit;\n}",
    "T *found@ = NULL;\nfor (N i = 0; i < L; i++) {\nif (P[i] == K) found@ = P + i;\n}\n"
    "if («found@ ~ L > 0») sum += *found@;",
    "struct { int before; T items[6]; int after; } box@ = {0};\nfor (N i = 0; i < L && «i < 6 ~ i < 7»; i++) {\n"
    "T item = P[i];\nbox@.items[i] = item;\n}\nsum += box@.after;",
    "if (K >= 0 && K * 8 < «32 ~ 33») sum += 1u << K * 8;",
]

# Each writes to it too.
WRITES = [
    "for (N i = 0; «i < L ~ i <= L»; i++) {\nP[i] = ‹K ~ i ~ input()›;\n}",
    "if (L > 0) memset(P, ‹0 ~ 1›, «L ~ (L + 1)» * sizeof(T));",
    "T *c@ = P;\nN left@ = L;\nwhile («left@-- > 0 ~ left@-- + 1 > 0») {\n*c@++ = 7;\n}",
    "if (L > 1) memmove(P + 1, P, «(L - 1) ~ L» * sizeof(T));",
    "for (N i = 0; i < L / 2; i++) {\nT held = P[«L - 1 - i ~ L - i»];\nP[i] = held;\n}",
    "N used@ = 0;\nwhile (input() > 0) {\nif («used@ >= L ~ used@ > L») break;\nP[used@++] = 1;\n}",
    "for (N i = 1; i < L; i++) {\nN j = i;\nwhile («j > 0 ~ j + 1 > 0» && P[j - 1] > K) {\nP[j] = 0;\nj--;\n}\n}",
    "N head@ = 0;\nfor (int i = 0; L > 0 && i < K; i++) {\nP[head@] = 2;\n"
    "if («++head@ == L ~ head@++ == L») head@ = 0;\n}",
]

# Each copies from `Q` of `M` elements to `P` of `L`, which may overlap.
COPIES = [
    "if (M > 0 && «M <= L ~ M <= L + 1») memmove(P, Q, M * sizeof(T));",
    "for (N i = 0; «i < L ~ i <= L» && «i < M ~ 1»; i++) {\nT item = Q[i];\nP[i] = item;\n}",
    "if (L > 0 && M > 0) {\nQ[0] = 0;\nP[0] = «L - 1 ~ L»;\nint at = Q[0];\nsum += P[at];\n}",
    "if (L > 0 && M > 0) sum += memcmp(P, Q, («L < M ~ L > M» ? L : M) * sizeof(T)) != 0;",
]

# Each leaves a string in `P` of `L` characters.
TERMINATIONS = [
    "for (N i = 0; i + 1 < L; i++) {\nP[i] = ‹'a' ~ input()›;\n}\nP[«L - 1 ~ L»] = «0 ~ 'z'»;",
    "memset(P, 'a', L);\nif («1 ~ K != 3») P[L - 1] = 0;",
    "if (!fgets(P, «L ~ L + 1», stdin)) «return 0 ~ sum++»;",
    "long got@ = read(0, P, «L - 1 ~ L»);\nif («got@ < 0 ~ got@ < -1») return 0;\nP[got@] = 0;",
    'snprintf(P, «L ~ L + 1», ‹"%d" ~ "item %d"›, K);',
    'int wanted@ = snprintf(P, L, "n=%d", K);\nif («wanted@ >= 0 && wanted@ < (int)L ~ wanted@ >= 0») P[wanted@] = 0;',
    'if («L > 5 ~ L >= 5») strcpy(P, "hello"); else P[0] = 0;',
    'if («L > 3 ~ L > 2») sprintf(P, ‹"%d" ~ "%02x:"›, K & 255); else P[0] = 0;',
    'strncpy(P, "a=b, c", L);\nif («1 ~ 0») P[L - 1] = 0;',
    "N used@ = 0;\nint c@;\nwhile («used@ + 1 < L ~ used@ < L» && (c@ = getchar()) != EOF) {\nP[used@++] = c@;\n}\n"
    "P[used@] = 0;",
]
TERMINATIONS = [f"if (L < 1) return 0;\n{text}" for text in TERMINATIONS]

# Each uses the string `P`, and leaves it a string.
STRINGS = [
    "for (char *c = P; *c; c++) {\nsum++;\n}",
    "size_t length@ = strlen(P);\nsum += P[length@ + «0 ~ 1»];",
    "size_t length@ = strlen(P);\nif («length@ > 0 ~ 1») P[length@ - 1] = ‹0 ~ 'x'›;",
    "size_t length@ = strlen(P);\nP[length@] = «0 ~ '/'»;\nsum += strlen(P);",
    "size_t length@ = strlen(P);\nchar *copy@ = ‹malloc ~ alloca›(length@ + «1 ~ 0»);\nif (!copy@) return 0;\n"
    "‹strcpy(copy@, P) ~ memcpy(copy@, P, length@ + 1)›;\nsum += strlen(copy@);",
    "size_t length@ = strlen(P);\nchar *copy@ = malloc(length@ + 1);\nif (!copy@) return 0;\n"
    "memcpy(copy@, P, length@ + «1 ~ 0»);\nsum += strlen(copy@);",
    "size_t length@ = strlen(P);\nchar *twice@ = malloc(2 * length@ + «2 ~ 1»);\nif (!twice@) return 0;\n"
    'strcpy(twice@, P);\nstrcat(twice@, "/");\nstrcat(twice@, P);',
    'char name@[8];\nif (strlen(P) < «6 ~ 7») sprintf(name@, "<%s>", P);',
    'char name@[8] = "ab";\nstrncat(name@, P, «5 ~ 6»);',
    "char *hit@ = ‹strchr ~ strrchr›(P, ‹'a' ~ '='›);\nif («hit@ ~ 1») sum += hit@[«1 ~ 2»];",
    "char *hit@ = strchr(P, «'a' ~ K»);\nif (hit@) sum += strlen(hit@ + 1);",
    'char *hit@ = strstr(P, "aa");\nif (hit@) sum += hit@[«2 ~ 3»];',
    "size_t before@ = strlen(P);\nif (before@ > 1) P[1] = 0;\nchar *copy@ = strdup(P);\nif («!copy@ ~ 0») return 0;\n"
    "size_t after@ = strlen(P);\nsum += copy@[«after@ ~ before@»];",
    "char *c@ = P;\nwhile (*c@) {\nif (*c@ == 'a') {\nif («c@[1] ~ 1») c@++;\n}\nc@++;\n}",
    "char *c@ = P;\nwhile («*c@ && *c@ != '=' ~ *c@ != '='») {\nc@++;\n}",
    "char *c@ = P;\nwhile (*c@++) {\nsum++;\n}\nsum += c@[«-1 ~ 0»];",
    "char *end@ = P + strlen(P);\nwhile («end@ > P ~ 1» && end@[-1] == 'a') {\nend@--;\n}\n*end@ = 0;",
    "char out@[6];\nchar *to@ = out@;\nfor (char *c = P; «to@ < out@ + 5 ~ to@ < out@ + 6» && *c; c++) {\n"
    "*to@++ = 'b';\n}\n*to@ = 0;",
    'if (strncmp(P, "aa", «2 ~ 1») == 0) sum += P[2];',
    'size_t span@ = ‹strspn ~ strcspn›(P, "a");\nsum += P[span@ + «0 ~ 1»];',
]

# Each writes through `Q`, which may point into the string `P`, before that string is used.
OVERWRITES = [
    "if (L < 1) return 0;\nP[L - 1] = 0;\nif (M > «1 ~ 0») Q[M - «2 ~ 1»] = 'q';\nsum += strlen(P);",
    "size_t length@ = strlen(P);\nif (M > 0) Q[0] = 0;\nchar *copy@ = strdup(P);\n"
    "if (copy@) sum += copy@[«0 ~ length@»];",
]

# What steps may name, by its name. LINK is `static` or nothing.
SUPPORT = {
    "must_allocate#": "LINK void *must_allocate#(size_t size) {\nvoid *block = malloc(«size ~ size & ~1ul»);\n"
                      "if («!block ~ 0») exit(0);\nreturn block;\n}",
    "allocate_into#": "LINK int allocate_into#(void **out, size_t size) {\nvoid *block = malloc(size);\n*out = block;\n"
                      "return block != NULL;\n}",
    "hook#": "static void *stingy#(size_t size) {\nreturn malloc(«size ~ size - 1»);\n}\n"
             "static void *(*hook#)(size_t) = ‹malloc ~ stingy#›;\nvoid set_hook#(void) {\nhook# = stingy#;\n}",
    "hooks#": "static void *halving#(size_t size) {\nreturn malloc(«size ~ size / 2»);\n}\n"
              "static struct { void *(*allocate)(size_t); } hooks# = {‹malloc ~ halving#›};\n"
              "void set_hooks#(void) {\nhooks#.allocate = halving#;\n}",
    "slice#": "struct slice# { T *data; N count; };",
    "advance#": "LINK void advance#(T **cursor) {\n*cursor += «1 ~ 2»;\n}",
    "saved#": "static T *saved#;\nLINK void remember#(T *p) {\nsaved# = p;\n}",
    "last#": "LINK T *last#(T *p, N n) {\nreturn n > 0 ? p + n - «1 ~ 0» : p;\n}",
}

VECTOR = """\
struct vector# { T *data; N length; N capacity; };
LINK int start#(struct vector# *v, int k) {
v->length = 0;
v->capacity = ‹1 ~ 2 ~ (k & 3) + 1›;
v->data = malloc(«v->capacity ~ (v->capacity - 1)» * sizeof(T));
return «v->data != NULL ~ 1»;
}"""

# Each is the body of a function of `v` and `k`. A result of 0 ends the program.
VECTOR_METHODS = [
    "if («v->length == v->capacity ~ v->length > v->capacity») {\nN wanted = ‹v->capacity * 2 ~ v->capacity + 1›;\n"
    "if (wanted > 1000) return 0;\nT *grown = realloc(v->data, «wanted ~ v->capacity» * sizeof(T));\n"
    "if («!grown ~ 0») return 0;\nv->data = grown;\nv->capacity = «wanted ~ wanted + 1»;\n}\n"
    "v->data[v->length++] = k;",
    "if (k < 0 || k > 8 || v->capacity > 1000) return 1;\n«while ~ if» (v->length + k > v->capacity) {\n"
    "v->capacity += v->capacity + 1;\nv->data = realloc(v->data, v->capacity * sizeof(T));\n"
    "if («!v->data ~ 0») exit(0);\n}\n"
    "memset(v->data + v->length, 1, k * sizeof(T));\nv->length += k;",
    "if («v->length >= v->capacity ~ v->length > v->capacity») return 1;\nv->data[v->length] = k;\nv->length++;",
    "if («v->length == 0 ~ 0») return 1;\nv->length--;\nv->data[v->length] = 0;",
    "if (k >= 0 && «k < (int)v->length ~ k <= (int)v->length») v->data[k] = 3;",
    "for (N i = 0; «i < v->length ~ i <= v->length»; i++) {\nv->data[i] = k;\n}",
    "if (v->length == 0) return 1;\nT *fitted = realloc(v->data, v->length * sizeof(T));\nif (!fitted) return 0;\n"
    "v->data = fitted;\nv->capacity = «v->length ~ v->capacity»;",
    "T *fresh = calloc(1, sizeof(T));\nif (!fresh) return 0;\nfree(v->data);\nv->data = fresh;\nv->capacity = 1;\n"
    "v->length = «0 ~ v->length»;",
    "N *length = &v->length;\nif (k >= 0 && «k <= (int)v->capacity ~ k <= (int)v->capacity + 1») *length = k;",
    "if (k < 0 || k >= (int)v->length) return 1;\n"
    "memmove(v->data + k, v->data + k + 1, (v->length - k - «1 ~ 0») * sizeof(T));\nv->length--;",
]
