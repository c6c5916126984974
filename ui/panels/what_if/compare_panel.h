#pragma once

#include <QWidget>

namespace toroscope {

class Workspace;

/// The comparison of two branches, or in its place the question "whenever it happens".
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    explicit ComparePanel(Workspace* workspace, QWidget* parent = nullptr);
};

} // namespace toroscope
