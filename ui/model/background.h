#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace toroscope {

/// Studies a history off the GUI thread. Only the latest task's result is delivered.
class Background : public QObject {
    Q_OBJECT

public:
    explicit Background(QObject* parent);
    ~Background() override;

    /// Calls `work(stop)` on another thread, and then `done(result)` on this one.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
            auto result = std::make_shared<decltype(work(stop))>(work(stop));
            return std::function<void()>([done, result] { done(std::move(*result)); });
        });
    }
    /// For the work to call with its `stop`: calls `news` on this object's thread, unless the task
    /// has been cancelled by then.
    void tell(const std::stop_token& stop, std::function<void()> news);
    void cancel();
    bool isBusy() const;
    /// Whether none at all has a result still to deliver.
    static bool allAreIdle();

private:
    using Task = std::function<std::function<void()>(const std::stop_token&)>;

    void start(Task task);

    std::stop_source m_stop;
    QThreadPool m_pool;
};

} // namespace toroscope
