#include "tests/window/window_test.h"

#include "ui/model/qt_text.h"
#include "ui/panels/job_table.h"
#include "ui/views/line/line_view.h"
#include "ui/views/pane/run_pane.h"
#include "ui/views/scene/stage_view.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QTextBrowser>

namespace toroscope::test {

namespace {

/// Opens the form of all settings for as long as one of its controls is being used.
class SettingsVisit {
public:
    SettingsVisit(QAction& form, const QString& control)
        : m_form(form), m_opens(control.startsWith("setting ") && !form.isChecked()) {
        if (m_opens) m_form.trigger();
        QApplication::processEvents();
    }
    ~SettingsVisit() {
        if (m_opens) m_form.setChecked(false);
        QApplication::processEvents();
    }
    SettingsVisit(const SettingsVisit&) = delete;
    SettingsVisit& operator=(const SettingsVisit&) = delete;

private:
    QAction& m_form;
    bool m_opens;
};

} // namespace

void WindowTest::SetUp() {
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
}

void WindowTest::waitFor(const std::function<bool()>& done) {
    constexpr int kPatienceMs = 120'000;
    if (!QTest::qWaitFor(done, kPatienceMs)) throw std::runtime_error("the window never got there");
}

void WindowTest::settle() {
    // Twice, since an answer may set a queued question going.
    for (int round = 0; round < 2; ++round) {
        QApplication::processEvents();
        waitFor([this] { return window.isSettled(); });
    }
}

void WindowTest::dropAll(const std::vector<std::filesystem::path>& paths) {
    QMimeData data;
    QList<QUrl> urls;
    for (const auto& path : paths)
        urls << QUrl::fromLocalFile(pathText(path));
    data.setUrls(urls);
    const QPoint middle = window.rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    ASSERT_TRUE(enter.isAccepted());
    QDropEvent dropped(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &dropped);
    settle();
}

void WindowTest::open(const std::string& toml, double seconds) {
    drop(folder.write("test.toml", toml + "\n[view]\nat = " + std::to_string(seconds) + "\n"));
    ASSERT_EQ(words("message"), "");
}

void WindowTest::openExample(const QString& number, double seconds) {
    for (QAction* action : find<QMenu>("examples").actions())
        if (action->objectName().startsWith(number)) action->trigger();
    settle();
    goTo(seconds);
}

void WindowTest::goTo(double seconds) {
    workspace().run.send(command::SeekTime{fromSeconds(seconds)});
    settle();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window.activateWindow();
    waitFor([this] { return window.isActiveWindow(); });
    scene().setFocus();
    QTest::keyClick(window.windowHandle(), key, modifiers);
    settle();
}

void WindowTest::clickAt(QWidget& widget, QPoint point, Qt::MouseButton button,
                         Qt::KeyboardModifiers modifiers) {
    ASSERT_TRUE(widget.isVisible() && widget.isEnabled()) << widget.objectName().toStdString();
    ASSERT_TRUE(widget.rect().contains(point));
    QTest::mouseClick(&widget, button, modifiers, point);
    settle();
}

void WindowTest::click(const QString& button) {
    auto& found = find<QAbstractButton>(button);
    clickAt(found, {8, found.height() / 2});
}

void WindowTest::clickPart(PartView& view, const std::string& name, Qt::MouseButton button,
                           Qt::KeyboardModifiers modifiers) {
    window.picture();
    clickAt(view, view.screenPositionOf(part(name)), button, modifiers);
}

std::string WindowTest::hoverPart(PartView& view, const std::string& name) {
    window.picture();
    const QPointF point = view.screenPositionOf(part(name));
    QMouseEvent move(QEvent::MouseMove, point, view.mapToGlobal(point), {}, {}, {});
    QApplication::sendEvent(&view, &move);
    return view.hoverText().simplified().toStdString();
}

void WindowTest::clickCell(QAbstractItemView& view, const QModelIndex& index, bool twice) {
    ASSERT_TRUE(index.isValid());
    view.scrollTo(index);
    const QPoint point = view.visualRect(index).center();
    clickAt(*view.viewport(), point);
    if (twice) QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, point);
    settle();
}

void WindowTest::clickItem(QMenu& menu, const QString& text) {
    for (QAction* action : menu.actions()) {
        // A menu that keys opened has mnemonics.
        if (action->text() != text && action->text().remove('&') != text) continue;
        if (!menu.isVisible()) menu.popup(window.geometry().center());
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
        settle();
        return;
    }
    FAIL() << "no item " << text.toStdString();
}

