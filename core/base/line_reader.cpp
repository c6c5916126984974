#include "core/base/line_reader.h"

#include "core/base/cancelled.h"
#include "core/base/utf16.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

namespace toroscope {
namespace {

constexpr unsigned kReadBlockBytes = 1U << 18;
constexpr std::size_t kLongestLineBytes = 1U << 20;
/// Also keeps line numbers within an int.
constexpr std::uint64_t kLongestTextBytes = 2'000'000'000;

gzFile openToRead(const std::filesystem::path& path) {
#ifdef _WIN32
    return gzopen_w(path.c_str(), "rb");
#else
    return gzopen(path.c_str(), "rbe");
#endif
}

} // namespace

LineReader::LineReader(const std::filesystem::path& path, std::stop_token stop)
    : m_name(path.string()), m_stop(std::move(stop)), m_file(openToRead(path), &gzclose) {
    if (!m_file) {
        const std::string cause = std::generic_category().message(errno);
        throw InputError(origin(), "cannot be opened: " + cause);
    }
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        throw InputError(origin(), "is a folder, not a file");
    if (const auto bytes = std::filesystem::file_size(path, unknown);
        !unknown && bytes > kLongestTextBytes)
        throw InputError(origin(), "is larger than 2 GB");
    readBlock();
    if (m_buffer.starts_with("PK\x03\x04"))
        throw InputError(origin(), "is a workbook or a zip archive, not text; save it as CSV");
    m_utf16 = utf16OrderOf(m_buffer);
    if (m_utf16) decodeUtf16From(0);
    if (m_buffer.starts_with("\xEF\xBB\xBF")) m_position = 3;
}

std::optional<std::string_view> LineReader::next() {
    while (true) {
        const auto rest = std::string_view(m_buffer).substr(m_position);
        // Also stops at a NUL, whether the file's or the one that ends the buffer.
        const std::size_t length = std::strcspn(m_buffer.c_str() + m_position, "\r\n");
        if (length < rest.size() && rest[length] == '\0')
            throw InputError({m_name, m_line + 1}, "holds binary data, not text");
        if (length > kLongestLineBytes)
            throw InputError({m_name, m_line + 1}, "the line is longer than 1 MB");
        // One byte past the ending tells CR from CRLF.
        if (length + 1 >= rest.size() && !m_exhausted) {
            readBlock();
            continue;
        }
        m_endedMidLine = length == rest.size();
        if (m_endedMidLine) checkStream();
        if (rest.empty()) return std::nullopt;
        const std::size_t ending = rest.substr(length).starts_with("\r\n") ? 2 : 1;
        m_position += std::min(length + ending, rest.size());
        ++m_line;
        return rest.substr(0, length);
    }
}

std::string_view LineReader::nextBlock() {
    while (ahead().empty() && !m_exhausted)
        readBlock();
    if (ahead().empty()) checkStream();
    return std::string_view(m_buffer).substr(std::exchange(m_position, m_buffer.size()));
}

std::string LineReader::hash() const {
    return fmt::format("crc32:{:08x}", m_checksum);
}

void LineReader::readBlock() {
    throwIfStopped(m_stop);
    m_buffer.erase(0, std::exchange(m_position, 0));
    const std::size_t kept = m_buffer.size();
    m_buffer.resize(kept + kReadBlockBytes);
    const int count = gzread(m_file.get(), &m_buffer[kept], kReadBlockBytes);
    if (count < 0) checkStream();
    m_checksum = crc32(m_checksum, reinterpret_cast<const Bytef*>(&m_buffer[kept]), count);
    m_buffer.resize(kept + count);
    if (m_utf16) decodeUtf16From(kept);
    m_exhausted = count == 0;
    m_bytesRead += count;
    if (m_bytesRead > kLongestTextBytes) throw InputError({m_name}, "holds more than 2 GB of text");
    // zlib may forget that the data stopped short once it is asked for more.
    int status = Z_OK;
    gzerror(m_file.get(), &status);
    if (status != Z_OK) m_exhausted = true;
}

void LineReader::decodeUtf16From(std::size_t start) {
    m_halfDecoded.append(m_buffer, start);
    m_buffer.resize(start);
    m_halfDecoded.erase(0, appendUtf16(m_buffer, m_halfDecoded, *m_utf16));
}

void LineReader::checkStream() const {
    const int systemError = errno;
    int status = Z_OK;
    gzerror(m_file.get(), &status);
    if (status == Z_OK && !m_halfDecoded.empty())
        throw InputError({m_name, m_line + 1}, "the UTF-16 text stops inside a character");
    if (status == Z_OK) return;
    if (status == Z_ERRNO)
        throw InputError({m_name},
                         "cannot be read: " + std::generic_category().message(systemError));
    if (status == Z_BUF_ERROR)
        throw InputError({m_name, m_line + 1}, "the gzip data stops here: the file is truncated");
    throw InputError({m_name}, "the gzip data is damaged");
}

} // namespace toroscope
