# A game's own project. tests/c/run copies it out of the checkout, which it gives as VIEWRIG.

cmake_minimum_required(VERSION 3.16)
project(engine LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(viewrig SOURCE_DIR "${VIEWRIG}")
FetchContent_MakeAvailable(viewrig)
find_package(Threads REQUIRED)

add_executable(engine main.cpp action.cpp crowd.cpp director.cpp fight.cpp scene.cpp views.cpp)
set_target_properties(engine PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
target_compile_options(engine PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(engine PRIVATE viewrig::viewrig Threads::Threads)
