#pragma once

#include <array>
#include <string_view>

namespace toroscope::cost {

/// In any one currency. The defaults are round examples, and nobody's quotation.
struct Prices {
    double unit = 100'000;      ///< to buy one, with its three switches
    double link = 4'000;        ///< to buy one
    double unitUpkeep = 10'000; ///< each year
    double linkUpkeep = 400;    ///< each year
    double years = 5;           ///< over which the purchase is spread

    /// What a machine of that many parts costs in each year of its life.
    double yearly(int units, int links) const {
        return units * (unit / years + unitUpkeep) + links * (link / years + linkUpkeep);
    }
    bool operator==(const Prices&) const = default;
};

/// The flag, the JSON key and the control all follow from this.
struct PriceField {
    std::string_view name;
    std::string_view label;
    std::string_view help;
    double Prices::* member;
    double least;
    double most;

    /// Throws InputError.
    double read(std::string_view text) const;
};

inline constexpr double kHighestPrice = 1e12;
inline constexpr std::array kPriceFields{
    PriceField{"unit-price", "Unit price", "The price of one unit, with its switches.",
               &Prices::unit, 0, kHighestPrice},
    PriceField{"link-price", "Link price", "The price of one link.", &Prices::link, 0,
               kHighestPrice},
    PriceField{"unit-upkeep", "Unit upkeep a year",
               "What one unit costs each year, in power, space and repairs.", &Prices::unitUpkeep,
               0, kHighestPrice},
    PriceField{"link-upkeep", "Link upkeep a year", "What one link costs each year.",
               &Prices::linkUpkeep, 0, kHighestPrice},
    PriceField{"years", "Lifetime in years", "The years over which the purchase is spread.",
               &Prices::years, 0.1, 100}};

} // namespace toroscope::cost
