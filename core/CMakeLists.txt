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
