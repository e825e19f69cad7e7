#include "checks/check_runner.hpp"

#include <QElapsedTimer>
#include <algorithm>
#include <map>

#include "checks/plan_checks.hpp"
#include "document/strings.hpp"
#include "ploy/body/library.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/sim/world.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

using Finished = std::vector<std::pair<std::size_t, CheckReport>>;

/// Quick checks are reported together, so that the list is not filled again for each.
constexpr qint64 report_interval_ms = 100;

CheckReport report_of_error(const Error& error) {
    return {.state = CheckReport::Status::failed,
            .differences = {{"that it can be run", qt(error.diagnostics.front().message)}}};
}

CheckReport report_of(const Result<explain::CheckResult>& result) {
    if (!result) return report_of_error(result.error());
    CheckReport report{.state = result->passed() ? CheckReport::Status::passed : CheckReport::Status::failed};
    for (const explain::Mismatch& one : result->mismatches) {
        report.differences.push_back({qt(one.key + ' ' + one.expected), qt(one.key + ' ' + one.actual)});
    }
    return report;
}

CheckReport report_of(const Result<sim::SceneCheckResult>& result) {
    if (!result) return report_of_error(result.error());
    CheckReport report{.state = result->passed() ? CheckReport::Status::passed : CheckReport::Status::failed,
                       .seed = result->seed};
    for (const sim::Breach& one : result->breaches) {
        report.differences.push_back({qt(one.expected), qt(one.actual), one.ticks, one.agent});
    }
    return report;
}

/// Checks on plans run first, since they are quick.
void run_all(const model::Document& document, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(Finished)>& deliver) {
    const Validation validation = validate(document, {.registry = &library->registry()});
    const std::function<bool()> cancelled = [&] { return !wanted(); };
    PlanChecks plans(document, validation.domains, library);
    std::optional<Result<SceneChecks>> scenes;
    const auto run = [&](std::size_t index) -> CheckReport {
        const model::Check& check = document.checks[index];
        if (validation.domains.empty()) return {.state = CheckReport::Status::blocked};
        if (!check.scene) return report_of(plans.run(check, cancelled));
        if (!scenes) scenes = SceneChecks::load(document, library);
        return *scenes ? report_of((*scenes)->run(index, wanted)) : report_of_error(scenes->error());
    };
    Finished finished;
    QElapsedTimer since_report;
    since_report.start();
    for (const bool about_scenes : {false, true}) {
        for (std::size_t i = 0; i < document.checks.size() && wanted(); ++i) {
            if (document.checks[i].scene.has_value() != about_scenes) continue;
            finished.emplace_back(i, run(i));
            if (!about_scenes && since_report.elapsed() < report_interval_ms) continue;
            deliver(std::exchange(finished, {}));
            since_report.start();
        }
        if (!finished.empty()) deliver(std::exchange(finished, {}));
    }
}

}  // namespace

CheckRunner::CheckRunner(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session.document(), &EditorDocument::replaced, this, [this] { reports_.clear(); });
    connect(&session.document(), &EditorDocument::behaviour_changed, this, &CheckRunner::invalidate);
    connect(&session, &Session::registry_changed, this, &CheckRunner::invalidate);
    connect(&session, &Session::analysed, this, &CheckRunner::start);
}

const CheckReport* CheckRunner::report_on(const Path& item) const {
    const auto index = item.parent() == Path() / "checks" ? last_index(item) : std::nullopt;
    return index && *index < reports_.size() ? &reports_[*index] : nullptr;
}

std::size_t CheckRunner::count(CheckReport::Status state) const {
    return static_cast<std::size_t>(std::ranges::count(reports_, state, &CheckReport::state));
}

std::size_t CheckRunner::pending() const {
    return static_cast<std::size_t>(std::ranges::count(reports_, false, &CheckReport::current));
}

void CheckRunner::invalidate() {
    job_.cancel();
    started_ = false;
    // The last results stay in sight meanwhile, or the list would flicker with every key.
    std::map<std::string, CheckReport> earlier;
    for (const CheckReport& report : std::exchange(reports_, {})) earlier.try_emplace(report.name, report);
    for (const model::Check& check : session_.document().model().checks) {
        const auto known = earlier.find(check.name);
        reports_.push_back(known != earlier.end() ? known->second : CheckReport{check.name});
        reports_.back().current = false;
    }
    Q_EMIT changed();
}

void CheckRunner::start() {
    const auto& document = session_.document().shared_model();
    if (session_.analysis().document != document || std::exchange(started_, true) || reports_.empty()) return;
    job_.start(
        [this, document, library = session_.library(), busy = session_.busy_token()](const LatestJob::Ticket& ticket) {
            const auto deliver = [&](Finished finished) {
                ticket.deliver([this, busy, finished = std::move(finished)] {
                    for (auto [index, report] : finished) {
                        report.name = reports_[index].name;
                        report.current = true;
                        reports_[index] = std::move(report);
                    }
                    Q_EMIT changed();
                });
            };
            run_all(*document, library, [&] { return ticket.wanted(); }, deliver);
        });
}

}  // namespace ploy::editor
