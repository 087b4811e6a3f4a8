cmake_minimum_required(VERSION 3.20)
project(holdfast VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

option(HOLDFAST_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${HOLDFAST_WERROR}>:-Werror>)

# GCC loads a sanitized plugin only with the sanitizer preloaded, so such a build is mainly for the unit tests: build
# `unit-tests`, run `ctest -L unit`.
option(HOLDFAST_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(HOLDFAST_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(HOLDFAST_SANITIZE)
endif()

# For bench/parsers, with clang and HOLDFAST_SANITIZE: build `fuzzers`.
option(HOLDFAST_FUZZ "Build for libFuzzer" OFF)
if(HOLDFAST_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
endif()

# The digest that ccache sees tells two engines apart by their build ids.
add_link_options(-Wl,--build-id)
add_compile_definitions(_GNU_SOURCE HOLDFAST_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# The build tree has the layout of an installation, so programs find each other the same way in both.
set(HOLDFAST_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(HOLDFAST_PRIVATE_DIR ${PROJECT_BINARY_DIR}/lib/holdfast)

find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(JSONC REQUIRED IMPORTED_TARGET json-c)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)

enable_testing()
set(parts common cache engine library prompts runtime gcc-plugin javac-wrapper cli packaging tests)
if(HOLDFAST_FUZZ)
  set(parts common cache engine cli tests/fuzz)
endif()
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
