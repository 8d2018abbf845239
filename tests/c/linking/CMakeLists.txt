# A game that finds the installed package, and links each of its libraries.

cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C)
find_package(viewrig 0.1 REQUIRED COMPONENTS static shared)

add_executable(static arithmetic.c)
target_link_libraries(static PRIVATE viewrig::viewrig m)
add_executable(shared arithmetic.c)
target_link_libraries(shared PRIVATE viewrig::shared m)
add_compile_definitions(CAMERA)
