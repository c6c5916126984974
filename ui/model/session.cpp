#include "ui/model/session.h"

#include "core/engine/batch.h"
#include "core/scenario/prepare.h"
#include "core/scenario/prepare_program.h"
#include "core/scenario/prepare_replay.h"
#include "ui/model/choices.h"
#include "ui/model/qt_text.h"
#include "ui/model/sample_files.h"

#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <tuple>

namespace toroscope {

namespace {

Study sampleStudyIn(const std::filesystem::path& folder, const QString& resource) {
    QFile file(resource);
    std::ignore = file.open(QIODevice::ReadOnly); // it is built in
    return parseScenario(file.readAll().toStdString(), QFileInfo(resource).fileName().toStdString(),
                         folder)
        .study;
}

} // namespace

Study sampleStudy(const QString& resource) {
    return sampleStudyIn({}, resource);
}

Session::Session(RunModel* run, QObject* parent) : QObject(parent), m_run(run) {
    connect(run, &RunModel::loaded, this, &Session::accept);
    connect(run, &RunModel::loadFailed, this, &Session::reject);
    connect(run, &RunModel::frameChanged, this, &Session::warnOfIdleEvents);
}

const Session::Document& Session::latest() const {
    return m_pending.empty() ? m_document : m_pending.rbegin()->second.document;
}

bool Session::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        emit refused(qText(error.what()));
        return false;
    }
}

void Session::open(const std::filesystem::path& path, const Opening& opening) {
    attempt([&] {
        OpenedScenario opened = openScenario(path);
        Document document{.name = pathText(path.filename()), .source = path};
        if (!opened.isBareLog && !opened.hasComments) document.savePath = path;
        if (opened.isBareLog) {
            // Whoever has just chosen a network expects the log to run on it.
            if (std::ranges::count(opening.overrides, "topology-file", &Override::name) == 0)
                opened.study.scenario().apply(machineChangedByHand());
            Scenario flagged = opened.study.scenario();
            flagged.apply(opening.overrides);
            // At their own sizes, most logs would leave the machine nearly empty, or not fit it.
            if (!isReplay(flagged)) opened.study.scenario().settings.set("scale", "fit");
        }
        beginOpening(std::move(opened.study), opening, std::move(document));
    });
}

void Session::openSample(const QString& resource, const Opening& opening) {
    attempt([&] {
        Study study = sampleStudy(resource);
        if (study.scenario().logPath()) study = sampleStudyIn(unpackSampleFiles(), resource);
        beginOpening(std::move(study), opening, {.name = QFileInfo(resource).fileName()});
    });
}

void Session::openStudy(Study study, const QString& name) {
    attempt([&] { beginOpening(std::move(study), {}, {.name = name}); });
}

void Session::openRecovered(Study study, const QString& name, const std::filesystem::path& source,
                            const std::filesystem::path& savePath) {
    beginOpening(std::move(study), {},
                 {.savedId = kNoRevision, .name = name, .source = source, .savePath = savePath});
}

void Session::openDefaults(const Opening& opening) {
    attempt([&] { beginOpening({}, opening, {.name = "untitled"}); });
}

void Session::beginOpening(Study study, const Opening& opening, Document document) {
    if (opening.branch) {
        const auto named = blaming({"--branch"}, [&] { return study.indexNamed(*opening.branch); });
        if (study.beside == named) study.beside = study.shown;
        study.shown = named;
    }
    study.scenario().apply(opening.overrides);
    m_programs.restart();
    allowGivenCommand(*m_programs.host(), opening.overrides);
    for (const Branch& branch : study.branches)
        for (const ProgramCommand& command : commandsOf(branch.scenario))
            if (opening.allowsCommands) m_programs.host()->allow(command);
    const auto at = opening.at ? opening.at : study.at;
    const auto stepsInto = opening.at ? std::nullopt : study.view.step;
    document.revisions = {{std::make_shared<const Study>(std::move(study))}};
    propose({std::move(document), true},
            {.restart = true, .at = at, .play = !at, .stepsInto = stepsInto});
}

