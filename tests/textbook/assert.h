// Stands in for <assert.h>, so that the harness sees the asserts that hold as well as those that fail.
#pragma once

void harness_assert(int holds, int line);

#define assert(condition) harness_assert((condition) != 0, __LINE__)
