# Gives Toroscope::core. It is a static library, so what it links must be found too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(ICU COMPONENTS uc)
find_dependency(Threads)
find_dependency(tomlplusplus)
find_dependency(yaml-cpp)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/ToroscopeTargets.cmake)
