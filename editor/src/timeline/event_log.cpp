#include "timeline/event_log.hpp"

#include <algorithm>

#include "document/strings.hpp"

namespace ploy::editor {
namespace {

constexpr qsizetype most_phrases = 4096;

/// The timeline draws some kinds of event in a way of their own. The level decides for all others.
std::optional<EntryKind> entry_kind_of(EventKind kind) {
    switch (kind) {
        case EventKind::plan: return EntryKind::plan;
        case EventKind::no_plan: return EntryKind::no_plan;
        case EventKind::start: return EntryKind::start;
        case EventKind::finish: return EntryKind::finish;
        case EventKind::fail: return EntryKind::fail;
        case EventKind::cancel: return EntryKind::cancel;
        case EventKind::part: return EntryKind::part;
        case EventKind::idle: return std::nullopt;  // The gap between two actions shows it.
        default: break;
    }
    const EventLevel level = info_of(kind).level;
    if (level == EventLevel::verbose) return std::nullopt;
    return level == EventLevel::info ? EntryKind::note : EntryKind::warning;
}

/// Why an agent searched, where that is more than that its goal came up.
QString trigger_caption(Trigger trigger) {
    switch (trigger) {
        case Trigger::facts: return " (a fact changed)";
        case Trigger::things: return " (a thing changed)";
        case Trigger::target: return " (a target changed)";
        case Trigger::claim: return " (a claim changed)";
        case Trigger::action: return " (an action ended or changed)";
        case Trigger::drift: return " (something drifted)";
        case Trigger::game: return " (the game changed it)";
        default: return {};
    }
}

QStringList channels_of(const Domain& domain, const ActionInfo& action) {
    if (action.uses == Channels::whole_agent) return {};
    if (action.uses == Channels::none) return {"no channel"};
    QStringList names;
    for (std::size_t i = 0; i < domain.channels().size(); ++i) {
        if (overlap(action.uses, channel_at(i))) names << qt(domain.channels()[i]);
    }
    return names;
}

/// All of the Domain's at once, so that rows do not shift as a run goes on.
void add_rows(QStringList& rows, const Domain& domain) {
    for (const ActionInfo& action : domain.actions()) rows << channels_of(domain, action);
    rows.removeDuplicates();
    if (const qsizetype legs = rows.indexOf("legs"); legs > 0) rows.move(legs, 0);
}

/// "No plan" is the outcome of planning again too.
bool counts_as(EntryKind kind, EntryKind wanted) {
    return kind == wanted || (wanted == EntryKind::plan && kind == EntryKind::no_plan);
}

}  // namespace

LaneId EventLog::add_lane(std::string_view name, std::size_t team) {
    const QString key = qt(name);
    if (const LaneId known = find(key); known.valid() || lanes_.size() >= most_lanes) return known;
    lanes_.push_back({key, team});
    return by_name_[key] = LaneId(lanes_.size() - 1);
}

void EventLog::set_goal(LaneId lane, std::int64_t tick, std::string_view goal) {
    if (!lane.valid()) return;
    std::vector<Entry>& goals = lanes_[lane.index()].goals;
    const QString name = qt(goal);
    if (goals.empty() ? name.isEmpty() : goals.back().phrase->name == name) return;
    append(goals, tick, {EntryKind::goal, name, name.isEmpty() ? "has no goal" : "pursues `" + name + '`'});
}

void EventLog::add(LaneId lane, std::int64_t tick, const Domain& domain, const Event& event, std::string_view words,
                   const Things* things) {
    const auto kind = entry_kind_of(event.kind);
    if (!kind || !lane.valid()) return;
    const auto name_of = [&](EventField field) { return qt(name_in(domain, event, field)); };
    const QString name = *kind == EntryKind::part
                             ? name_of(EventField::slot) + ' ' + name_of(EventField::state)
                             : qt(ploy::name_of(domain, things, ThingAction{event.action, event.thing}));
    Lane& own = lanes_[lane.index()];
    const QStringList channels = event.action.valid() ? channels_of(domain, domain[event.action]) : QStringList();
    if (!std::ranges::all_of(channels, [&](const QString& one) { return own.channels.contains(one); }))
        add_rows(own.channels, domain);
    append(own.entries, tick, {*kind, name, qt(words) + trigger_caption(event.trigger), channels});
}

void EventLog::add(LaneId lane, std::int64_t tick, EntryKind kind, std::string_view words) {
    if (lane.valid()) append(lanes_[lane.index()].entries, tick, {kind, {}, qt(words)});
}

bool EventLog::shows(EventKind kind) { return entry_kind_of(kind).has_value(); }

void EventLog::append(std::vector<Entry>& entries, std::int64_t tick, Phrase phrase) {
    if (phrases_.size() >= most_phrases) phrases_.clear();
    std::shared_ptr<const Phrase>& shared = phrases_[phrase.words];
    if (!shared || shared->kind != phrase.kind || shared->name != phrase.name || shared->channels != phrase.channels)
        shared = std::make_shared<const Phrase>(std::move(phrase));
    entries.push_back({tick, shared});
    if (++size_ > budget_) trim();
}

// Keeps half of the budget for all lanes and a quarter for the favoured one, so that trimming is rare.
void EventLog::trim() {
    const auto kept_with = [this](std::size_t cap) {
        std::size_t kept = 0;
        for (const Lane& lane : lanes_) kept += std::min(lane.goals.size(), cap) + std::min(lane.entries.size(), cap);
        return kept;
    };
    std::size_t share = budget_;
    while (share > 1 && kept_with(share) > budget_ / 2) share = share * 3 / 4;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        Lane& lane = lanes_[i];
        const std::size_t cap = LaneId(i) == favoured_ ? std::max(share, budget_ / 8) : share;
        for (std::vector<Entry>* list : {&lane.goals, &lane.entries}) {
            if (list->size() <= cap) continue;
            size_ -= list->size() - cap;
            *list = std::vector<Entry>(list->end() - static_cast<std::ptrdiff_t>(cap), list->end());
            lane.kept_from = std::max(lane.kept_from, list->front().tick);
        }
    }
}

