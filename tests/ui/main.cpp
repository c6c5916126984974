#include "ui/views/scene/open_gl.h"

#include <QApplication>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // CTest lists the tests where there may be no display.
    if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();

    toroscope::prepareOpenGl();
    const QApplication application(argc, argv);
    QApplication::setStyle("Fusion");
    return RUN_ALL_TESTS();
}
