#pragma once

#include <span>
#include <sstream>
#include <string>

#include "session.hpp"

// Pieces of files in which agents go somewhere.
namespace ploy::test {

/// The parts in a row, with every digit of a float.
template <class... Parts>
std::string joined(const Parts&... parts) {
    std::ostringstream text;
    text.precision(9);
    (text << ... << parts);
    return text.str();
}

inline std::string point(steering::Vec2 at) { return joined("[", at.x, ", ", at.y, "]"); }

/// A scene's `objects`.
inline std::string objects(std::span<const steering::Obstacle<2>> obstacles,
                           steering::Vec2 offset = steering::Vec2(0)) {
    std::string list;
    for (const steering::Obstacle<2>& each : obstacles) {
        list += list.empty() ? "" : ", ";
        list += each.upright ? joined(R"({"kind": "wall", "thickness": )", 2 * each.radius, R"(, "points": [)",
                                      point(each.from + offset), ", ", point(each.to + offset), "]}")
                             : joined(R"({"kind": "rock", "radius": )", each.radius, R"(, "position": )",
                                      point(each.from + offset), "}");
    }
    return R"("objects": [)" + list + "]";
}

/// The cause of the first failure in the trace, or `none`.
inline std::string first_failure(const Session& session) {
    const std::vector<Value> failures = session.lines({{"event", "fail"}});
    return failures.empty() ? "none" : std::string(failures[0]["cause"].text());
}

/// Runs until `me` has finished or failed.
inline bool finishes(Session& session, double seconds) {
    const auto ended = [&] {
        return std::ranges::any_of(session["me"].mind->events(), [](const Event& event) {
            return event.kind == EventKind::finish || event.kind == EventKind::fail;
        });
    };
    return session.run_until(seconds, ended) && first_failure(session) == "none";
}

}  // namespace ploy::test
