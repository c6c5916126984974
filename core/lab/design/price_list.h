#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Whatever reads or checks here throws InputError.

namespace toroscope::design {

inline constexpr int kPriceListFormat = 1;
inline constexpr int kMostPorts = 100'000;
inline constexpr std::size_t kMostSwitchModels = 200;

enum class SwitchRole {
    Edge, ///< takes nodes, in a torus or a fat-tree
    Core, ///< a modular switch with a given number of line cards
};

struct SwitchModel {
    std::string name;
    SwitchRole role = SwitchRole::Edge;
    int ports = 0;
    double price = 0;
    double watts = 0;
    double kilograms = 0;
    int rackUnits = 0;

    bool operator==(const SwitchModel&) const = default;
};

struct PriceList {
    std::string title;
    std::string currency = "$";
    double cablePrice = 0; ///< whatever its length
    std::vector<SwitchModel> switches;

    /// The first edge switch. A checked list has one.
    const SwitchModel& usualEdge() const;
    /// The cheapest edge switch with that many ports, or null.
    const SwitchModel* edgeWith(int ports) const;
    /// "$818,560", "$10.50" or "818,560 EUR"
    std::string money(double amount) const;

    bool operator==(const PriceList&) const = default;
};

/// Mellanox InfiniBand QDR, as quoted from Solnushkin's "Automated Design of Torus Networks".
PriceList historicalPrices();

// The file and the editor both go through text, so that they share one set of checks.
inline constexpr std::array<std::string_view, 7> kSwitchKeys{"name",  "role", "ports",     "price",
                                                             "watts", "kg",   "rack-units"};
std::string switchField(const SwitchModel& model, std::string_view key);
void setSwitchField(SwitchModel& model, std::string_view key, std::string_view text);
double amountFrom(std::string_view name, std::string_view text);
std::string currencyFrom(std::string_view text);
/// Refuses a list with no edge switch, too many switches, or two of one name.
void checkPriceList(const PriceList& prices);

PriceList openPriceList(const std::filesystem::path& path);
std::string priceListText(const PriceList& prices);

} // namespace toroscope::design
