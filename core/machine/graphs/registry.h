#pragma once

#include "core/machine/graphs/shape.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace toroscope::topology {

inline constexpr int kMostNodes = 1 << 20;
inline constexpr int kMostLinks = 12'000'000;

struct Spec;

/// One of the texts that follow a family's name.
struct Parameter {
    std::string_view name;
    std::string_view example;
    std::string_view help;
};

struct Family {
    std::string_view name;  ///< "circulant"
    std::string_view title; ///< "Circulant"
    std::string_view form;  ///< "circulant:N:A,B,..."
    std::string_view help;
    std::vector<Parameter> parameters;
    char separator; ///< between the parameters
    /// Fills in a spec's shape, title and parameters from the numbers typed. Throws InputError.
    void (*read)(std::span<const int> numbers, Spec& spec);
};

/// A real machine.
struct Preset {
    std::string_view name;
    std::string_view title;
    std::string_view spec;
    std::string_view description;
    std::optional<int> processors;
    int firstLabel; ///< the name of node 0
    int cablesPerLink;
};

/// A topology as a user names it.
struct Spec {
    const Family* family = nullptr;
    const Preset* preset = nullptr;
    std::vector<std::string> parameters; ///< one for each of the family's
    Shape shape;
    std::string text;  ///< "torus:4x4x4", which reads back as the same
    std::string title; ///< "Torus 4×4×4"
};

std::span<const Family> families();
std::span<const Preset> presets();

/// "circulant:167:1,18,29", "torus:4x4x4", "swiss-t1". Throws InputError, also for one that is too
/// large. It builds nothing, and lets a disconnected circulant pass.
Spec parseSpec(std::string_view text);
/// The text to parse for what was typed into a family's form.
std::string specText(const Family& family, std::span<const std::string> parameters);
std::string specText(const Circulant& circulant);
/// Why the topology is in pieces even with every link working, if it is.
std::optional<std::string> whyDisconnected(const Spec& spec);

} // namespace toroscope::topology
