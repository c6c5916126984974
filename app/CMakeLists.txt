find_package(CLI11 REQUIRED)

toroscope_sources(common_sources common)
add_library(toroscope_command_line STATIC ${common_sources})
target_link_libraries(toroscope_command_line PUBLIC toroscope_core PRIVATE CLI11::CLI11)

if(MSVC)
    target_sources(toroscope_command_line INTERFACE ${PROJECT_SOURCE_DIR}/packaging/windows.manifest)
elseif(MINGW)
    enable_language(RC)
    target_sources(toroscope_command_line INTERFACE ${PROJECT_SOURCE_DIR}/packaging/windows.rc)
endif()

toroscope_sources(cli_sources cli)
add_executable(toroscope-cli ${cli_sources})
target_link_libraries(toroscope-cli PRIVATE toroscope_command_line)

if(TOROSCOPE_WINDOW)
    toroscope_sources(window_sources window)
    add_executable(toroscope ${window_sources})
    target_link_libraries(toroscope PRIVATE toroscope_command_line toroscope_ui)
endif()
