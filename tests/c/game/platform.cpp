// Linux's system calls stand in for a console's.

#include "platform.h"

asm(".section .rodata\n.global level_start, level_end\nlevel_start: .incbin \"" LEVEL "\"\nlevel_end:\n.text");

namespace {

#ifdef __x86_64__
constexpr long WRITE = 1, EXIT = 231;
asm(".global _start\n_start: call enter\n"
    "system_call: mov %rcx, %rax\nsyscall\nret");
#else
constexpr long WRITE = 64, EXIT = 94;
asm(".global _start\n_start: bl enter\n"
    "system_call: mov x8, x3\nsvc 0\nret");
#endif

} // namespace

// Volatile, or the compiler would turn each loop into a call of the function itself.
using Byte = volatile unsigned char;

extern "C" {

long system_call(long first, const void *second, size_t third, long number);

void enter() {
    play();
    quit(0);
}

void *memmove(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const size_t at = to < from ? i : size - 1 - i;
        static_cast<Byte *>(to)[at] = static_cast<const Byte *>(from)[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }

void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) static_cast<Byte *>(to)[i] = static_cast<unsigned char>(byte);
    return to;
}

int memcmp(const void *a, const void *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const int difference = static_cast<const Byte *>(a)[i] - static_cast<const Byte *>(b)[i];
        if (difference != 0) return difference;
    }
    return 0;
}

int bcmp(const void *a, const void *b, size_t size) { return memcmp(a, b, size); }

size_t strlen(const char *text) {
    size_t length = 0;
    while (static_cast<const volatile char *>(text)[length] != 0) length++;
    return length;
}
}

void print(const char *text) { system_call(1, text, strlen(text), WRITE); }

void print(size_t number) {
    if (number >= 10) print(number / 10);
    const char digit[] = {static_cast<char>('0' + number % 10), 0};
    print(digit);
}

void quit(int code) {
    for (;;) system_call(code, nullptr, 0, EXIT);
}
