# Installs the headers, the libraries and the package. It needs no Rust, and can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/viewrig")
set(shared_folder "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
    set(shared_folder "${CMAKE_INSTALL_BINDIR}")
endif()
get_filename_component(shared_name "${shared}" NAME)
get_filename_component(import_name "${import}" NAME)

configure_package_config_file(integrations/cmake/config.cmake.in viewrig-config.cmake
    INSTALL_DESTINATION "${package}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_folder)
# A program that was written against one release works with every later one.
write_basic_package_version_file(viewrig-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES "${archive}" ${import} TYPE LIB)
install(PROGRAMS ${shared} DESTINATION "${shared_folder}")
install(FILES integrations/cmake/targets.cmake "${PROJECT_BINARY_DIR}/viewrig-config.cmake"
    "${PROJECT_BINARY_DIR}/viewrig-config-version.cmake" DESTINATION "${package}")
