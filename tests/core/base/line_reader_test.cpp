#include "core/base/line_reader.h"
#include "tests/support/bad_input.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

class FileText : public testing::Test {
protected:
    std::string textIn(std::string_view bytes) const {
        LineReader reader(folder.write("a.txt", bytes));
        std::string text;
        while (const auto line = reader.next())
            text.append(*line).push_back('|');
        return text;
    }
    std::string refusal(std::string_view bytes) const {
        return inputErrorOf([&] { textIn(bytes); });
    }
    std::string packed(std::string_view text) const {
        folder.writeGzip("packed.gz", text);
        return folder.read("packed.gz");
    }

    static constexpr std::size_t kBlock = 1U << 18;
    TempFolder folder;
};

TEST_F(FileText, AMarkNamesTheEncodingAndIsDropped) {
    using namespace std::string_view_literals;
    for (const std::string_view bytes :
         {"µ\ns"sv, "\xEF\xBB\xBFµ\r\ns"sv, "\xFF\xFE\xB5\0\n\0s\0"sv, "\xFE\xFF\0\xB5\0\n\0s"sv}) {
        EXPECT_EQ(textIn(bytes), "µ|s|");
        EXPECT_EQ(textIn(packed(bytes)), "µ|s|");
    }
    EXPECT_EQ(textIn("\xEF\xBB\xBF"), "");
    EXPECT_EQ(textIn(""), "");
}

TEST_F(FileText, AStrayByteBecomesItsCodeAndHarmsNoNeighbour) {
    EXPECT_EQ(textIn("é\xE9,日\xE6\x97\n😀\xF0\"caf\xE9"), "é%XE9,日%XE6%X97|😀%XF0\"caf%XE9|");
    std::string codes;
    for (std::size_t count = 0; count < 50'000; ++count)
        codes += "%XE9";
    EXPECT_EQ(textIn(std::string(50'000, '\xE9')), codes + '|');
}

TEST_F(FileText, ABlockMayEndAnywhereInACharacter) {
    for (std::size_t before = kBlock - 8; before <= kBlock; ++before) {
        const std::string start(before, 'a');
        EXPECT_TRUE(textIn(start + "😀\xE9日") == start + "😀%XE9日|") << before;
    }
}

TEST_F(FileText, GzipMembersMayBeJoinedAndPadded) {
    const std::string first = packed("a\nb");
    const std::string second = packed("c\n");
    EXPECT_EQ(textIn(first + second), "a|bc|");
    EXPECT_EQ(textIn(first + second + "\r\n"), "a|bc|");
    EXPECT_EQ(textIn(first + packed("") + second + std::string(2 * kBlock, '\0')), "a|bc|");
    EXPECT_EQ(textIn(first + std::string(kBlock - 1 - first.size(), '\0') + second), "a|bc|");
}

TEST_F(FileText, NothingElseMayFollowAGzipStream) {
    const std::string first = packed("a\n");
    for (const std::string& rest :
         std::vector<std::string>{"b\n", "\nb", "\x1F!", std::string(kBlock, '\0') + "b"})
        EXPECT_THAT(refusal(first + rest),
                    testing::HasSubstr("a.txt: data follows the gzip stream"));
    EXPECT_THAT(refusal(first + first.substr(0, 5)), testing::HasSubstr("the file is truncated"));
}

} // namespace
} // namespace toroscope::test