Study Session::studyAsShown() const {
    Study shown = study();
    if (!m_run->shown()) return shown;
    const Time clock = m_run->frame().clock;
    shown.at = clock;
    shown.view = m_viewSource ? m_viewSource() : SavedView();
    const StepLog& steps = m_run->shown()->history.steps();
    const std::size_t taken = m_run->shown()->step;
    if (taken < steps.size() && steps[taken].time == clock) {
        std::size_t first = taken;
        while (first > 0 && steps[first - 1].time == clock)
            --first;
        shown.view.step = taken - first;
    }
    return shown;
}

bool Session::save(const std::filesystem::path& path) {
    if (!attempt([&] { saveStudy(studyAsShown(), path); })) return false;
    const auto noteSaved = [&](Document& document) {
        document.savedId = m_document.now().id;
        document.source = document.savePath = path;
        document.name = pathText(path.filename());
    };
    noteSaved(m_document);
    for (auto& [ticket, pending] : m_pending)
        if (!pending.opens) noteSaved(pending.document);
    emit changed();
    emit saved();
    return true;
}

void Session::edit(const QString& what, const Change& change, const Arrival& arrival) {
    Document document = latest();
    Study study = *document.now().study;
    if (!attempt([&] { change(study); })) return;
    document.revisions.resize(++document.current);
    document.revisions.push_back(
        {std::make_shared<const Study>(std::move(study)), what, ++m_lastNumber});
    propose({std::move(document)}, arrival);
}

void Session::view(std::size_t shown, std::optional<std::size_t> beside, const Arrival& arrival) {
    Document document = latest();
    Study study = *document.now().study;
    if (std::max(shown, beside.value_or(0)) >= study.branches.size()) return;
    study.shown = shown;
    study.beside = beside == shown ? std::nullopt : beside;
    document.revisions[document.current].study = std::make_shared<const Study>(std::move(study));
    propose({std::move(document)}, arrival);
}

void Session::setSetting(std::string_view name, const std::string& text) {
    const auto change = [&](Study& study) { chooseSetting(study.scenario(), name, text); };
    edit("change of " + qText(name), change, {.restart = name == "workload"});
}

void Session::typeSetting(std::string_view name, const std::string& text) {
    ProgramHost& host = *m_programs.host();
    edit("change of " + qText(name), [&](Study& study) {
        const Scenario old = study.scenario();
        chooseSetting(study.scenario(), name, text);
        for (const ProgramSettings& program : kProgramSettings) {
            const auto before = commandOf(old, program);
            // To type a folder is no yes to a command that came from a file.
            const bool agrees = name == program.command ||
                                (name == program.folder && before && host.allows(*before));
            if (const auto after = commandOf(study.scenario(), program); after && agrees)
                host.allow(*after);
        }
    });
}

void Session::rerun(const Arrival& arrival) {
    m_programs.restart();
    propose({latest()}, arrival);
}

QString Session::undoText() const {
    return m_document.now().what;
}

QString Session::redoText() const {
    const std::size_t next = m_document.current + 1;
    return next < m_document.revisions.size() ? m_document.revisions[next].what : QString();
}

void Session::undo() {
    Document document = latest();
    if (document.current == 0) return;
    --document.current;
    propose({std::move(document)}, {});
}

void Session::redo() {
    Document document = latest();
    if (++document.current < document.revisions.size()) propose({std::move(document)}, {});
}

void Session::propose(Pending pending, const Arrival& arrival) {
    const Study& study = *pending.document.now().study;
    command::Load load{++m_lastNumber, study.scenario()};
    if (study.beside) load.other = study.branches[*study.beside].scenario;
    load.shown.programs = m_programs.host();
    if (load.other) load.other->programs = m_programs.host();
    // The user need not wait for a program that has hung, once they have turned to another.
    if (commandsOf(load.shown) != commandsOf(scenario()))
        m_programs.host()->abandonQuestions(std::chrono::milliseconds(500));
    load.from = arrival.restart ? command::Load::From::Start : command::Load::From::SameTime;
    load.at = arrival.at;
    load.toStartOf = arrival.toStartOf;
    load.play = arrival.play;
    load.stepsInto = arrival.stepsInto;
    // This load may overtake an open, and must then finish its work.
    pending.opens |=
        std::ranges::any_of(m_pending, [](const auto& each) { return each.second.opens; });
    m_pending.emplace(load.ticket, std::move(pending));
    m_run->send(std::move(load));
    emit loadingChanged();
}

