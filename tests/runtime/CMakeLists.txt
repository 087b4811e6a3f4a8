holdfast_script_test(runtime-handler handler.sh)
holdfast_script_test(runtime-library library.sh)
