#include <algorithm>
#include <cmath>
#include <tuple>

#include "strategies/patrol.hpp"

namespace ploy::body {
namespace {

/// Spaces patrollers by time, so that once they are spread out, a pause holds up no one behind. That rule only slows
/// them. Another stops one who is about to walk into the next, but never the one with most room, so there is no
/// deadlock.
class PatrolSpacing {
public:
    void operator()(const ActorGroup& group) {
        const Vec kept(1, 1, group.world.dimensions() == 2 ? 0 : 1);
        members_.clear();
        members_.reserve(group.actors.size());
        for (Actor* actor : group.actors) {
            Physique& self = actor->physique();
            Patrol& patrol = self.habits.edit().patrol;
            if (!patrol.post_facing) patrol.post_facing = self.body.forward;
            patrol.allowed_speed = unbounded;
            const float speed = std::exchange(patrol.speed, 0);
            if (speed <= 0 || !patrol.route || !patrol.stop) continue;
            const Vec place = patrol.route->stop(*patrol.stop).position * kept;
            members_.push_back({&self, speed, patrol.paused ? 0 : steering::distance(self.body.position, place)});
        }
        std::ranges::sort(members_, {}, [](const Member& member) {
            const Patrol& patrol = member.self->habits->patrol;
            return std::tuple(patrol.fingerprint, *patrol.stop, -member.to_go, patrol.paused, member.self->handle);
        });
        for (auto first = members_.begin(); first != members_.end();) {
            const auto last = std::find_if(first, members_.end(), [&](const Member& other) {
                return other.self->habits->patrol.fingerprint != first->self->habits->patrol.fingerprint;
            });
            if (last - first > 1) space_out({first, last}, kept);
            first = last;
        }
    }

private:
    /// A place in a round, or the way between two.
    struct Stretch {
        double length = 0;
        double pauses = 0;
    };
    struct Member {
        Physique* self;
        float speed;
        float to_go;
        Stretch place{};
        /// To the next one ahead.
        Stretch gap{};
    };

    /// Gives each its place, and gives the whole round.
    static Stretch locate(std::span<Member> members, Vec kept) {
        const PatrolRoute& route = *members.front().self->habits->patrol.route;
        Stretch round;
        auto member = members.begin();
        for (std::size_t stop = 0; stop < route.stops(); ++stop) {
            const float leg = steering::distance(route.stop(stop + route.stops() - 1).position * kept,
                                                 route.stop(stop).position * kept);
            round.length += leg;
            for (; member != members.end() && *member->self->habits->patrol.stop == stop; ++member) {
                member->place = {round.length - std::min(member->to_go, leg),
                                 round.pauses + member->self->habits->patrol.paused.value_or(0)};
            }
            round.pauses += route.stop(stop).pause;
        }
        return round;
    }

    /// `members` are on one route, the hindmost first.
    static void space_out(std::span<Member> members, Vec kept) {
        const Stretch round = locate(members, kept);
        for (std::size_t i = 0; i < members.size(); ++i) {
            Member& member = members[i];
            const bool wraps = i + 1 == members.size();
            const Member& ahead = members[wraps ? 0 : i + 1];
            member.gap = {ahead.place.length - member.place.length + (wraps ? round.length : 0),
                          ahead.place.pauses - member.place.pauses + (wraps ? round.pauses : 0)};
            // They may be further from their stop than its leg is long.
            if (!wraps && ahead.self->habits->patrol.stop == member.self->habits->patrol.stop)
                member.gap.length = member.to_go - ahead.to_go;
        }
        const Member* freest = round.length == 0
                                   ? &members.back()
                                   : &*std::ranges::max_element(members, {}, [](auto& one) { return one.gap.length; });
        const float slowest = std::ranges::min(members, {}, &Member::speed).speed;
        const double share = (round.length + round.pauses * slowest) / static_cast<double>(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Member& member = members[i];
            const double gap = member.gap.length + member.gap.pauses * slowest;
            const double pace = round.length > 0 ? std::clamp(3 * gap / share - 1.7, 0.25, 1.0) : 1;
            float& allowed = member.self->habits.edit().patrol.allowed_speed;
            if (pace < 1) allowed = member.speed * static_cast<float>(pace);
            // One that has been pushed to the back stays there, since all who come round again are nearer.
            const Patrol& patrol = member.self->habits->patrol;
            const bool is_overdue =
                patrol.held > static_cast<float>(members.size()) * (patrol.route->stop(*patrol.stop).pause + 1) / 2;
            if (&member != freest && !is_overdue)
                allowed = std::min(allowed, safe_speed(member, members[(i + 1) % members.size()]));
        }
    }

    /// From which it can stop well short of the one ahead.
    static float safe_speed(const Member& member, const Member& ahead) {
        const Kinematics& body = member.self->body;
        const Kinematics& other = ahead.self->body;
        // Those who make for one stop keep their turns, or one that joins from the side would never get in.
        const bool is_in_line = member.self->habits->patrol.stop == ahead.self->habits->patrol.stop;
        const float gap = std::max(static_cast<float>(member.gap.length),
                                   is_in_line ? 0 : steering::distance(body.position, other.position));
        const float room = gap - 1.5F * (body.radius + other.radius);
        return room > body.radius / 10 ? std::sqrt(room * member.self->stat(Stat::max_acceleration)) : 0;
    }

    std::vector<Member> members_;
};

}  // namespace

Batch patrol_spacing() { return {.key = patrol_batch_key, .run = PatrolSpacing()}; }

}  // namespace ploy::body
