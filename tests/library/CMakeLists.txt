holdfast_script_test(library-libc libc.sh)
holdfast_script_test(library-own-contracts own.sh)
