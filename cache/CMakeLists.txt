add_library(holdfast-cache STATIC address.c cache.c counters.c entry.c outage.c remote.c upkeep.c)
target_link_libraries(holdfast-cache PUBLIC holdfast-common PRIVATE ZLIB::ZLIB PkgConfig::NETTLE)
