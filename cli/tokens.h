/* Moved. */
#include "common/tokens.h"
