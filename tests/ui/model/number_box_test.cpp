#include "ui/model/number_box.h"

#include <QLineEdit>
#include <QTest>
#include <QToolTip>
#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

/// What the box shows once the keys and Enter have been pressed.
std::string afterTyping(QAbstractSpinBox& box, const QString& keys) {
    box.selectAll();
    QTest::keyClicks(&box, keys);
    QTest::keyClick(&box, Qt::Key_Return);
    return box.text().toStdString();
}

bool tipComes(const QString& text) {
    constexpr int kPatienceMs = 60'000;
    return QTest::qWaitFor([&] { return QToolTip::text() == text; }, kPatienceMs);
}

TEST(NumberBox, ADecimalCommaIsReadAndShownAsAPoint) {
    for (const double most : {99.0, 1e7}) {
        DecimalBox box;
        box.setDecimals(3);
        box.setMaximum(most);
        box.setPrefix("± ");
        box.setSuffix(" min");
        EXPECT_EQ(afterTyping(box, "0,9"), "± 0.900 min");
        EXPECT_EQ(box.value(), 0.9);
        EXPECT_EQ(afterTyping(box, ",125"), "± 0.125 min");
        EXPECT_EQ(afterTyping(box, "12.5"), "± 12.500 min");
        box.findChild<QLineEdit*>()->setText("2,5");
        EXPECT_EQ(box.value(), 2.5) << "pasted, with no Enter";
    }
}

TEST(NumberBox, CommasMayGroupThousands) {
    WholeBox box;
    box.setMaximum(9'000'000);
    EXPECT_EQ(afterTyping(box, "1,250,000"), "1250000");
}

TEST(NumberBox, ItSaysSoWhenItTakesAnotherNumber) {
    WholeBox box;
    box.setRange(1, 5000);
    box.setKeyboardTracking(false);
    box.show();
    EXPECT_EQ(afterTyping(box, "1,9"), "2");
    EXPECT_TRUE(tipComes("Rounded to 2"));
    EXPECT_EQ(afterTyping(box, "64000"), "5000");
    EXPECT_TRUE(tipComes("The most is 5000"));
    EXPECT_EQ(afterTyping(box, "1,2,3"), "5000");
    EXPECT_TRUE(tipComes("That is not a number, so it stays 5000"));
}

} // namespace
} // namespace toroscope::test
