#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace toroscope {

/// Where a value came from: a file and line, a flag such as "--load" (line 0), or nowhere.
struct Origin {
    std::string source;
    int line = 0;
};

/// Input that cannot be used. `what()` reads `jobs.swf:17: run time "abc" is not a number`.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause) : InputError(Origin{}, cause) {}
    InputError(Origin origin, std::string cause)
        : std::runtime_error(prefix(origin) + cause), m_origin(std::move(origin)),
          m_cause(std::move(cause)) {}

    const Origin& origin() const { return m_origin; }
    const std::string& cause() const { return m_cause; }

private:
    static std::string prefix(const Origin& origin) {
        if (origin.source.empty()) return {};
        return origin.source + (origin.line > 0 ? ":" + std::to_string(origin.line) : "") + ": ";
    }

    Origin m_origin;
    std::string m_cause;
};

/// A warning in the form of an InputError's message.
inline std::string messageAt(const Origin& origin, const std::string& cause) {
    return InputError(origin, cause).what();
}

/// Runs `work`, blaming `origin` for any InputError that names no place of its own.
template <typename Work>
decltype(auto) blaming(const Origin& origin, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const InputError& error) {
        if (!error.origin().source.empty()) throw;
        throw InputError(origin, error.cause());
    }
}

} // namespace toroscope
