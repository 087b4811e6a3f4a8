# An ordinary Makefile, which sets its own CFLAGS. Either command builds it with checks:
#
#     holdfast run -- make check
#     make CC=holdfast-cc check

CFLAGS = -O2 -Wall -Wextra -Werror

runs: main.o runs.o
	$(CC) $(LDFLAGS) -o $@ $^

main.o runs.o: runs.h

check: runs
	test "$$(./runs aaabccdddd)" = 3a1b2c4d

clean:
	rm -f runs *.o

.PHONY: check clean
