/* A game's own arithmetic, which must be its C library's whether or not it links viewrig. */

#include <errno.h>
#include <math.h>
#include <stdio.h>

#ifdef CAMERA
#include <viewrig.h>
#endif

int main(void) {
#ifdef CAMERA
    viewrig_follow follow = viewrig_follow_default();
    if (follow.damping <= 0.0f) return 1;
#endif
    volatile double zero = 0.0, one = 1.0, cube = 27.0;
    volatile float seven = 7.5f;
    printf("cbrt %a %a\n", cbrt(cube), (double)cbrtf(seven));
    errno = 0;
    int is_nan = isnan(fmod(one, zero)) != 0;
    printf("fmod %d %d\n", is_nan, errno == EDOM);
    errno = 0;
    is_nan = isnan(sqrt(-one)) != 0;
    printf("sqrt %d %d\n", is_nan, errno == EDOM);
    printf("others %a %a %a\n", (double)fmodf(seven, 2.0f), fma(cube, one / 3, one), floor(cube / 2));
    return 0;
}
