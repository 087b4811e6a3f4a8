foreach(example make cmake autoconf demo)
  holdfast_script_test(example-${example} examples.sh test_${example})
endforeach()
holdfast_script_test(example-nightly nightly.sh)
