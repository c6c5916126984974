#pragma once

#include "core/lab/design/price_list.h"
#include "ui/widgets/qt_classes.h"
#include "ui/widgets/unsaved_work.h"

#include <QWidget>

#include <functional>

namespace toroscope {

/// The price list as a table to edit, open and save. A refused edit leaves the list as it was.
class PriceEditor : public QWidget, public UnsavedWork {
    Q_OBJECT

public:
    PriceEditor();

    const design::PriceList& prices() const { return m_prices; }

    bool isUnsaved() const override;
    WorkDraft draft() const override;
    void afterSaving(const std::function<void()>& proceed) override;
    void recover(const std::filesystem::path& copy, const WorkLabel& label,
                 const Recovered& done) override;

signals:
    void changed();
    void recovered();

private:
    QLayout* makeFields();
    QLayout* makeButtons();
    /// Applies `change` to a copy, which is kept if it passes the checks.
    bool edit(const std::function<void(design::PriceList&)>& change);
    void replace(design::PriceList prices, const QString& file);
    void showFields();
    void showSwitches();
    void showState();
    void copySwitch();
    void removeSwitch();
    void open();
    void save(const std::function<void()>& then);

    design::PriceList m_prices;
    std::optional<design::PriceList> m_saved; ///< none, for prices that were recovered
    QString m_file;
    QLineEdit* m_title = nullptr;
    QLineEdit* m_currency = nullptr;
    QLineEdit* m_cable = nullptr;
    QTableWidget* m_table;
    QLabel* m_state;
    QLabel* m_problem;
};

} // namespace toroscope
