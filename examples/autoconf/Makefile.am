bin_PROGRAMS = checksum
checksum_SOURCES = checksum.c

check-local: checksum
	test "$$(./checksum abcde)" = c8f0
