holdfast_script_test(compilers-choice choice.sh)
holdfast_script_test(compilers-flags flags.sh)
holdfast_script_test(compilers-assume assume.sh)
holdfast_script_test(compilers-counted-by counted_by.sh)
