find_package(CLI11 REQUIRED)

toroscope_sources(cli_sources cli)
add_executable(toroscope-cli ${cli_sources})
target_link_libraries(toroscope-cli PRIVATE toroscope_core CLI11::CLI11)

toroscope_sources(window_sources window)
if(TOROSCOPE_WINDOW AND window_sources)
    add_executable(toroscope ${window_sources})
    target_link_libraries(toroscope PRIVATE toroscope_ui CLI11::CLI11)
endif()
