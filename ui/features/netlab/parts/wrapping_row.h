#pragma once

#include <QLayout>

#include <limits>
#include <vector>

namespace toroscope {

/// A row of controls that goes on to another line when even their least widths do not fit.
class WrappingRow : public QLayout {
public:
    WrappingRow();
    ~WrappingRow() override;

    /// The label stays on the line of its control.
    void addLabelled(const QString& label, QWidget* control);
    /// Whatever is added after this keeps to the right.
    void addStretch() { m_firstOnRight = m_items.size(); }

    void addItem(QLayoutItem* item) override { m_items.push_back(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override;
    QLayoutItem* takeAt(int index) override;
    Qt::Orientations expandingDirections() const override { return {}; }
    QSize sizeHint() const override;
    QSize minimumSize() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    void setGeometry(const QRect& area) override;

private:
    /// For each item, from the row's corner.
    std::vector<QRect> placesWithin(int width) const;

    std::vector<QLayoutItem*> m_items;
    std::size_t m_firstOnRight = std::numeric_limits<std::size_t>::max();
};

} // namespace toroscope
