# Gives the target viewrig::viewrig, for add_subdirectory or FetchContent. See docs/c.md.

cmake_minimum_required(VERSION 3.16)
project(viewrig LANGUAGES C)

set(VIEWRIG_FEATURES "scene" CACHE STRING "Cargo features: panic-handler (freestanding), std or scene")
set(VIEWRIG_RUST_TARGET "" CACHE STRING "A Rust target to cross-compile for, such as aarch64-unknown-linux-gnu")
set(VIEWRIG_RUSTFLAGS "" CACHE STRING "Flags for rustc, such as -Ctarget-cpu=x86-64-v3")
set(VIEWRIG_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(VIEWRIG_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT VIEWRIG_CARGO)
    message(FATAL_ERROR "viewrig is built by cargo: install Rust, or set VIEWRIG_CARGO")
endif()

string(REPLACE ";" "," features "capi;${VIEWRIG_FEATURES}")
set(options --locked --lib --profile c --crate-type staticlib --features "${features}")
set(folder "${VIEWRIG_CARGO_DIR}")
if(VIEWRIG_RUST_TARGET)
    list(APPEND options --target "${VIEWRIG_RUST_TARGET}")
    string(APPEND folder "/${VIEWRIG_RUST_TARGET}")
endif()
set(environment)
if(VIEWRIG_RUSTFLAGS)
    set(environment "RUSTFLAGS=${VIEWRIG_RUSTFLAGS}")
endif()
if(MSVC)
    set(archive "${folder}/c/viewrig.lib")
else()
    set(archive "${folder}/c/libviewrig.a")
endif()

# Cargo knows what is out of date, so it runs on every build.
add_custom_target(viewrig_cargo
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
        "${VIEWRIG_CARGO}" rustc ${options} --target-dir "${VIEWRIG_CARGO_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${archive}"
    USES_TERMINAL VERBATIM)

add_library(viewrig::viewrig STATIC IMPORTED GLOBAL)
add_dependencies(viewrig::viewrig viewrig_cargo)
set_target_properties(viewrig::viewrig PROPERTIES
    IMPORTED_LOCATION "${archive}"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")

# What Rust's standard library needs.
if(features MATCHES "std|scene|gltf|rayon")
    if(WIN32)
        target_link_libraries(viewrig::viewrig INTERFACE kernel32 ntdll userenv ws2_32 dbghelp)
    else()
        find_package(Threads REQUIRED)
        target_link_libraries(viewrig::viewrig INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
    endif()
endif()
