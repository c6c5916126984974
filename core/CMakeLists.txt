find_package(Boost CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

if(TOROSCOPE_BUILT_CORE)
    add_library(toroscope_core STATIC IMPORTED GLOBAL)
    set_target_properties(toroscope_core PROPERTIES IMPORTED_LOCATION ${TOROSCOPE_BUILT_CORE})
    set(public INTERFACE)
    set(private INTERFACE)
else()
    toroscope_sources(sources .)
    add_library(toroscope_core STATIC ${sources})
    set(public PUBLIC)
    set(private PRIVATE)
endif()
# The installed header needs none of what is only for the build.
target_include_directories(toroscope_core ${public} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_definitions(toroscope_core ${public}
    $<BUILD_INTERFACE:TOROSCOPE_VERSION="${PROJECT_VERSION}">)
target_link_libraries(toroscope_core
    ${public} fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads
    ${private} $<BUILD_INTERFACE:Boost::headers> ICU::uc tomlplusplus::tomlplusplus ZLIB::ZLIB
    ${YAML_CPP_LIBRARIES})
if(TOROSCOPE_BUILT_CORE)
    return()
endif()

# The allocators' eight-step loops gain from being unrolled.
target_compile_options(toroscope_core PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3>)

# Or g++ would not inline between the functions of a unit, since its code is position-independent.
target_compile_options(toroscope_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# Unoptimised, the checks of every address make simulations too slow to test.
if(TOROSCOPE_SANITIZE MATCHES "address")
    target_compile_options(toroscope_core PRIVATE -O1)
endif()

# Builds the TOML files of resources/<kind>s into `source`, which includes <kind>_files.inc.
function(toroscope_embed kind source)
    set(folder ${PROJECT_SOURCE_DIR}/resources/${kind}s)
    set(code ${CMAKE_CURRENT_BINARY_DIR}/${kind}_files.inc)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.toml)
    add_custom_command(OUTPUT ${code} DEPENDS ${files} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${code}
                -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
    target_sources(toroscope_core PRIVATE ${code})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

toroscope_embed(lesson teaching/lesson/built_in.cpp)
toroscope_embed(retired_lesson teaching/lesson/built_in.cpp)
toroscope_embed(experiment studies/experiment/built_in.cpp)
