#include "tests/monkey/texts.h"

#include "tests/monkey/move.h"

#include <QRegularExpression>
#include <QStringList>

namespace toroscope::test {
namespace {

QString sensibleText(Random& random) {
    static const QStringList kTexts =
        QString(
            "0|1|2|3|4|7|16|50|300|0.1|0.5|0.95|1/4|4x4x4|8x1x1|2x3|3x3x3x3|1x1x1|8x8|2x2x2|xz|"
            "0-1, 1-2, 2-3|1,3|1..4|0.5..1:0.25|day 2 04:10|fit|mesh, torus|A|x=0|(0,0,0)|"
            "4x4x8|c1|c1/h3|c0/+x:1,2|ocs:x:1,2|rack01|r01n[01-04]|leaf2|racks:4x6|fat-tree:2,2")
            .split('|');
    return oneOf(kTexts, random);
}

QString nonsenseText(Random& random) {
    static const QStringList kTexts =
        QString("| |-1|-0|nan|inf|1e308|1e-320|99999999999999999999|0x0x0|9x|,,,|1..|4..1|0-0|"
                "<b>&amp;<img src=x>|%1 %n {} {0|\"'\\|[*]|&&a&|é字😀|\u05D0\u05D1 1|..")
            .split('|')
        << QString(300, 'W');
    return oneOf(kTexts, random);
}

QString withOtherNumbers(const QString& example, Random& random) {
    static const QRegularExpression kDigits("[0-9]+");
    QString text;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& number : kDigits.globalMatch(example)) {
        text += example.mid(copied, number.capturedStart() - copied);
        text += random.chance(0.4) ? number.captured() : QString::number(random.between(0, 8));
        copied = number.capturedEnd();
    }
    return text + example.mid(copied);
}

} // namespace

QString textToType(const QString& example, Random& random) {
    if (random.chance(0.25)) return nonsenseText(random);
    const QString varied = withOtherNumbers(example, random);
    return varied != example && !varied.startsWith('/') && random.chance(0.7)
               ? varied
               : sensibleText(random);
}

} // namespace toroscope::test
