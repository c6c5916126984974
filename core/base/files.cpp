#include "core/base/files.h"

#include "core/base/input_error.h"

#include <fmt/core.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <cstdio>
#include <memory>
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

void writeNewFile(const std::filesystem::path& path, std::string_view content) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(createNewFile(path), &std::fclose);
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fflush(file.get()) != 0 || !reachesDisk(file.get()))
        throwLastSystemError();
}

} // namespace

void writeAtomically(const std::filesystem::path& path, std::string_view content) {
    namespace fs = std::filesystem;
    fs::path temporary;
    try {
        // A symbolic link stays a link, and its target is replaced.
        const fs::path target = fs::weakly_canonical(fs::absolute(path));
        const fs::file_status old = fs::status(target);
        if (fs::exists(old) && !fs::is_regular_file(old))
            throw InputError({path.string()}, "cannot be saved: it is not an ordinary file");
        if (fs::exists(old) && !mayWrite(target)) throwLastSystemError();
        temporary = target.parent_path() / fmt::format(".toroscope-{:08x}", std::random_device()());
        writeNewFile(temporary, content);
        if (fs::exists(old)) fs::permissions(temporary, old.permissions());
        fs::rename(temporary, target);
    } catch (const std::system_error& error) {
        std::error_code neverMade;
        fs::remove(temporary, neverMade);
        throw InputError({path.string()}, "cannot be saved: " + error.code().message());
    }
}

bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code missing;
    return std::filesystem::equivalent(first, second, missing);
}

} // namespace toroscope
