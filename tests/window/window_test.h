#pragma once

#include "tests/support/temp_folder.h"
#include "ui/shell/window/main_window.h"

#include <gmock/gmock.h>

#include <stdexcept>

class QAbstractItemView;
class QMenu;

namespace toroscope {
class PartView;
}

namespace toroscope::test {

using testing::HasSubstr;
using testing::Not;

/// The real window, driven as a user would: by mouse, keys and dropped files. Each step returns
/// once the window has caught up.
class WindowTest : public testing::Test {
protected:
    void SetUp() override;

    /// Drops a file of that text on the window, and pauses at `seconds`.
    void open(const std::string& toml, double seconds);
    /// `number` is how its file name begins, such as "04".
    void openExample(const QString& number, double seconds);
    void drop(const std::filesystem::path& path) { dropAll({path}); }
    void dropAll(const std::vector<std::filesystem::path>& paths);
    void goTo(double seconds);
    void settle();
    void waitFor(const std::function<bool()>& done);

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& button);
    void clickAt(QWidget& widget, QPoint point, Qt::MouseButton button = Qt::LeftButton,
                 Qt::KeyboardModifiers modifiers = {});
    /// `name` is a unit's or a link's.
    void clickPart(PartView& view, const std::string& name, Qt::MouseButton button = Qt::LeftButton,
                   Qt::KeyboardModifiers modifiers = {});
    std::string hoverPart(PartView& view, const std::string& name);
    void clickCell(QAbstractItemView& view, const QModelIndex& index, bool twice = false);
    void clickItem(QMenu& menu, const QString& text);
    /// This and `type` open the form of all settings for a control in it, and close it again.
    void choose(const QString& comboBox, const QString& text);
    /// Replaces the text, and presses Enter.
    void type(const QString& entry, const QString& text);
    void showTab(const QString& tabs, const QString& title);
    void selectJob(const QString& id);
    /// Answers the file dialog that is open.
    void nameFile(const std::filesystem::path& path);
    void answer(const QString& button);
    /// Saves a picture when $TOROSCOPE_PICTURES names a folder.
    void photograph(const QString& name);

    template <typename Widget>
    Widget& find(const QString& name = {}) {
        const auto all = window.findChildren<Widget*>(name);
        if (all.empty()) throw std::runtime_error("no widget " + name.toStdString());
        return *all.back();
    }
    /// Whichever view draws the shown run's machine.
    PartView& scene();
    PartView& lineView();
    /// What a label or a text panel says, with single spaces; empty if it is hidden.
    std::string words(const QString& name);
    /// The rows of a table or a tree, each as its cells joined by "|".
    static std::vector<std::string> rows(const QAbstractItemView& view);

    Workspace& workspace() { return window.workspace(); }
    const Snapshot& shown() { return *workspace().run.shown(); }
    const Study& study() { return workspace().session.study(); }
    double seconds() { return toSeconds(workspace().run.frame().clock); }
    PartId part(const std::string& name);
    /// Null unless it is running.
    const Placement* placementOf(const std::string& job);
    std::string selectedJob();
    std::vector<std::string> ghostLabels();

    TempFolder folder;
    MainWindow window;
};

} // namespace toroscope::test
