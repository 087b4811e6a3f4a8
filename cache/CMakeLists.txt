add_library(holdfast-cache STATIC cache.c counters.c entry.c upkeep.c)
target_link_libraries(holdfast-cache PUBLIC holdfast-common PRIVATE ZLIB::ZLIB)
