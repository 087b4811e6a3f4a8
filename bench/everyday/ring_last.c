/* Keeps the last ten samples. */

#define SAMPLES 10

static int samples[SAMPLES];
static int next;

void record(int sample) {
    samples[next] = sample;
    next = (next + 1) % SAMPLES;
}

int latest(void) {
#ifdef FIXED
    return samples[(next + SAMPLES - 1) % SAMPLES];
#else
    return samples[(next - 1) % SAMPLES]; /* BUG */
#endif
}

#ifdef DRIVER
int main(void) {
    for (int i = 0; i < 10; i++)
        record(i);
    latest();
}
#endif
