# What Toroscope is built and tested with where apt cannot serve: Linux, macOS and Windows.
# scripts/dependencies.sh reads it line by line, since conda does not know sel(), so keep one
# package on each line, with no spaces in it.
name: toroscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - sel(linux): gcc=15
  - sel(linux): gxx=15
  # These need Apple's command line tools, and Visual Studio's C++ tools.
  - sel(osx): cxx-compiler
  - sel(win): cxx-compiler
  - cmake>=3.25
  - ninja
  - ccache
  - sel(linux): patchelf

  - cli11
  - fmt
  - icu
  - libboost-devel
  - nlohmann_json
  - tomlplusplus
  - yaml-cpp
  - zlib

  - qt6-main=6.11
  - qt6-charts=6.11
  - vtk-base=9.7
  # VTK's CMake files load only if these are there too.
  - tbb-devel
  - vtk-io-ffmpeg=9.7
  - sel(linux): libgl-devel
  - sel(linux): libegl-devel
  - sel(linux): libopengl-devel

  # For the tests.
  - benchmark
  - ffmpeg
  - gmock
  - gtest
  - gymnasium
  - pandas
  - pybind11
  - python>=3.11
