CFLAGS = -O2 -Wall -Wextra

libring.a: ring.o
	$(AR) rcs $@ $^

ring.o: ring.h

clean:
	rm -f libring.a *.o

.PHONY: clean
