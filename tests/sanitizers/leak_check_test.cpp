#include <QLibrary>
#include <gtest/gtest.h>

#include <cstdint>
#include <thread>

/// Null without the leak checker.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();

namespace toroscope::test {
namespace {

TEST(LeakCheck, SurvivesAThreadLocalBlockSixteenBytesIntoAPage) {
    if (__lsan_do_recoverable_leak_check == nullptr) GTEST_SKIP() << "needs the asan preset";
    const auto block =
        reinterpret_cast<void* (*)()>(QLibrary::resolve(THREAD_LOCAL_PLUGIN, "threadLocalBlock"));
    ASSERT_NE(block, nullptr);

    bool checked = false;
    for (int thread = 0; thread < 20'000 && !checked; ++thread) {
        std::thread([&] {
            if (reinterpret_cast<std::uintptr_t>(block()) % 4096 != 16) return;
            EXPECT_EQ(__lsan_do_recoverable_leak_check(), 0);
            checked = true;
        }).join();
    }
    EXPECT_TRUE(checked) << "no thread's block lay there";
}

} // namespace
} // namespace toroscope::test
