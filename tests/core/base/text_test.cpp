#include "core/base/text.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

TEST(Text, NumbersMustBeWholeAndFinite) {
    EXPECT_EQ(parseNumber("+1.5e3"), 1500);
    for (const char* bad : {"", "1,5", "1.5x", "nan", "inf", "1e999", "+-1", "0x10"})
        EXPECT_EQ(parseNumber(bad), std::nullopt) << bad;
    EXPECT_EQ(parseInteger("1e6"), 1'000'000);
    EXPECT_EQ(parseInteger("9223372036854775807"), INT64_MAX);
    EXPECT_EQ(parseInteger("9223372036854775808"), std::nullopt);
    EXPECT_EQ(parseInteger("2.5"), std::nullopt);
}

TEST(Text, SecondsAreExactBeyondADouble) {
    EXPECT_EQ(parseSeconds("99999999999.000001"), Time{99'999'999'999'000'001});
    EXPECT_EQ(parseSeconds("1693547500.999999"), Time{1'693'547'500'999'999});
    EXPECT_EQ(parseSeconds("1.5e9"), Time{1'500'000'000'000'000});
    EXPECT_EQ(parseSeconds("1e12"), std::nullopt);
}

TEST(Text, PrintableKeepsOnlySoundCharacters) {
    EXPECT_EQ(printable("Zoë 3×2"), "Zoë 3×2");
    EXPECT_EQ(printable("a\x1B[0m\xFF\xC0\xAF\xE2\x82"), "a?[0m?????");
}

TEST(Text, ALongQuotationIsCutBetweenCharacters) {
    const std::string start(47, 'a');
    EXPECT_EQ(inQuotes(start + "日本"), '"' + start + "...\"");
    EXPECT_EQ(inQuotes(start + 'b'), '"' + start + "b\"");
}

TEST(Text, ALongListOfNamesGivesOnlyTheNearest) {
    const auto names = splitAtAny("a b c d e f g h i j k l m n o p mean-wait median-wait", " ");
    EXPECT_EQ(unknownName("metric", "the-usual-wait", names),
              R"(unknown metric "the-usual-wait"; the nearest are "mean-wait" and "median-wait"; )"
              "for all 18, see --help or the manual");
    EXPECT_EQ(unknownName("metric", "xyz", std::span(names).first(2)),
              R"(unknown metric "xyz"; use one of: a, b)");
}

TEST(Text, SuggestsOnlyCloseNames) {
    const std::vector<std::string_view> names{"load", "shape-bias", "seed"};
    EXPECT_EQ(nearestName("laod", names), "load");
    EXPECT_EQ(nearestName("Shape_Bias", names), "shape-bias");
    EXPECT_EQ(nearestName("bias", names), "shape-bias");
    EXPECT_EQ(nearestName("colour", names), std::nullopt);
}

} // namespace
} // namespace toroscope::test
