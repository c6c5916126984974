#include "ui/panels/what_if/repeats_bar.h"

#include "core/base/input_error.h"
#include "core/policy/external/fault.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QProgressBar>

#include <utility>

namespace toroscope {
namespace {

constexpr int kMoreRepeats = 4;

FindingsPtr findingsOf(const std::vector<Effects>& effects) {
    return std::make_shared<const Findings>(
        Findings{effects, rankingOf(effects, kWorkEffect), rankingOf(effects, kWaitEffect)});
}

} // namespace

RepeatsBar::RepeatsBar(const QString& name, QWidget* parent)
    : QWidget(parent), m_background(new Background(this)),
      m_progress(described(new QProgressBar, name + " progress", "Repeats",
                           "The interval narrows as more pairs of runs are made")),
      m_halted(plainLabel(name + " halted")),
      m_stop(pushButton(name + " stop", "Stop", "Stop repeating, and keep what has been found",
                        [this] {
                            m_background->cancel();
                            halt("The repeats were stopped.");
                        })),
      m_again(
          pushButton(name + " again", "Start again", "Make all the repeats", [this] { run(); })) {
    rowLayout({{m_progress, 1}, {m_halted, 1}, m_stop, m_again},
              {.owner = this, .margins = kNoMargins});
    hide();
}

void RepeatsBar::start(Planner planner) {
    clear();
    m_planner = std::move(planner);
    m_repeats = kDefaultRepeats;
    run();
}

bool RepeatsBar::canRepeatMore() const {
    return m_findings && !m_findings->effects.front().isExact() &&
           std::ssize(m_findings->effects.front().repeats()) == m_repeats &&
           m_repeats * kMoreRepeats <= kMostRepeats;
}

void RepeatsBar::repeatMore() {
    m_repeats *= kMoreRepeats;
    run();
    emit changed();
}

void RepeatsBar::clear() {
    m_background->cancel();
    m_planner = nullptr;
    hide();
    if (std::exchange(m_findings, nullptr)) emit changed();
}

void RepeatsBar::run() {
    m_progress->setValue(0);
    m_progress->setFormat(QString("%p% of %1 repeats").arg(m_repeats));
    m_progress->show();
    m_stop->show();
    m_halted->hide();
    m_again->hide();
    show();
    const auto work = [this, planner = m_planner,
                       repeats = m_repeats](const std::stop_token& stop) {
        const auto share = [&](const std::vector<Effects>& effects) {
            if (effects.front().hasInterval())
                m_background->tell(stop, [this, found = findingsOf(effects)] { take(found); });
        };
        const auto showProgress = [&, shown = 0](double done) mutable {
            const int percent = static_cast<int>(100 * done);
            if (std::exchange(shown, percent) != percent)
                m_background->tell(stop, [this, percent] { m_progress->setValue(percent); });
        };
        try {
            const RepeatPlan plan = planner(stop);
            const std::vector<Effects> effects = runRepeats(
                plan, {.repeats = repeats, .onRepeat = share, .onProgress = showProgress}, stop);
            if (!plan.startOf) share(effects);
            return QString();
        } catch (const InputError& error) {
            return "The repeats cannot go on: " + qText(error.what());
        }
    };
    m_background->run(
        work, [this](const QString& problem) { problem.isEmpty() ? hide() : halt(problem); });
}

void RepeatsBar::take(FindingsPtr findings) {
    // A fresh start goes over the same repeats, and has nothing new to say until it passes them.
    const auto count = [](const FindingsPtr& each) { return each->effects[0].repeats().size(); };
    if (m_findings && count(findings) <= count(m_findings)) return;
    m_findings = std::move(findings);
    emit changed();
}

void RepeatsBar::halt(const QString& why) {
    m_progress->hide();
    m_stop->hide();
    m_halted->setText(why);
    m_halted->show();
    m_again->show();
}

} // namespace toroscope
