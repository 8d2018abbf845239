/* Starts `main` on QEMU's mps2-an386, and makes its result QEMU's own. */

#include <stdint.h>

int main(void);

void reset(void) {
    *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20; /* Turns the FPU on. */
    __asm__ volatile("dsb\n isb");
    /* Semihosting's SYS_EXIT. QEMU has zeroed the RAM, and the program has no other data. */
    uint32_t reason = main() == 0 ? 0x20026 : 0x20023;
    __asm__ volatile("movs r0, #0x18\n mov r1, %0\n bkpt 0xab" : : "r"(reason) : "r0", "r1");
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    (void (*)(void))0x20010000, reset};
