# Nothing here mentions Holdfast. It comes in through CFLAGS, and configure finds the same answers as without it:
#
#     autoreconf -i && ./configure CFLAGS="-O2 $(holdfast cflags)" && make check

AC_INIT([checksum], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_CONFIG_HEADERS([config.h])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
AC_CHECK_FUNCS([strnlen no_such_function])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
