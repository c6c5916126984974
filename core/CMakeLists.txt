find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

toroscope_sources(sources .)
add_library(toroscope_core STATIC ${sources})
target_include_directories(toroscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(toroscope_core PUBLIC TOROSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(toroscope_core
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ZLIB::ZLIB)
# The allocators' eight-step loops gain from being unrolled.
target_compile_options(toroscope_core PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3>)

set(lesson_folder ${PROJECT_SOURCE_DIR}/resources/lessons)
set(lesson_code ${CMAKE_CURRENT_BINARY_DIR}/lesson_files.inc)
file(GLOB lessons CONFIGURE_DEPENDS ${lesson_folder}/*.toml)
add_custom_command(OUTPUT ${lesson_code} DEPENDS ${lessons} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${lesson_folder} -DOUTPUT=${lesson_code}
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedLessons.cmake)
target_sources(toroscope_core PRIVATE ${lesson_code})
set_source_files_properties(lesson/built_in.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
