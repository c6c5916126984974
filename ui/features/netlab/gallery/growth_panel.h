#pragma once

#include "core/lab/topology/growth.h"
#include "ui/features/netlab/gallery/exhibit_picture.h"
#include "ui/model/background.h"
#include "ui/views/plot/plot.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <array>
#include <map>

namespace toroscope {

class PlotView;

/// Two charts of a figure against size, with a curve for the kind of each network.
class GrowthPanel : public QWidget {
public:
    GrowthPanel();

    void showAccounts(std::vector<TopologyAccountPtr> accounts);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Chart {
        QComboBox* figure;
        PlotView* view;
    };

    void refresh();
    Plot plotOf(const topology::FigureRow& figure) const;

    std::array<Chart, 2> m_charts{};
    std::vector<TopologyAccountPtr> m_accounts;
    std::map<std::string, topology::Growth> m_growths; ///< by title
    Background m_background{this};
};

} // namespace toroscope