void EventLog::set_end(std::int64_t tick) {
    if (std::exchange(end_, tick) <= tick) return;
    for (Lane& lane : lanes_) {
        for (std::vector<Entry>* list : {&lane.goals, &lane.entries}) {
            const std::size_t kept = count_before(*list, tick);
            size_ -= list->size() - kept;
            list->resize(kept);
        }
        lane.kept_from = std::min(lane.kept_from, tick);
    }
}

std::size_t EventLog::count_before(std::span<const Entry> entries, std::int64_t tick) {
    return static_cast<std::size_t>(std::ranges::lower_bound(entries, tick, {}, &Entry::tick) - entries.begin());
}

std::span<const EventLog::Lane> EventLog::one_or_all(LaneId lane) const {
    return lane.valid() ? lanes().subspan(lane.index(), 1) : lanes();
}

std::optional<std::int64_t> EventLog::next(EntryKind kind, LaneId lane, std::int64_t tick) const {
    std::optional<std::int64_t> found;
    for (const Lane& one : one_or_all(lane)) {
        for (std::size_t i = count_before(one.entries, tick); i < one.entries.size(); ++i) {
            if (found && one.entries[i].tick >= *found) break;
            if (counts_as(one.entries[i].phrase->kind, kind)) found = one.entries[i].tick;
        }
    }
    return found;
}

std::optional<std::int64_t> EventLog::previous(EntryKind kind, LaneId lane, std::int64_t tick) const {
    std::optional<std::int64_t> found;
    for (const Lane& one : one_or_all(lane)) {
        for (std::size_t i = count_before(one.entries, tick); i-- > 0;) {
            if (found && one.entries[i].tick <= *found) break;
            if (counts_as(one.entries[i].phrase->kind, kind)) found = one.entries[i].tick;
        }
    }
    return found;
}

}  // namespace ploy::editor
