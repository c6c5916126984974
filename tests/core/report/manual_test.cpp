#include "core/base/text.h"
#include "tests/support/source_text.h"

#include <gmock/gmock.h>

#include <set>

namespace toroscope::test::manual {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;

/// What Markdown makes of a page, as far as links go.
struct Page {
    explicit Page(const std::string& text) {
        bool isCode = false;
        for (const std::string_view line : splitAtAny(text, "\n")) {
            if (trimmed(line).starts_with("```")) isCode = !isCode;
            if (isCode) continue;
            if (line.starts_with('#')) addHeading(line.substr(line.find(' ') + 1));
            for (auto at = line.find("]("); at != std::string_view::npos;
                 at = line.find("](", at + 1)) {
                const auto target = line.substr(at + 2, line.find(')', at) - at - 2);
                if (!target.starts_with("http")) links.emplace_back(target);
            }
        }
    }

    /// By GitHub's rule.
    void addHeading(std::string_view heading) {
        constexpr std::string_view kKept = "abcdefghijklmnopqrstuvwxyz0123456789-_";
        std::string anchor;
        for (const char letter : lowerCase(heading)) {
            if (letter == ' ') anchor += '-';
            if (kKept.find(letter) != std::string_view::npos) anchor += letter;
        }
        std::string unique = anchor;
        for (int repeat = 1; !anchors.insert(unique).second; ++repeat)
            unique = anchor + '-' + std::to_string(repeat);
    }

    std::vector<std::string> links;
    std::set<std::string> anchors;
};

/// With those of its subfolders, by their paths from the top of the source tree.
std::set<std::string> filesIn(const fs::path& folder) {
    std::set<std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(sourceDir() / folder))
        if (entry.is_regular_file())
            files.insert(entry.path().lexically_relative(sourceDir()).generic_string());
    return files;
}

std::set<std::string> pagesOfTheManual() {
    std::set<std::string> pages = filesIn("docs");
    std::erase_if(pages, [](const std::string& name) { return !name.ends_with(".md"); });
    return pages;
}

TEST(Manual, LinksAndAnchorsAreReadAsMarkdownDoes) {
    const Page page("# Why `run` waits?\n[a](a.md#b), ![c](c.png) and [d](https://d)\n"
                    "```\n# no [e](e.md)\n```\n## 8×8\n## 8×8\n");
    EXPECT_THAT(page.links, ElementsAre("a.md#b", "c.png"));
    EXPECT_THAT(page.anchors, ElementsAre("88", "88-1", "why-run-waits"));
}

TEST(Manual, EveryLinkLeadsSomewhereAndEveryPictureIsShown) {
    std::set<std::string> pages = pagesOfTheManual();
    pages.insert("README.md");
    std::set<std::string> unused = filesIn("docs/pictures");
    for (const std::string& name : pages) {
        const fs::path page(name);
        const Page read(sourceText(page));
        for (const std::string& link : read.links) {
            SCOPED_TRACE(page.string() + " links to " + link);
            const std::string file = link.substr(0, link.find('#'));
            const fs::path target =
                file.empty() ? page : (page.parent_path() / file).lexically_normal();
            unused.erase(target.generic_string());
            EXPECT_TRUE(fs::exists(sourceDir() / target));
            if (file == link) continue;
            EXPECT_THAT(Page(sourceText(target)).anchors, Contains(link.substr(file.size() + 1)));
        }
    }
    EXPECT_THAT(unused, testing::IsEmpty());
}

TEST(Manual, TheIndexListsEveryPage) {
    std::set<std::string> unlisted = pagesOfTheManual();
    EXPECT_THAT(unlisted, Contains("docs/guide/first-ten-minutes.md"));
    for (const std::string& link : Page(sourceText("docs/README.md")).links)
        unlisted.erase("docs/" + link);
    EXPECT_THAT(unlisted, ElementsAre("docs/README.md"));
    EXPECT_THAT(Page(sourceText("README.md")).links, Contains("docs/README.md"));
}

} // namespace
} // namespace toroscope::test::manual
