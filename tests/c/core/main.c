/* Prints the hashes that reference.rs prints, from the freestanding library. With the argument
 * `flush`, it first sets flush-to-zero and denormals-are-zero. */

#include "core.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* From beside.rs: a second Rust library, with a runtime of its own. */
uint32_t other_rust_digits(uint32_t number);

static void flush_denormals(void) {
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);
#else
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1u << 24);
#endif
    volatile float least_normal = 1.17549435e-38f, denormal = 1e-40f;
    CHECK(least_normal / 2.0f == 0.0f && denormal * 1e30f == 0.0f);
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "flush") == 0) flush_denormals();
    CHECK(viewrig_version() == VIEWRIG_VERSION);
    CHECK(viewrig_width() >= 1 && VIEWRIG_RANGE_STEP % viewrig_width() == 0);
    CHECK(other_rust_digits(1024) == 4);

    uint64_t golden;
    OK(viewrig_self_test, &golden);
    print_hash("golden", golden);
    play_rigs();
    play_solvers();
    play_views();
    play_parts();
    test_axes();
    test_parts();
    test_behaviour();
    test_crowd();
    test_flat_levels();
    test_refusals();
    test_vehicles();
    test_sight();
    return 0;
}
