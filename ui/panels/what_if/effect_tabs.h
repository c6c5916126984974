#pragma once

#include "core/analysis/whatif/effects.h"
#include "ui/widgets/qt_classes.h"

#include <QTabWidget>

namespace toroscope {

class PlotView;
class RepeatsBar;

/// The effect of one change, in words and over time, and the repeats behind it. Its owner may add
/// tabs.
class EffectTabs : public QTabWidget {
    Q_OBJECT

public:
    /// `name` begins the names of its controls.
    EffectTabs(const QString& name, RepeatsBar* bar, QWidget* parent = nullptr);

    struct Content {
        QString words;                    ///< as markup
        const Effects* effects = nullptr; ///< null until there is an interval
        RunSetupPtr setup;                ///< for its clock
        bool repeatsOpen = true;
    };
    void present(const Content& content);
    void showEffect() { setCurrentWidget(m_effectPage); }

signals:
    void repeatChosen(const toroscope::Effects::Repeat& repeat);

private:
    RepeatsBar* m_bar;
    QLabel* m_words;
    PlotView* m_chart;
    QWidget* m_effectPage;
    QTextBrowser* m_list;
    std::vector<Effects::Repeat> m_repeats;
};

/// The first sentence of `text` in bold, and the rest plain.
QString withBoldLead(std::string_view text);

/// Offers the whole run, and some spans.
QComboBox* horizonChooser(const QString& name);
std::optional<Time> horizonOf(const QComboBox& chooser);
/// Adds it if it is not on offer.
void chooseHorizon(QComboBox& chooser, std::optional<Time> horizon);

} // namespace toroscope
