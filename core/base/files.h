#pragma once

#include "core/base/input_error.h"

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string_view>

namespace toroscope {

/// `what()` reads `a.csv: cannot be saved: No space left on device`.
class WriteError : public InputError {
public:
    WriteError(const std::filesystem::path& path, std::string reason)
        : InputError({path.string()}, "cannot be saved: " + reason), m_reason(std::move(reason)) {}

    const std::string& reason() const { return m_reason; }

private:
    std::string m_reason;
};

using ContentWriter = std::function<void(std::ostream&)>;

/// Replaces the file all at once: after a failure or a crash, the old one is whole. The content
/// goes to the disk as it comes. Throws WriteError, and whatever `content` throws.
void writeAtomically(const std::filesystem::path& path, const ContentWriter& content);
void writeAtomically(const std::filesystem::path& path, std::string_view content);
/// Throws the WriteError that writeAtomically would begin with. Changes nothing.
void checkWritable(const std::filesystem::path& path);

/// The absolute path with every symbolic link followed, even one to a file that is yet to be made.
std::filesystem::path resolvedPath(const std::filesystem::path& path);
/// Whether both name one file, through any links. It need not exist yet. A device or a pipe holds
/// nothing that could be lost, and is the same as no other.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);
bool isAnyOf(const std::filesystem::path& path, std::span<const std::filesystem::path> files);

/// The way from `folder` to a file or another folder; absolute only if there is none, as between
/// two drives. An empty `folder` is the current one.
std::filesystem::path relativePath(const std::filesystem::path& target,
                                   const std::filesystem::path& folder);

} // namespace toroscope
