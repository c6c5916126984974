#include "app/cli/output_file.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

#include <cerrno>

namespace toroscope::cli {

OutputFile::OutputFile(std::string flag, std::filesystem::path path,
                       std::vector<std::filesystem::path>& inUse)
    : m_flag(std::move(flag)), m_path(std::move(path)) {
    for (const auto& other : inUse)
        if (isSameFile(m_path, other)) refuse("it is an input or another output of this run");
    std::error_code missing;
    const bool isNew = !std::filesystem::exists(std::filesystem::symlink_status(m_path, missing));
    m_stream.open(m_path, std::ios::binary | std::ios::app);
    if (!m_stream) refuse(std::generic_category().message(errno));
    m_removeOnExit = isNew;
    inUse.push_back(m_path);
}

OutputFile::~OutputFile() {
    std::error_code alreadyGone;
    if (m_removeOnExit) std::filesystem::remove(m_path, alreadyGone);
}

void OutputFile::write(const std::function<void(std::ostream&)>& content) {
    std::error_code error;
    if (std::filesystem::is_regular_file(m_path, error))
        std::filesystem::resize_file(m_path, 0, error);
    if (error) refuse(error.message());
    content(m_stream);
    m_stream.close();
    if (!m_stream) refuse(std::generic_category().message(errno));
    m_removeOnExit = false;
}

void OutputFile::refuse(const std::string& cause) const {
    throw InputError({m_flag}, "cannot write \"" + printable(m_path.string()) + "\": " + cause);
}

} // namespace toroscope::cli
