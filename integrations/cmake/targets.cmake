# Declares the targets, in a build of the source and in the installed package alike. `shared` and
# `import`, which is Windows's import library, may be empty.
function(viewrig_import headers archive system_libraries shared import)
    add_library(viewrig::viewrig STATIC IMPORTED ${ARGN})
    set_target_properties(viewrig::viewrig PROPERTIES
        IMPORTED_LOCATION "${archive}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}"
        INTERFACE_LINK_LIBRARIES "${system_libraries}")
    if(shared)
        get_filename_component(name "${shared}" NAME)
        if(APPLE)
            set(name "@rpath/${name}")
        endif()
        add_library(viewrig::shared SHARED IMPORTED ${ARGN})
        set_target_properties(viewrig::shared PROPERTIES
            IMPORTED_LOCATION "${shared}"
            IMPORTED_IMPLIB "${import}"
            IMPORTED_SONAME "${name}"
            INTERFACE_INCLUDE_DIRECTORIES "${headers}")
    endif()
endfunction()
