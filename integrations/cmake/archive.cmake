# Makes an archive that exports only viewrig_ symbols, from Cargo's. For ELF targets.
#
#     cmake -DFROM=target/c/libviewrig.a -DTO=libviewrig.a [-DAR=...] [-DOBJCOPY=...] -P archive.cmake
#
# Cargo's also holds Rust's own sqrt, fmod, cbrt and more, which a linker would give to the game in
# place of its libm's. Link-time optimisation has put all of the library into one member, so only
# that is kept, and the C compiler's runtime gives it what a processor lacks.

cmake_minimum_required(VERSION 3.16)
if(NOT DEFINED AR)
    set(AR ar)
endif()
if(NOT DEFINED OBJCOPY)
    set(OBJCOPY objcopy)
endif()
get_filename_component(FROM "${FROM}" ABSOLUTE)
get_filename_component(TO "${TO}" ABSOLUTE)
set(work "${TO}.parts")

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}"
        RESULT_VARIABLE result OUTPUT_VARIABLE output)
    if(NOT result EQUAL 0)
        string(REPLACE ";" " " command "${ARGN}")
        message(FATAL_ERROR "`${command}` failed: ${result}. It takes the target's ar and objcopy.")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")
run("${AR}" t "${FROM}")
string(REGEX MATCHALL "[^\r\n]+" members "${output}")
list(FILTER members INCLUDE REGEX "^viewrig[-.]")
list(LENGTH members count)
if(NOT count EQUAL 1)
    message(FATAL_ERROR "${FROM} has ${count} members of the library: build it with --profile c")
endif()
run("${AR}" x "${FROM}" ${members})
# The bitcode is of no use after link-time optimisation, and another version of LLVM trips over it.
run("${OBJCOPY}" --wildcard --keep-global-symbol=viewrig_* --remove-section=.llvmbc
    --remove-section=.llvmcmd ${members} viewrig.o)
run("${AR}" rcsD clean.a viewrig.o)
# An archive that has not changed keeps its date, so that the game is not linked again.
run("${CMAKE_COMMAND}" -E copy_if_different clean.a "${TO}")
file(REMOVE_RECURSE "${work}")
