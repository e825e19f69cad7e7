#pragma once

#include <QApplication>
#include <QElapsedTimer>
#include <QThread>
#include <algorithm>
#include <cstdio>

#include "window/main_window.hpp"

namespace ploy::editor {

inline void settle(const MainWindow& window) {
    for (QApplication::processEvents(); !window.is_settled(); QApplication::processEvents()) QThread::usleep(200);
}

/// Prints the median and the worst of several runs. `between` is not timed.
inline void measure(
    const char* name, int runs, const std::function<void()>& work, const std::function<void()>& between = [] {}) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        work();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        between();
    }
    std::ranges::sort(times);
    std::printf("%-52s median %7.1f ms   worst %7.1f ms\n", name, times[times.size() / 2], times.back());
}

/// Runs long fights, and prints the memory that rewinding them takes and the time to go back.
void measure_rewinding(MainWindow& window);

}  // namespace ploy::editor
