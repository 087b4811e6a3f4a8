# Nothing here mentions Holdfast. It comes in through CFLAGS when the build is configured:
#
#     CFLAGS="-O2 $(holdfast cflags)" cmake -B build && cmake --build build && ctest --test-dir build

cmake_minimum_required(VERSION 3.20)
project(search LANGUAGES C)

add_library(search SHARED search.c)
add_executable(find-prime main.c)
target_link_libraries(find-prime PRIVATE search)

enable_testing()
add_test(NAME finds-eleven COMMAND find-prime 11)
set_tests_properties(finds-eleven PROPERTIES PASS_REGULAR_EXPRESSION "^4 primes")