void Session::accept(int ticket, const std::vector<std::string>& warnings) {
    Pending pending = std::move(m_pending.extract(ticket).mapped());
    m_document = std::move(pending.document);
    m_remedy.reset();
    if (pending.opens) m_idleWarnings.clear();
    emit loadingChanged();
    emit changed();
    if (pending.opens) emit opened();
    QStringList fresh;
    for (const std::string& warning : warnings)
        if (pending.opens || std::ranges::count(m_lastWarnings, warning) == 0)
            fresh << qText(warning);
    for (const std::string& warning : std::exchange(m_openingWarnings, {}))
        fresh << qText(warning);
    for (const std::string& warning : std::exchange(m_lastWarnings, warnings))
        if (std::ranges::count(warnings, warning) == 0) emit warningLapsed(qText(warning));
    if (!fresh.empty()) emit warned(fresh.join('\n'));
}

void Session::reject(int ticket, const QString& message) {
    Pending pending = std::move(m_pending.extract(ticket).mapped());
    emit loadingChanged();
    if (message.isEmpty()) return; // it was cancelled
    emit refused(message);
    if (!pending.opens) offerRemedy(std::move(pending));
}

void Session::offerRemedy(Pending refused) {
    Revision& revision = refused.document.revisions[refused.document.current];
    Study study = *revision.study;
    try {
        // If the change itself adds an event, it is that one which is at fault.
        if (revision.id == m_document.now().id ||
            study.scenario().events.size() > scenario().events.size())
            return;
        const std::size_t dropped = dropEventsOffTheMachine(study.scenario());
        if (dropped == 0) return;
        revision.study = std::make_shared<const Study>(std::move(study));
        m_remedy = std::move(refused);
        emit remedyOffered(static_cast<int>(dropped));
    } catch (const InputError&) {
        return; // the machine itself was refused
    }
}

void Session::applyRemedy() {
    if (m_remedy) propose(*std::exchange(m_remedy, std::nullopt), {});
}

void Session::warnOfIdleEvents() {
    const History& history = m_run->shown()->history;
    if (!history.complete() || std::exchange(m_checkedRun, history.setup()) == history.setup())
        return;
    const auto warnings = idleEventWarnings(*history.setup(), history.steps());
    for (const std::string& warning : m_idleWarnings)
        if (std::ranges::count(warnings, warning) == 0) emit warningLapsed(qText(warning));
    QStringList lines;
    for (const std::string& warning : warnings)
        if (std::ranges::count(m_idleWarnings, warning) == 0)
            lines << qText(m_idleWarnings.emplace_back(warning));
    if (!lines.empty()) emit warned(lines.join('\n'));
}

bool Session::isScratch() const {
    const Study& first = *m_document.revisions.front().study;
    const auto eventCount = [](const Branch& branch) { return branch.scenario.events.size(); };
    return source().empty() && !isRecovered() &&
           std::ranges::equal(first.branches, study().branches, {}, eventCount, eventCount) &&
           !scenario().settings.isSet("line-links");
}

std::vector<Override> Session::machineChangedByHand() const {
    const Scenario& first = m_document.revisions.front().study->scenario();
    std::vector<Override> changed;
    bool byHand = false;
    for (const Setting& setting : settingTable()) {
        if (setting.group != "Machine" && setting.group != "Policy") continue;
        const auto given = scenario().settings.given(setting.name);
        byHand |= given != first.settings.given(setting.name);
        if (given) changed.push_back({std::string(setting.name), std::string(*given)});
    }
    return byHand ? changed : std::vector<Override>();
}

} // namespace toroscope
