/* Keeping ccache out of its direct mode, in which it would hit without running the preprocessor. */
#ifndef HOLDFAST_COMMON_CCACHE_H
#define HOLDFAST_COMMON_CCACHE_H

/* The path of a header to name in a line marker of the preprocessed text. The ccache with this process id then keeps
 * the result for its preprocessor mode alone. */
const char *ccache_header_against_direct_mode(int ccache);

#endif
