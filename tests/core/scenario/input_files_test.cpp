#include "core/base/files.h"
#include "core/scenario/program_files.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

#include <ostream>
#include <stdexcept>

namespace toroscope::input_files_test {

using testing::ElementsAre;

class FilesOfACommand : public testing::Test {
protected:
    std::vector<std::string> of(std::string_view command) const {
        std::vector<std::string> names;
        for (const ProgramFile& file : programFiles(command, folder.path()))
            names.push_back(relativePath(file.path, folder.path()).string());
        return names;
    }

    test::TempFolder folder;
};

TEST_F(FilesOfACommand, AreThoseThatItNamesAndDoesNotWrite) {
    for (const char* name : {"my own.py", "weights.json", "log.txt", "sub/b.py"})
        folder.write(name, "");
    EXPECT_THAT(of("python3 'my own.py' --weights=weights.json absent 2> log.txt"),
                ElementsAre("my own.py", "weights.json"));
    EXPECT_THAT(of(R"(python3 my\ own.py 2>&1 | tee log.txt)"), ElementsAre("my own.py"));
    EXPECT_THAT(of(R"(sh -c "cd sub && python3 -m b")"), ElementsAre("sub/b.py"));
}

TEST_F(FilesOfACommand, IncludeWhatItsScriptsRunAndImport) {
    folder.write("bin/run.sh", "# once old.py\nexec python3 \"$(dirname \"$0\")/mine.py\"\n");
    folder.write("bin/mine.py", "import json, score as old\nfrom fit import best\n");
    folder.write("bin/score.py", "import mine\n");
    folder.write("bin/fit/best.py", "from . import boxes\n");
    for (const char* name : {"bin/fit/boxes.py", "bin/old.py", "old.py"})
        folder.write(name, "");
    EXPECT_THAT(of("sh bin/run.sh"), ElementsAre("bin/run.sh", "bin/mine.py", "bin/score.py",
                                                 "bin/fit/best.py", "bin/fit/boxes.py"));
}

TEST_F(FilesOfACommand, AreTheInstalledProgramIfItNamesNoCode) {
    const auto files = programFiles("LANG=C cat -u", folder.path());
    ASSERT_EQ(files.size(), 1U);
    EXPECT_EQ(files[0].path.filename(), "cat");
}

TEST(WritingAFile, AWriterThatGivesUpLeavesTheOldFileAndNothingElse) {
    const test::TempFolder folder;
    const auto path = folder.write("a.csv", "old");
    const auto giveUp = [&](std::ostream& stream) {
        stream << std::string(1 << 20, 'x') << std::flush;
        EXPECT_EQ(folder.read("a.csv"), "old");
        throw std::runtime_error("no more");
    };
    EXPECT_THROW(writeAtomically(path, giveUp), std::runtime_error);
    EXPECT_EQ(folder.read("a.csv"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(WritingAFile, ALinkToAFileThatIsYetToBeMadeStaysALink) {
    const test::TempFolder folder;
    create_symlink(std::filesystem::path("new.csv"), folder / "link");
    writeAtomically(folder / "link", "rows");
    EXPECT_TRUE(is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("new.csv"), "rows");
}

} // namespace toroscope::input_files_test
