// All that the game has in place of a C library.

#pragma once

#include <stddef.h>

extern "C" int memcmp(const void *a, const void *b, size_t size);

// The scene file, which is linked into the program.
extern "C" const char level_start[], level_end[];

void print(const char *text);
void print(size_t number);
[[noreturn]] void quit(int code);

// The program's entry.
void play();
