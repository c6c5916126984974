#include "tests/support/temp_folder.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/views/look/theme.h"
#include "ui/views/scene/open_gl.h"

#include <QApplication>
#include <QSettings>
#include <gtest/gtest.h>

// NOLINTNEXTLINE(bugprone-exception-escape): with no folder for settings, no test can run
int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // CTest lists the tests where there may be no display.
    if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();

    const toroscope::test::TempFolder settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope,
                       toroscope::pathText(settings.path()));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    toroscope::prepareOpenGl();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Toroscope tests");
    toroscope::useDecimalPoints();
    toroscope::applyTheme();
    return RUN_ALL_TESTS();
}