void WindowTest::choose(const QString& comboBox, const QString& text) {
    const SettingsVisit visit(find<QAction>("all settings"), comboBox);
    auto& box = find<QComboBox>(comboBox);
    const int row = box.findText(text);
    ASSERT_GE(row, 0) << text.toStdString();
    ASSERT_TRUE(box.isVisible());
    QTest::keyClick(&box, Qt::Key_F4);
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int down = 0; down < row; ++down)
        QTest::keyClick(box.view(), Qt::Key_Down);
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

void WindowTest::type(const QString& entry, const QString& text) {
    const SettingsVisit visit(find<QAction>("all settings"), entry);
    auto& edit = find<QLineEdit>(entry);
    ASSERT_TRUE(edit.isVisible());
    edit.selectAll();
    QTest::keyClick(&edit, Qt::Key_Delete);
    QTest::keyClicks(&edit, text);
    QTest::keyClick(&edit, Qt::Key_Return);
    settle();
}

void WindowTest::showTab(const QString& tabs, const QString& title) {
    QTabBar& bar = *find<QTabWidget>(tabs).tabBar();
    for (int tab = 0; tab < bar.count(); ++tab)
        if (bar.tabText(tab) == title) clickAt(bar, bar.tabRect(tab).center());
    ASSERT_EQ(bar.tabText(bar.currentIndex()), title);
}

void WindowTest::selectJob(const QString& id) {
    auto& table = find<JobTable>();
    auto& entry = *table.findChild<QLineEdit*>();
    QTest::keyClicks(&entry, id);
    table.makeCurrent();
    QTest::keyClick(&entry, Qt::Key_Return);
    entry.clear();
    settle();
    ASSERT_EQ(selectedJob(), id.toStdString());
}

void WindowTest::nameFile(const std::filesystem::path& path) {
    auto& dialog = find<QFileDialog>();
    auto& entry = *dialog.findChild<QLineEdit*>("fileNameEdit");
    // A selected file wins over the name, and Qt drops it only if the entry has the focus already.
    for (QAbstractItemView* files : dialog.findChildren<QAbstractItemView*>())
        if (files->objectName() == "listView") files->clearSelection();
    entry.setText(pathText(path));
    QTest::keyClick(&entry, Qt::Key_Return);
    settle();
}

void WindowTest::answer(const QString& button) {
    for (QAbstractButton* each : find<QMessageBox>().buttons()) {
        if (!each->text().remove('&').startsWith(button)) continue;
        clickAt(*each, each->rect().center());
        return;
    }
    FAIL() << "no button " << button.toStdString();
}

void WindowTest::photograph(const QString& name) {
    const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES");
    if (!pictures.isEmpty()) window.picture().save(pictures + '/' + name + ".png");
}

PartView& WindowTest::scene() {
    return find<RunPane>("pane").view();
}

PartView& WindowTest::lineView() {
    return find<LineView>();
}

std::string WindowTest::words(const QString& name) {
    auto& widget = find<QWidget>(name);
    if (!widget.isVisible()) return {};
    const auto* label = qobject_cast<QLabel*>(&widget);
    const QString text =
        label != nullptr ? label->text() : qobject_cast<QTextBrowser*>(&widget)->toPlainText();
    return text.simplified().toStdString();
}

std::vector<std::string> WindowTest::rows(const QAbstractItemView& view) {
    const QAbstractItemModel& model = *view.model();
    std::vector<std::string> all;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << model.index(row, column).data().toString();
        all.push_back(cells.join('|').toStdString());
    }
    return all;
}

PartId WindowTest::part(const std::string& name) {
    const bool isLink = name.find('-') != std::string::npos;
    const Machine& machine = shown().machine();
    return (isLink ? machine.linksNamed(name) : machine.unitsNamed(name)).ids().front();
}

const Placement* WindowTest::placementOf(const std::string& job) {
    const auto id = shown().workload().find(job);
    const RunningJob* running = id ? shown().find(*id) : nullptr;
    return running != nullptr ? running->placement.get() : nullptr;
}

std::string WindowTest::selectedJob() {
    const auto job = workspace().selection.job();
    return job ? shown().workload()[*job].name : "";
}

std::vector<std::string> WindowTest::ghostLabels() {
    std::vector<std::string> labels;
    for (const Ghost& ghost : workspace().overlay.marks().ghosts)
        labels.push_back(ghost.label);
    return labels;
}

} // namespace toroscope::test
