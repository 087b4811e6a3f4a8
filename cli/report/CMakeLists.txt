# The page's style and script become arrays in the command, which so needs no file of its own at run time.
set(assets "")

function(embed name text)
  string(HEX "${text}" digits)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  set(assets "${assets}const unsigned char ${name}[] = {${bytes}0};\n" PARENT_SCOPE)
endfunction()

function(read_asset path variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_asset(html/page.css style)
embed(PAGE_CSS "${style}")

# The page can load no module, so they are joined into one, each after those that it imports.
set(script "")
foreach(module elements facts address notation colours graph lists table listing steps controls main)
  read_asset(html/script/${module}.js text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(APPEND script "${text}")
endforeach()
embed(PAGE_JS "${script}")
file(CONFIGURE OUTPUT assets.c CONTENT "${assets}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
target_sources(holdfast-command PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
