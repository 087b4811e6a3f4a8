/* Traces and drives the programs of bench/generators/call_graphs.py. bench/contracts.py reads the lines.
 *
 * An episode is a few random calls from the first state. It ends at a failure, at undefined behaviour, which the build
 * turns into a trap, or when its fuel is spent.
 *
 * When there is a file named `script`, its lines are the episodes. Each has the program's number, the first two fields
 * of both objects, which object is `t`, the number of calls, and for each call which function, `x` and `y`. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { EPISODES = 40, CALLS = 10, FUEL = 200, SCRIPT_FUEL = 1000000, BOX_INTS = 16, MOST_VALUES = 16 };

typedef struct {
    char text[MOST_VALUES * 24];
} State;

/* Both files have these, and the linker keeps one. */
__attribute__((weak)) sigjmp_buf episode_end;
__attribute__((weak)) int fuel;

static State state_of(const __int128 *values, size_t count) {
    State state;
    char *end = state.text;
    for (size_t i = 0; i < count; i++)
        end += values[i] < 0 ? sprintf(end, " %ld", (long)values[i]) : sprintf(end, " %lu", (unsigned long)values[i]);
    return state;
}

static void end_episode(int unused) {
    siglongjmp(episode_end, 1);
}

static long any_number(void) {
    static const long EDGES[] = {127, 128, 255, 256, 2147483647, -2147483648L, 4294967295L, 4294967296L, -100};
    return random() % 16 == 0 ? EDGES[random() % (sizeof EDGES / sizeof *EDGES)] : random() % 10 - 1;
}

typedef void Call(int which, long x, long y, void *s, void *t);

/* Users can write a struct, so one episode in four starts from objects that no function made. */
static void run_episode(Call *call, int functions) {
    int boxes[2][BOX_INTS] = {{0, 1}, {0, 1}};
    for (int i = random() % 4 == 0 ? 0 : 4; i < 4; i++)
        boxes[i / 2][i % 2] = (int)any_number();
    for (int i = 0; i < CALLS; i++) {
        fuel = FUEL;
        call(random() % functions, any_number(), any_number(), boxes[random() % 2], boxes[random() % 2]);
    }
}

static void run_line(char *line, Call *call) {
    int boxes[2][BOX_INTS] = {0};
    for (int i = 0; i < 4; i++)
        boxes[i / 2][i % 2] = (int)strtol(line, &line, 10);
    long second = strtol(line, &line, 10);
    fuel = SCRIPT_FUEL;
    for (long calls = strtol(line, &line, 10); calls > 0; calls--) {
        long which = strtol(line, &line, 10);
        long x = (long)strtoul(line, &line, 10);
        long y = (long)strtoul(line, &line, 10);
        call(which, x, y, boxes[0], boxes[second]);
    }
}

static void run_script(FILE *script, unsigned seed, void (*reset)(void), Call *call) {
    static char *line;
    static size_t room;
    while (getline(&line, &room, script) > 0) {
        char *rest;
        reset();
        if (strtol(line, &rest, 10) == seed && sigsetjmp(episode_end, 0) == 0)
            run_line(rest, call);
    }
    fclose(script);
}

static void drive(unsigned seed, void (*reset)(void), Call *call, int functions) {
    sigaction(SIGILL, &(struct sigaction){.sa_handler = end_episode, .sa_flags = SA_NODEFER}, NULL);
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = end_episode, .sa_flags = SA_NODEFER}, NULL);
    FILE *script = fopen("script", "r");
    if (script) {
        run_script(script, seed, reset, call);
        return;
    }
    srandom(seed);
    for (volatile int episode = 0; episode < EPISODES; episode++) {
        reset();
        if (sigsetjmp(episode_end, 0) == 0)
            run_episode(call, functions);
    }
}

#define STATE(...) state_of((__int128[]){__VA_ARGS__}, sizeof((__int128[]){__VA_ARGS__}) / sizeof(__int128))
#define BURN() (fuel-- < 0 ? end_episode(0) : (void)0)
#define ENTER(state)                                                                                                   \
    BURN();                                                                                                            \
    State entry = state;                                                                                               \
    printf("enter|%s %s|%s\n", __FILE__, __func__, entry.text)
#define LEAVE(state, result) printf("leave|%s %s|%s|%s %d\n", __FILE__, __func__, entry.text, state.text, result)
#define NEED(kind, holds)                                                                                              \
    ((holds) ? (void)0                                                                                                 \
             : (printf("fail|%s %s|%s|%d %s\n", __FILE__, __func__, entry.text, __LINE__, kind), end_episode(0)))
#define DRIVE(name, seed, reset, call, functions)                                                                      \
    __attribute__((constructor)) static void name(void) {                                                              \
        drive(seed, reset, call, functions);                                                                           \
    }

__attribute__((weak)) int main(void) {
    return 0;
}
