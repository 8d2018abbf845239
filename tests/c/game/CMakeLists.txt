# A console's game: no C or C++ library, and no Rust `std`. tests/c/run gives the checkout as VIEWRIG.

cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES CXX)

set(VIEWRIG_FEATURES "panic-handler;alloc" CACHE STRING "")
add_subdirectory("${VIEWRIG}" viewrig)

add_executable(game game.cpp platform.cpp)
set_target_properties(game PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
target_compile_definitions(game PRIVATE VIEWRIG_GAME_AXES=VIEWRIG_AXES_UNREAL
    LEVEL="${PROJECT_SOURCE_DIR}/level.toml")
target_compile_options(game PRIVATE -Wall -Wextra -Wpedantic -Werror -ffreestanding -fno-exceptions
    -fno-rtti -fno-stack-protector -fno-math-errno -O1)
target_link_options(game PRIVATE -nostdlib -static -Wl,--gc-sections)
target_link_libraries(game PRIVATE viewrig::viewrig)
