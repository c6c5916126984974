#include "core/base/node_list.h"
#include "core/base/table/csv_writer.h"
#include "core/base/table/table_reader.h"
#include "tests/support/bad_input.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DelimitedText : public testing::Test {
protected:
    using Prices = std::vector<std::pair<std::string, double>>;

    static Prices pricesIn(const std::filesystem::path& path) {
        TableReader table(path);
        table.readTitles([](auto titles) { return findColumn(titles, {"name"}).has_value(); });
        const std::size_t name = table.requireColumn({"name"});
        const std::size_t price = table.requireColumn({"price", "cost"});
        Prices prices;
        while (table.next())
            prices.emplace_back(table.cell(name), table.number(price, "price"));
        return prices;
    }
    Prices read(std::string_view text) const { return pricesIn(folder.write("a.csv", text)); }
    std::string refusal(std::string_view text) const {
        return inputErrorOf([&] { read(text); });
    }
    static std::string asUtf16(std::u16string_view text, bool little) {
        std::string bytes;
        for (const char16_t unit : text)
            bytes += {static_cast<char>(little ? unit : unit >> 8),
                      static_cast<char>(little ? unit >> 8 : unit)};
        return bytes;
    }

    TempFolder folder;
};

TEST_F(DelimitedText, EverySpellingGivesTheCleanResult) {
    const Prices clean{{"a", 1234.5}, {"b", 2}};
    for (const std::string_view text : {
             "name,price\na,1234.5\nb,2\n",
             "\xEF\xBB\xBFName , PRICE\r\na , 1234.5\r\n\r\n  \r\nb,2",
             "name;price\ra;1234,5\rb;2,0\r;\r",
             "Prices, in euros\nby us, today\nall, really\n\nname;price\na;1.234,5\nb;2,0\n",
             "name\tprice\t\na\t1\u00A0234,5\t\nb\t2\t\n",
             "cost|name|\n1234.5|a|\n2|b|\n",
             "\"name\",\"price\"\n\"a\",\"1,234.5\"\n\"b\", \"2\"\n",
             "sep=;\nname;price\na;1.2345e3\nb;2\n",
             "```csv\nname,price\n# a note\na,1234.5\nb,2\n```\n",
             "name   price\na     1234.5\n# a note\nb  2\n",
             "name,price,tags\na,1234.5,x;y\nb,2,x;z\n",
         })
        EXPECT_EQ(read(text), clean) << text;
    EXPECT_EQ(pricesIn(folder.writeGzip("a.gz", "name,price\na,1234.5\nb,2\n")), clean);
}

TEST_F(DelimitedText, Utf16IsDecodedAcrossBlocks) {
    std::u16string text = u"\uFEFFname\tprice\r\n";
    for (int row = 0; row < 60'000; ++row)
        text += u"é股😀\t1\r\n";
    for (const bool little : {true, false})
        EXPECT_EQ(read(asUtf16(text, little)), Prices(60'000, {"é股😀", 1}));
}

TEST_F(DelimitedText, QuotesHoldSeparatorsQuotesAndLines) {
    EXPECT_EQ(read("name,price\n\"a,\"\"b\"\"\n\nc\",1\n\"d\" e,2\n5\" f,3\n#1,4\n"),
              (Prices{{"a,\"b\"\n\nc", 1}, {"\"d\" e", 2}, {"5\" f", 3}, {"#1", 4}}));
    EXPECT_EQ(read("name|price|note\n\"a|1|b\"\n"), (Prices{{"\"a", 1}}));
}

TEST_F(DelimitedText, OtherNumbersSettleAnAmbiguousOne) {
    EXPECT_EQ(read("name;price\na;1,234\nb;0,5\n")[0].second, 1.234);
    EXPECT_EQ(read("name;price\na;1.234\nb;0,5\n")[0].second, 1234);
    EXPECT_EQ(read("name;price;watts\na;1,234;0.5\n")[0].second, 1234);
    EXPECT_EQ(read("name,price\na,1.234\n")[0].second, 1.234);
}

TEST_F(DelimitedText, BadTablesNameLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {" \n,,\n", "a.csv: the file is empty"},
        {"name,size\na,1\n", R"(a.csv:1: no column is titled "price" or "cost")"},
        {"name,price\n\"a\nb\",1\nc,x\n", R"(a.csv:4: price "x" is not a number)"},
        {"name,price\na\n", "a.csv:2: price is missing"},
        {"name,price\na,1,5\n", "a.csv:2: the row has 3 cells, but there are 2 titles"},
        {"name,price\n\"a,1\nb,2\n", "a.csv:2: a quote opens a cell here and is never closed"},
        {"name,price\n\"a,1\n\"b\",2\n", "a.csv:2: a quote opens a cell"},
        {"name;price\na;1.234\n", R"(a.csv:2: price "1.234" could be 1.234 or 1234)"},
        {"name,price\na,\"1,234\"\n", R"(price "1,234" could be 1234 or 1.234)"},
        {"name;price\na;1.5\nb;1,5\n", R"(a.csv:3: price "1,5" does not fit this column)"},
        {"name,price\n" + std::string(20'000, ','), "a.csv:2: the row has more than 16,384 cells"},
        {"PK\x03\x04", "is a workbook"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(refusal(text), HasSubstr(message));
}

TEST_F(DelimitedText, WhatIsWrittenReadsBack) {
    const std::vector<std::string> row{"=SUM(A1;\"b\")", "-1.5"};
    EXPECT_EQ(csvRow(row), "\"'=SUM(A1;\"\"b\"\")\",-1.5\n");
    EXPECT_EQ(withoutFormulaGuard(read("name,price\n" + csvRow(row))[0].first), row[0]);
    EXPECT_EQ(withoutFormulaGuard("'tis"), "'tis");
}

TEST(NodeLists, ExpandInOrder) {
    EXPECT_THAT(hostNames("nid[008-010,02],r[1-2]n[1,3]x,pe2"),
                ElementsAre("nid008", "nid009", "nid010", "nid02", "r1n1x", "r1n3x", "r2n1x",
                            "r2n3x", "pe2"));
    EXPECT_THAT(*resourceNumbers("0-2 8,10-11"), ElementsAre(0, 1, 2, 8, 10, 11));
    EXPECT_FALSE(resourceNumbers("pe2"));
    for (const char* bad : {"n[1-", "n1]", "n[]", "n[3-1]", "n[a]", "n[0-9999][0-9999]"})
        EXPECT_THAT(inputErrorOf([&] { hostNames(bad); }), HasSubstr("the node list")) << bad;
    EXPECT_THROW(resourceNumbers("0-999999999"), InputError);
}

} // namespace
} // namespace toroscope::test
