#include "core/machine/host_numbers.h"

#include "core/base/text.h"

namespace toroscope {
namespace {

constexpr int kSeveralHosts = -1;

std::string withoutDomain(std::string_view name) {
    return lowerCase(name.substr(0, name.find('.')));
}

bool hasDomain(std::string_view name) {
    return name.find('.') != std::string_view::npos;
}

} // namespace

std::unordered_map<std::string, int> hostNumbersOf(std::span<const std::string> names) {
    std::unordered_map<std::string, int> numbers;
    std::unordered_map<std::string, int> byShortName;
    for (int host = 0; host < std::ssize(names); ++host) {
        numbers.try_emplace(lowerCase(names[host]), host);
        numbers[names[host]] = host;
        if (!hasDomain(names[host])) continue;
        if (const auto [entry, isNew] = byShortName.try_emplace(withoutDomain(names[host]), host);
            !isNew)
            entry->second = kSeveralHosts;
    }
    numbers.merge(byShortName);
    return numbers;
}

std::optional<int> hostNumberIn(const std::unordered_map<std::string, int>& numbers,
                                std::span<const std::string> names, std::string_view name) {
    auto found = numbers.find(std::string(name));
    if (found == numbers.end()) found = numbers.find(lowerCase(name));
    const bool isShortened = found == numbers.end();
    if (isShortened) found = numbers.find(withoutDomain(name));
    if (found == numbers.end() || found->second == kSeveralHosts) return std::nullopt;
    // Two domains are two hosts, and "n1.site.org/3" is a slot.
    if (isShortened && (hasDomain(names[found->second]) || name.find('/') != name.npos))
        return std::nullopt;
    return found->second;
}

} // namespace toroscope
