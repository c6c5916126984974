#include "app/common/host.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace toroscope::cli {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM};
std::atomic<int> caughtSignal = 0;

void noteSignal(int signal) {
    caughtSignal = signal;
    std::signal(signal, SIG_DFL);
}

} // namespace

void prepareStandardStreams() {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
    for (std::FILE* stream : {stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
#else
    // A new descriptor takes the lowest free number. Read-only, it fails a write as before.
    for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(number, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    // A limit on the size of files is then an error like a full disk, and not our death.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool errorsGoToTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

bool mayOpenToWrite(const std::filesystem::path& path) {
#ifdef _WIN32
    return !path.empty(); // a device has no permissions to ask about
#else
    return access(path.c_str(), W_OK) == 0;
#endif
}

std::string pathOfThisProgram() {
    std::error_code notLinux;
    const auto path = std::filesystem::read_symlink("/proc/self/exe", notLinux);
    return notLinux ? "toroscope-cli" : path.string();
}

std::optional<std::string> outputOfCommand(const std::string& command) {
#ifdef _WIN32
    const auto openPipe = &_popen;
    const auto closePipe = &_pclose;
#else
    const auto openPipe = &popen;
    const auto closePipe = &pclose;
#endif
    std::FILE* pipe = openPipe(command.c_str(), "r");
    if (pipe == nullptr) return std::nullopt;
    std::string output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe))
        output += static_cast<char>(letter);
    return closePipe(pipe) == 0 ? std::optional(output) : std::nullopt;
}

Interruption::Interruption() {
    if (m_isLate) return;
    for (std::size_t index = 0; index < kStopSignals.size(); ++index)
        m_formerHandlers[index] = std::signal(kStopSignals[index], noteSignal);
}

Interruption::~Interruption() {
    if (m_isLate) return;
    for (std::size_t index = 0; index < kStopSignals.size(); ++index)
        std::signal(kStopSignals[index], m_formerHandlers[index]);
    if (happened()) std::raise(caughtSignal);
}

bool Interruption::happened() {
    return caughtSignal != 0;
}

void Interruption::obey() {
    constexpr int kExitOfSignal = 128;
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
    std::_Exit(kExitOfSignal + caughtSignal);
}

} // namespace toroscope::cli
