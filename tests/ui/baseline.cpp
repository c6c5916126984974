#include "tests/ui/baseline.h"

#include "tests/support/paths.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/views/picture/magnification.h"

#include <QCoreApplication>
#include <QDir>
#include <QImage>

#include <algorithm>
#include <bit>
#include <map>

namespace toroscope::test {
namespace {

// Means over small patches forgive a glyph or an edge that moved, but not a wrong unit or link.
constexpr int kPatchSide = 6;
constexpr int kPatchTolerance = 40;

/// A pixel for each patch: black where they differ.
QImage differingPatches(const QImage& first, const QImage& second) {
    const auto patches = [size = first.size() / kPatchSide](const QImage& image) {
        return image.convertToFormat(QImage::Format_RGB32)
            .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    QImage result = patches(first);
    const QImage other = patches(second);
    for (int y = 0; y < result.height(); ++y) {
        for (int x = 0; x < result.width(); ++x) {
            const QRgb a = result.pixel(x, y);
            const QRgb b = other.pixel(x, y);
            const int gap = std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                                      std::abs(qBlue(a) - qBlue(b))});
            result.setPixelColor(x, y, gap > kPatchTolerance ? Qt::black : Qt::white);
        }
    }
    return result;
}

/// With a palette of its commonest colours, a PNG is a third of the size.
QImage withPalette(const QImage& image) {
    std::map<QRgb, std::pair<int, QRgb>> buckets;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb colour = image.pixel(x, y);
            auto& [count, example] = buckets[colour & 0xF8F8F8];
            if (std::has_single_bit(static_cast<unsigned>(++count))) example = colour;
        }
    }
    std::vector<std::pair<int, QRgb>> ranked;
    ranked.reserve(buckets.size());
    for (const auto& bucket : buckets)
        ranked.push_back(bucket.second);
    std::ranges::sort(ranked, std::greater());
    QList<QRgb> palette;
    for (std::size_t rank = 0; rank < std::min<std::size_t>(ranked.size(), 256); ++rank)
        palette << ranked[rank].second;
    return image.convertToFormat(QImage::Format_Indexed8, palette);
}

} // namespace

double differingShare(const QImage& first, const QImage& second) {
    const QImage patches = differingPatches(first, second);
    int count = 0;
    for (int y = 0; y < patches.height(); ++y)
        for (int x = 0; x < patches.width(); ++x)
            count += qRed(patches.pixel(x, y)) == 0 ? 1 : 0;
    return static_cast<double>(count) / (patches.width() * patches.height());
}

testing::AssertionResult matchesBaseline(const QImage& image, const std::string& name) {
    const QString path =
        QString::fromStdString((sourceDir() / "tests/ui/baselines" / (name + ".png")).string());
    if (qEnvironmentVariableIntValue("TOROSCOPE_ACCEPT_IMAGES") != 0)
        return testing::AssertionResult(withPalette(image).save(path, "PNG", 0)) << "cannot save";

    const QImage baseline(path);
    const bool comparable = baseline.size() == image.size();
    const double share = comparable ? differingShare(image, baseline) : 1;
    if (share <= kToleratedShare) return testing::AssertionSuccess();

    const QDir failures(QCoreApplication::applicationDirPath() + "/image-failures");
    failures.mkpath(".");
    const QString stem = failures.filePath(QString::fromStdString(name));
    image.save(stem + ".png");
    auto failure = testing::AssertionFailure() << stem.toStdString() << ".png ";
    if (!comparable) return failure << "has no baseline of its size at " << path.toStdString();
    differingPatches(image, baseline).scaled(image.size()).save(stem + ".diff.png");
    return failure << "differs from its baseline in " << share * 100 << "% of the picture";
}

testing::AssertionResult matchesBaselineInEveryLook(const std::function<QImage()>& draw,
                                                    const std::string& name) {
    std::string failures;
    for (const auto& [look, suffix] :
         {std::pair(Look::Dark, "_dark"), {Look::Projector, "_projector"}, {Look::Light, ""}}) {
        useColoursOf(look);
        setLetteringScale(look == Look::Projector ? 1.15 : 1);
        announceLookChange();
        if (const auto result = matchesBaseline(draw(), name + suffix); !result)
            failures += std::string(result.message()) + '\n';
    }
    return testing::AssertionResult(failures.empty()) << failures;
}

} // namespace toroscope::test
