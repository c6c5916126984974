#pragma once

#include <QSplitter>

#include <functional>

namespace toroscope {

/// A splitter that shares its room out by a rule, until the user moves a divider.
class SharingSplitter : public QSplitter {
    Q_OBJECT

public:
    /// The size of each part, hidden or not. Those on show are scaled to fill the room.
    using Rule = std::function<QList<int>(int room)>;

    SharingSplitter(const QString& name, Qt::Orientation orientation, const QList<QWidget*>& parts,
                    Rule rule);

    /// Asks the rule again.
    void share();
    /// The user's sizes; empty while the rule holds.
    const QList<int>& chosenSizes() const { return m_isStaged ? m_chosenBefore : m_chosen; }
    void setChosenSizes(const QList<int>& sizes);
    /// A lesson or a presentation starts from the rule, and its changes end with it.
    void setStaged(bool staged);

protected:
    bool event(QEvent* event) override;

private:
    int room() const;
    void keepChoice();

    Rule m_rule;
    QList<int> m_chosen;
    QList<int> m_chosenBefore; ///< while staged
    bool m_isStaged = false;
};

} // namespace toroscope
