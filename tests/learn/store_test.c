/* Tests store.c. Its argument names one more thing to do, which the ordinary tests never do. */
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct buffer {
    size_t used, size;
};

int lookup(int slot);
int scale(int amount, int parts);
int clamp(int level, int off);
void reserve(struct buffer *buffer, size_t more);
int total(int count);
int checksum(const char *text, int first);
int seldom(int offset);

static int bias;

int weight(int key) {
    return key % 5 + bias;
}

static void run_ordinary_tests(void) {
    for (int i = 0; i < 64; i++) {
        struct buffer buffer = {(size_t)i, (size_t)(i + i * i % 23)};
        lookup(i);
        scale(i * 7, i + 1);
        clamp(i, 0);
        reserve(&buffer, (size_t)i % 9);
        total(i);
        checksum(&"correct horse battery staple"[i % 20], "correct horse battery staple"[i % 20]);
    }
    seldom(3);
}

static void *scale_often(void *amount) {
    for (int i = 1; i < 200000; i++)
        scale(i == 123456 ? *(int *)amount : i, i);
    return NULL;
}

static void scale_in_threads(void) {
    int amounts[] = {5, -5, 5};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, scale_often, &amounts[i]);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void scale_in_a_child_that_is_killed(void) {
    if (fork() == 0) {
        scale(-5, 1);
        raise(SIGKILL);
    }
    wait(NULL);
}

int main(int argc, char **argv) {
    const char *extra = argc > 1 ? argv[1] : "";
    run_ordinary_tests();
    if (strcmp(extra, "threads") == 0)
        scale_in_threads();
    if (strcmp(extra, "crash") == 0)
        scale_in_a_child_that_is_killed();
    if (strcmp(extra, "minus-one") == 0)
        scale(-1, 1);
    if (strcmp(extra, "debts") == 0) {
        bias = -9;
        total(3);
    }
    return strcmp(extra, "fail") == 0;
}
