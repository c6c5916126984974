#include "tests/window/window_test.h"
#include "ui/panels/submit_dialog.h"
#include "ui/shell/window/hand_placer.h"

#include <QAction>
#include <QCheckBox>

namespace toroscope::test {
namespace {

/// The worker's answer comes while the user is in the middle of something else.
using OvertakenTest = WindowTest;

TEST_F(OvertakenTest, AJobIsPlacedByHandOnTheGridThatLoadedMeanwhile) {
    openExample("03", 0);
    workspace().session.openSample(":/samples/11-buddy-blocks.toml");
    find<QAction>("submit").trigger();
    settle();
    find<QCheckBox>("by hand").setChecked(true);
    static_cast<QDialog&>(find<SubmitDialog>()).accept();
    EXPECT_TRUE(find<HandPlacer>().isActive());
    EXPECT_THAT(words("hand text"), HasSubstr("click its nodes"));
}

} // namespace
} // namespace toroscope::test
