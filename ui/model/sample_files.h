#pragma once

#include <filesystem>

namespace toroscope {

/// Core reads a log from a file, and not from the program's resources. This writes out the files
/// that the built-in samples name, and returns the folder from which their paths hold. It lasts, so
/// that a saved copy of such a sample still opens. Throws InputError.
std::filesystem::path unpackSampleFiles();

} // namespace toroscope
