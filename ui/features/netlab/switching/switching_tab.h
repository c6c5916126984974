#pragma once

#include "core/engine/flit/lone_message.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <array>

namespace toroscope {

class CyclePlayer;
class JourneyView;

/// One message, stored and forwarded beside the same one as a worm.
class SwitchingTab : public QWidget {
    Q_OBJECT

public:
    SwitchingTab();

    flit::LoneMessage message() const;
    /// Each figure is kept within its control's range. It rewinds to cycle 0.
    void setMessage(const flit::LoneMessage& message);
    void setPicturesOnly(bool only);
    CyclePlayer& player() { return *m_player; }

private:
    struct Side {
        flit::Switching switching;
        QLabel* latency = nullptr;
        JourneyView* view = nullptr;
    };

    void layOut(Side& side, QGridLayout* grid, int column);
    void simulate();

    QWidget* m_inputs;
    QSpinBox* m_hops;
    QSpinBox* m_flits;
    QSpinBox* m_hopDelay;
    QLabel* m_verdict;
    CyclePlayer* m_player;
    std::array<Side, 2> m_sides{{{flit::Switching::StoreAndForward}, {flit::Switching::Wormhole}}};
};

} // namespace toroscope
