void check_failed(int line);
#define CHECK(c) ((c) ? (void)0 : check_failed(__LINE__))

// program: a macro of one's own is no assert
void halve(unsigned n) {
    unsigned half = n / 2;
    CHECK(half <= n); // none
    CHECK(half < n);  // none
}

// program: unless the settings name its function
// prove: --assert-functions other,check_failed
void halve(unsigned n) {
    unsigned half = n / 2;
    CHECK(half <= n); // proved
    CHECK(half < n);  // refuted
}
