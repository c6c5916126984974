#include "core/scenario/study.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

std::optional<std::size_t> Study::find(std::string_view name) const {
    const auto found = std::ranges::find(branches, name, &Branch::name);
    if (found == branches.end()) return std::nullopt;
    return found - branches.begin();
}

std::size_t Study::indexNamed(std::string_view name) const {
    return indexOfName("branch", name, branches, &Branch::name);
}

std::size_t Study::fork(std::string_view name) {
    std::string unique(name);
    for (int number = 2; find(unique); ++number)
        unique = fmt::format("{} ({})", name, number);
    branches.push_back({std::move(unique), scenario()});
    return branches.size() - 1;
}

void Study::rename(std::size_t index, std::string_view name) {
    name = trimmed(name);
    if (name.empty()) throw InputError("a branch needs a name");
    if (find(name).value_or(index) != index)
        throw InputError("there is already a branch " + inQuotes(name));
    branches[index].name = name;
}

void Study::remove(std::size_t index) {
    branches.erase(branches.begin() + static_cast<std::ptrdiff_t>(index));
    const auto renumbered = [=](std::size_t other) { return other > index ? other - 1 : other; };
    shown = shown == index ? 0 : renumbered(shown);
    if (beside) beside = *beside == index ? std::nullopt : std::optional(renumbered(*beside));
    if (beside == shown) beside.reset();
}

} // namespace toroscope
