#include "core/base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <ostream>
#include <random>
#include <system_error>

namespace toroscope {
namespace {

[[noreturn]] void throwLastSystemError() {
    throw std::system_error(errno, std::generic_category());
}

#ifdef _WIN32
std::FILE* createNewFile(const std::filesystem::path& path) {
    const int descriptor =
        _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

bool reachesDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

bool mayWrite(const std::filesystem::path& path) {
    constexpr int kWriting = 2;
    return _waccess(path.c_str(), kWriting) == 0;
}
#else
std::FILE* createNewFile(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "wxe");
}

bool reachesDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

bool mayWrite(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}
#endif

/// The next content of a file, on the same disk. Unless it is committed, nothing is left of it.
class PendingFile : public std::streambuf {
public:
    explicit PendingFile(const std::filesystem::path& path)
        : m_target(resolvedPath(path)), m_old(std::filesystem::status(m_target)),
          m_temporary(m_target.parent_path() /
                      fmt::format(".toroscope-{:08x}", std::random_device()())) {
        if (exists(m_old) && !is_regular_file(m_old))
            throw WriteError(path, "it is not an ordinary file");
        if (exists(m_old) && !mayWrite(m_target)) throwLastSystemError();
        if (!m_target.has_filename()) throw WriteError(path, "that is the name of a folder");
        if (createNameless()) return;
        m_file.reset(createNewFile(m_temporary));
        if (!m_file) throwLastSystemError();
        m_hasName = true;
    }
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    ~PendingFile() override {
        m_file.reset();
        std::error_code alreadyGone;
        if (m_hasName) std::filesystem::remove(m_temporary, alreadyGone);
    }

    void commit() {
        if (std::fflush(m_file.get()) != 0 || !reachesDisk(m_file.get())) throwLastSystemError();
        if (!m_hasName) takeName();
        m_file.reset();
        if (exists(m_old)) std::filesystem::permissions(m_temporary, m_old.permissions());
        std::filesystem::rename(m_temporary, m_target);
        m_hasName = false;
    }

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        const auto size = static_cast<std::size_t>(count);
        if (size > 0 && std::fwrite(bytes, 1, size, m_file.get()) != size) throwLastSystemError();
        return count;
    }

    int_type overflow(int_type letter) override {
        if (letter != traits_type::eof() && std::fputc(letter, m_file.get()) == EOF)
            throwLastSystemError();
        return traits_type::not_eof(letter);
    }

private:
    /// A file with no name vanishes even if we are killed. Not every file system has them.
    bool createNameless() {
#ifdef O_TMPFILE
        if (access("/proc/self/fd", X_OK) != 0) return false;
        const int descriptor =
            open(m_target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        if (descriptor >= 0) m_file.reset(fdopen(descriptor, "w"));
        if (descriptor >= 0 && !m_file) close(descriptor);
#endif
        return m_file != nullptr;
    }

    void takeName() {
#ifdef O_TMPFILE
        const std::string self = fmt::format("/proc/self/fd/{}", fileno(m_file.get()));
        if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, m_temporary.c_str(), AT_SYMLINK_FOLLOW) != 0)
            throwLastSystemError();
#endif
        m_hasName = true;
    }

    std::filesystem::path m_target; ///< a symbolic link stays a link, and its target is replaced
    std::filesystem::file_status m_old;
    std::filesystem::path m_temporary;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file{nullptr, &std::fclose};
    bool m_hasName = false;
};

} // namespace

void writeAtomically(const std::filesystem::path& path, const ContentWriter& content) {
    try {
        PendingFile file(path);
        std::ostream stream(&file);
        stream.exceptions(std::ios::badbit);
        content(stream);
        file.commit();
    } catch (const std::system_error& error) {
        throw WriteError(path, error.code().message());
    }
}

void writeAtomically(const std::filesystem::path& path, std::string_view content) {
    writeAtomically(path, [&](std::ostream& stream) { stream << content; });
}

void checkWritable(const std::filesystem::path& path) {
    try {
        const PendingFile trial(path);
    } catch (const std::system_error& error) {
        throw WriteError(path, error.code().message());
    }
}

std::filesystem::path resolvedPath(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    constexpr int kMostLinks = 40;
    std::error_code error;
    fs::path followed = fs::absolute(path, error);
    for (int links = 0; links < kMostLinks && fs::is_symlink(followed, error); ++links)
        followed = followed.parent_path() / fs::read_symlink(followed, error);
    const fs::path plain = fs::weakly_canonical(followed, error);
    return error ? followed : plain;
}

bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code missing;
    if (first.empty() || second.empty() || is_other(first, missing)) return false;
    if (exists(first, missing) && exists(second, missing))
        return equivalent(first, second, missing);
    return resolvedPath(first) == resolvedPath(second);
}

bool isAnyOf(const std::filesystem::path& path, std::span<const std::filesystem::path> files) {
    return std::ranges::any_of(files, [&](const auto& file) { return isSameFile(path, file); });
}

std::filesystem::path relativePath(const std::filesystem::path& target,
                                   const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::error_code unreachable;
    fs::path whole = fs::absolute(target, unreachable);
    // Only folders are resolved: a log that is a symbolic link keeps its own name.
    const bool isFolder = fs::is_directory(whole, unreachable);
    const fs::path route = fs::relative(isFolder ? whole : whole.parent_path(),
                                        fs::absolute(folder / ".", unreachable), unreachable);
    if (route.empty()) return whole;
    return isFolder ? route : (route / whole.filename()).lexically_normal();
}

} // namespace toroscope
