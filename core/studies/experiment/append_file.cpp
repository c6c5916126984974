#include "core/studies/experiment/append_file.h"

#include "core/base/input_error.h"

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <cerrno>

namespace toroscope::sweep {

AppendFile::AppendFile(std::filesystem::path path) : m_path(std::move(path)) {
#ifdef _WIN32
    m_file.reset(_wfsopen(m_path.c_str(), L"abN", _SH_DENYWR));
    const bool taken = !m_file && _doserrno == 32; // ERROR_SHARING_VIOLATION
#else
    m_file.reset(std::fopen(m_path.c_str(), "abe"));
    // Some clusters' file systems have no locks, and a sweep must still run there.
    const bool taken =
        m_file && flock(fileno(m_file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
#endif
    if (taken) throw InputError({m_path.string()}, "is in use by a sweep that is still running");
    if (!m_file) refuse({errno, std::generic_category()});
}

void AppendFile::cutTo(std::uintmax_t bytes) {
#ifdef _WIN32
    const int failed = _chsize_s(_fileno(m_file.get()), static_cast<__int64>(bytes));
#else
    const int failed = ftruncate(fileno(m_file.get()), static_cast<off_t>(bytes));
#endif
    if (failed != 0) refuse({errno, std::generic_category()});
}

void AppendFile::append(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), m_file.get()) != text.size() ||
        std::fflush(m_file.get()) != 0)
        refuse({errno, std::generic_category()});
}

void AppendFile::refuse(const std::error_code& cause) const {
    throw InputError({m_path.string()}, "cannot be written: " + cause.message());
}

} // namespace toroscope::sweep
