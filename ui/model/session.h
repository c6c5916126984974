#pragma once

#include "core/scenario/scenario_file.h"
#include "ui/model/programs.h"
#include "ui/model/run_model.h"

#include <map>

namespace toroscope {

/// What a command line adds to a file.
struct SessionOpening {
    std::vector<Override> overrides; ///< for the branch that is shown
    std::optional<Time> at;
    std::optional<std::string> branch;
    /// The user's yes to the file's commands. One among `overrides` is their own.
    bool allowsCommands = false;
};

/// What is open: a study, its file, and its past for undo. A change takes effect only once the
/// worker has loaded it, so one that is refused leaves everything as it was.
class Session : public QObject {
    Q_OBJECT

public:
    /// Where the clock goes once a change is loaded; by default it stays.
    struct Arrival {
        bool restart = false;
        std::optional<Time> at;
        std::optional<JobId> toStartOf;
        std::optional<bool> play;
        std::optional<std::size_t> stepsInto; ///< of the instant `at`; by default, all
    };
    /// May throw InputError.
    using Change = std::function<void(Study&)>;

    explicit Session(RunModel* run, QObject* parent = nullptr);

    const Study& study() const { return *m_document.now().study; }
    const Scenario& scenario() const { return study().scenario(); }
    /// With the moment, the camera and the selection that are on screen.
    Study studyAsShown() const;
    void setViewSource(std::function<SavedView()> source) { m_viewSource = std::move(source); }
    const QString& name() const { return m_document.name; }
    bool isModified() const { return m_document.now().id != m_document.savedId; }
    /// It comes from a copy that a crash left, and has not been saved since.
    bool isRecovered() const { return m_document.savedId == kNoRevision; }
    /// A built-in example with only its settings changed: nothing that anyone would miss.
    bool isScratch() const;
    bool isLoading() const { return !m_pending.empty(); }
    /// Empty where saving must ask for a name: a sample, a log, or a file with comments.
    const std::filesystem::path& savePath() const { return m_document.savePath; }
    const std::filesystem::path& source() const { return m_document.source; }

    using Opening = SessionOpening;

    /// A scenario or a bare log. It plays from the start, or waits at the moment that is named.
    void open(const std::filesystem::path& path, const Opening& opening = {});
    void openSample(const QString& resource, const Opening& opening = {});
    /// One that has no file of its own.
    void openStudy(Study study, const QString& name);
    /// Unsaved work, as it was known before a crash. It counts as modified.
    void openRecovered(Study study, const QString& name, const std::filesystem::path& source,
                       const std::filesystem::path& savePath);
    /// For a listener to `opened`: it joins the warnings of the load.
    void warnOfOpened(const std::string& warning) { m_openingWarnings.push_back(warning); }
    /// The defaults, as toroscope-cli runs them when it is given no file.
    void openDefaults(const Opening& opening);
    /// Reports a failure by `refused`.
    bool save(const std::filesystem::path& path);

    /// A change that can be undone, and that makes the study modified.
    void edit(const QString& what, const Change& change, const Arrival& arrival);
    void edit(const QString& what, const Change& change) { edit(what, change, {}); }
    /// A change of which branches are on screen, and nothing else.
    void view(std::size_t shown, std::optional<std::size_t> beside, const Arrival& arrival);
    void view(std::size_t shown, std::optional<std::size_t> beside) { view(shown, beside, {}); }
    /// Empty text goes back to the default.
    void setSetting(std::string_view name, const std::string& text);
    /// The same for text that the user has typed: if it is a command, that is their yes to it.
    void typeSetting(std::string_view name, const std::string& text);

    Programs& programs() { return m_programs; }
    /// Starts the external allocators afresh, and simulates their runs again.
    void rerun(const Arrival& arrival);

    /// Makes the change that was last refused, without the events that stood in its way.
    void applyRemedy();

    /// What undo or redo would take back or do again; empty if nothing.
    QString undoText() const;
    QString redoText() const;
    void undo();
    void redo();

signals:
    void changed();
    /// After `changed`, when another file or sample has taken the place of the last.
    void opened();
    void saved();
    void loadingChanged();
    void refused(const QString& message);
    /// After `refused`, if dropping that many events would let the change through.
    void remedyOffered(int events);
    void warned(const QString& message);
    /// The cause of an earlier warning has gone.
    void warningLapsed(const QString& message);

private:
    static constexpr int kNoRevision = -1;

    struct Revision {
        std::shared_ptr<const Study> study = std::make_shared<const Study>();
        QString what;
        int id = 0;
    };
    struct Document {
        std::vector<Revision> revisions{1};
        std::size_t current = 0;
        int savedId = 0;
        QString name;
        std::filesystem::path source;
        std::filesystem::path savePath;
        const Revision& now() const { return revisions[current]; }
    };
    struct Pending {
        Document document;
        bool opens = false;
    };

    /// With the changes that are still loading, so that a quick second one builds on the first.
    const Document& latest() const;
    void beginOpening(Study study, const Opening& opening, Document document);
    void propose(Pending pending, const Arrival& arrival);
    void accept(int ticket, const std::vector<std::string>& warnings);
    void reject(int ticket, const QString& message);
    void offerRemedy(Pending refused);
    void warnOfIdleEvents();
    std::vector<Override> machineChangedByHand() const;
    bool attempt(const std::function<void()>& work);

    RunModel* m_run;
    Programs m_programs;
    Document m_document;
    std::map<int, Pending> m_pending; ///< by ticket
    int m_lastNumber = 0;             ///< of tickets and revisions
    std::function<SavedView()> m_viewSource;
    std::vector<std::string> m_openingWarnings;
    std::vector<std::string> m_lastWarnings;
    std::vector<std::string> m_idleWarnings; ///< each is given once
    std::optional<Pending> m_remedy;
    RunSetupPtr m_checkedRun; ///< the last whose idle events were looked for
};

/// One of the samples that are built in.
Study sampleStudy(const QString& resource);

} // namespace toroscope
