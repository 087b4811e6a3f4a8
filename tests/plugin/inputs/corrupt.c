/* With an argument, `marks` points at the counters, and the loop writes over one of them through the wrong type. */
struct progress {
    long done;
    long left;
};

__attribute__((noipa)) void run(struct progress *p, short *marks) {
    p->done = 0;
    p->left = 4;
    while (p->left > 0) {
        *marks = 100;
        p->done++;
        p->left--;
    }
}

int main(int count, char **arguments) {
    (void)arguments;
    struct progress progress;
    short marks[1];
    run(&progress, count > 1 ? (short *)&progress : marks);
    return 0;
}
