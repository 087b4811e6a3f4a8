add_library(holdfast-sandbox STATIC sandbox.c)
target_link_libraries(holdfast-sandbox PUBLIC holdfast-common PkgConfig::CMOCKA)
holdfast_script_test(test-support self_test.sh)
