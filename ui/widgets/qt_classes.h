#pragma once

// For headers that hold only pointers to these, and would be slow to compile with all of them.

class QAbstractSpinBox;
class QAction;
class QBoxLayout;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QGridLayout;
class QHBoxLayout;
class QKeyEvent;
class QLabel;
class QLayout;
class QLineEdit;
class QListWidget;
class QMainWindow;
class QMenu;
class QMenuBar;
class QPainter;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSlider;
class QSpinBox;
class QTabWidget;
class QTableWidget;
class QTextBrowser;
class QToolButton;
class QTreeView;
class QTreeWidget;
class QVBoxLayout;
class QWidget;
