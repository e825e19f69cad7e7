#include "arena/playback.hpp"

namespace ploy::editor {
namespace {

/// A scene too heavy for its speed slows down, and the window stays alive.
constexpr qint64 frame_budget_ms = 20;

}  // namespace

Playback::Playback() {
    frames_.setTimerType(Qt::PreciseTimer);
    frames_.setInterval(16);
    connect(&frames_, &QTimer::timeout, this, &Playback::run_frame);
}

void Playback::load(std::shared_ptr<const model::Document> document, const WorldOptions& options) {
    loading_ = true;
    loader_.start([this, document = std::move(document), options](const LatestJob::Ticket& ticket) {
        const auto loaded = std::make_shared<Result<World>>(World::load(*document, options));
        ticket.deliver([this, document, loaded] {
            loading_ = false;
            failure_ = loaded->error().diagnostics;
            start_.reset();
            if (*loaded) start_ = std::move(**loaded);
            source_ = document;
            restart();
            Q_EMIT updated();
        });
    });
}

void Playback::restart() {
    world_ = start_;
    if (world_) world_->annotate(annotating_);
    Q_EMIT restarted();
}

void Playback::set_playing(bool playing) {
    playing_ = playing;
    ticks_due_ = 0;
    clock_.start();
    frames_.start();
    Q_EMIT updated();
}

void Playback::set_annotating(bool annotating) {
    annotating_ = annotating;
    if (world_) world_->annotate(annotating);
}

void Playback::step() {
    playing_ = false;
    if (world_) advance();
    Q_EMIT updated();
}

void Playback::seek(std::int64_t tick) {
    sought_ = std::max<std::int64_t>(tick, 0);
    frames_.start();
    run_frame();
}

void Playback::advance() {
    world_->step();
    Q_EMIT stepped();
}

void Playback::run_frame() {
    if (!playing_ && !sought_) frames_.stop();
    if (!world_ && !loading_) sought_.reset();
    if (!world_ || loading_) return;

    QElapsedTimer spent;
    spent.start();
    if (sought_) {
        if (*sought_ < tick()) restart();
        while (tick() < *sought_ && spent.elapsed() < frame_budget_ms) advance();
        if (tick() == *sought_) sought_.reset();
    } else if (playing_) {
        ticks_due_ += std::min(static_cast<double>(clock_.nsecsElapsed()) * 1e-9, 0.1) * speed_ * world_->tick_rate();
        for (; ticks_due_ >= 1 && playing_ && spent.elapsed() < frame_budget_ms; --ticks_due_) {
            advance();
            if (tick() == world_->length()) looping_ ? restart() : void(playing_ = false);
        }
        ticks_due_ = std::min(ticks_due_, 1.0);
    }
    clock_.start();
    Q_EMIT updated();
}

}  // namespace ploy::editor
