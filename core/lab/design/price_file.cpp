#include "core/base/text.h"
#include "core/lab/design/price_list.h"
#include "core/scenario/toml_values.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope::design {
namespace {

SwitchModel switchModelIn(const TomlSection& entry) {
    entry.allowOnly({kSwitchKeys.begin(), kSwitchKeys.end()});
    SwitchModel model;
    for (const std::string_view key : kSwitchKeys) {
        const std::string text = entry.require(key, tomlScalarText);
        blaming(entry.originOf(key), [&] { setSwitchField(model, key, text); });
    }
    return model;
}

double tomlAmount(std::string_view key, const toml::node& node) {
    return amountFrom(key, tomlScalarText(key, node));
}

std::string tomlCurrency(std::string_view key, const toml::node& node) {
    return currencyFrom(tomlScalarText(key, node));
}

} // namespace

PriceList openPriceList(const std::filesystem::path& path) {
    const std::string source = path.string();
    const toml::table table = parseTomlText(readTomlFile(path, "a price list"), source);
    const TomlSection top(table, source);
    checkFormat(top, kPriceListFormat);
    if (!table.contains("switch"))
        throw InputError({source, 1}, "this is not a price list: it has no [[switch]]");
    top.allowOnly({"format", "title", "currency", "cable-price", "switch"});
    const auto cablePrice = top.find("cable-price", tomlAmount);
    if (!cablePrice)
        throw InputError({source, 1}, R"(a price list needs "cable-price", above the switches)");

    PriceList prices{.title = top.find("title", tomlScalarText).value_or(""),
                     .currency = top.find("currency", tomlCurrency).value_or("$"),
                     .cablePrice = *cablePrice};
    for (const TomlSection& entry : top.tables("switch")) {
        SwitchModel model = switchModelIn(entry);
        if (std::ranges::count(prices.switches, model.name, &SwitchModel::name) > 0)
            throw InputError(entry.originOf("name"),
                             "two switches are called " + inQuotes(model.name));
        prices.switches.push_back(std::move(model));
        if (prices.switches.size() > kMostSwitchModels) break; // refused below
    }
    blaming({source}, [&] { checkPriceList(prices); });
    return prices;
}

std::string priceListText(const PriceList& prices) {
    std::string text =
        fmt::format("format = {}\ntitle = {}\ncurrency = {}\ncable-price = {}\n", kPriceListFormat,
                    asTomlString(prices.title), asTomlString(prices.currency), prices.cablePrice);
    for (const SwitchModel& model : prices.switches) {
        text += "\n[[switch]]\n";
        for (const std::string_view key : kSwitchKeys) {
            const std::string value = switchField(model, key);
            text += tomlLine(key, key == "name" || key == "role" ? asTomlString(value) : value);
        }
    }
    return text;
}

} // namespace toroscope::design
