#include "ploy/steering/targeting.hpp"

#include "clusters.hpp"
#include "instantiate.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::steering {
namespace {

/// How much danger lies along one way, and the turn that would add to it fastest.
template <int D>
struct Exposure {
    Vec<D> way;
    float amount = 0;
    Vec<D> slope{0.0F};
};

template <int D>
Exposure<D> exposure(const Bearings<D>& threats, Vec<D> way) {
    // The sharp term finds a gap in a ring; the broad one prefers straight away when all is clear.
    constexpr float broad = 0.05F;
    Exposure<D> sum{way};
    threats.each([&](const Bearing<D>& threat) {
        const float ahead = (1 + dot(way, threat.unit)) / 2;
        const float cube = ahead * ahead * ahead;
        sum.amount += threat.score * ahead * (cube * cube * ahead + broad);
        sum.slope += threat.unit * (threat.score * (8 * cube * cube * ahead + broad));
    });
    return sum;
}

template <int D>
Exposure<D> downhill(const Bearings<D>& threats, Exposure<D> best) {
    for (const float stride : {0.3F, 0.2F, 0.1F, 0.05F, 0.025F}) {
        const auto next = exposure(threats, direction(best.way - direction(across(best.slope, best.way)) * stride));
        if (next.amount < best.amount) best = next;
    }
    return best;
}

/// Adding up the pushes away from each threat would give zero in a ring, so this searches for the safest way.
template <int D>
Vec<D> escape(const Bearings<D>& threats, const Clusters<D>& clusters, Vec<D> last_way, float commitment) {
    const auto all = clusters.all();
    Exposure<D> best = exposure(threats, -all.front().bearing);
    if (all.size() == 1 && best.amount < 0.01F * all.front().score) return best.way;
    constexpr int compass_points = D == 2 ? 9 : 27;
    for (int code = 0; code < compass_points; ++code) {
        const Vec<D> way = resized<D>(Vec3(code % 3, code / 3 % 3, code / 9 % 3)) - 1.0F;
        if (way == Vec<D>(0.0F)) continue;
        const auto candidate = exposure(threats, direction(way));
        if (candidate.amount < best.amount) best = candidate;
    }
    best = downhill(threats, best);
    if (last_way == Vec<D>(0.0F)) return best.way;
    const auto kept = downhill(threats, exposure(threats, last_way));
    return kept.amount <= best.amount * (1 + commitment) ? kept.way : best.way;
}

template <int D>
struct Contender {
    const Cluster<D>* cluster = nullptr;
    float score = 0;
    /// The score with the bonus for having been the last choice.
    float claim = 0;
};

template <int D>
Contender<D> strongest(const Clusters<D>& clusters, Intent kind, float weight, const TargetChoice<D>& last,
                       float commitment) {
    const auto all = clusters.all();
    const auto likeness = [&](const Cluster<D>& cluster) { return dot(cluster.bearing, last.bearing); };
    const auto held = last.intent == kind ? std::ranges::max_element(all, {}, likeness) : all.end();
    Contender<D> best;
    for (auto cluster = all.begin(); cluster != all.end(); ++cluster) {
        const float score = cluster->score * weight;
        const float claim = cluster == held ? score * (1 + commitment) : score;
        if (claim > best.claim) best = {&*cluster, score, claim};
    }
    return best;
}

template <int D>
void show(const Mover<D>& self, std::string_view label, const Clusters<D>& clusters, float weight) {
    const Vec<D> here = self.body.position;
    for (const Cluster<D>& cluster : clusters.all()) {
        self.notes.cluster(label, here, here + cluster.bearing * cluster.nearest_distance, cluster.score * weight);
    }
}

}  // namespace

template <int D>
TargetChoice<D> choose_target(const Mover<D>& self, SpanOf<const RankedPosition<D>> sightings,
                              const Temperament& temperament, const TargetChoice<D>& last) {
    const auto of = [&](Intent kind) { return Bearings<D>{self.body, sightings, temperament.rank, kind}; };
    const float fear = std::clamp(temperament.fear, 0.0F, 1.0F);
    const float commitment = std::max(temperament.commitment, 0.0F);
    const Clusters<D> threats(of(Intent::flee), temperament.clusters);
    const Clusters<D> meals(of(Intent::hunt), temperament.clusters);
    const Contender<D> danger = strongest(threats, Intent::flee, fear, last, commitment);
    const Contender<D> food = strongest(meals, Intent::hunt, 1 - fear, last, commitment);
    show(self, "danger", threats, fear);
    show(self, "food", meals, 1 - fear);

    const auto choice = [&](Intent intent, const Cluster<D>& winner, Vec<D> way) {
        self.notes.point("target", sightings[winner.nearest].position);
        return TargetChoice<D>{intent, way, winner.bearing, winner.nearest, danger.score, food.score};
    };
    if (danger.cluster && danger.claim >= food.claim) {
        const Vec<D> last_way = last.intent == Intent::flee ? last.direction : Vec<D>(0.0F);
        return choice(Intent::flee, *danger.cluster, escape(of(Intent::flee), threats, last_way, commitment));
    }
    if (food.cluster) {
        // A hunter steers round lesser dangers without turning back.
        Vec<D> wary(0.0F);
        for (const Cluster<D>& threat : threats.all()) wary -= threat.bearing * (threat.score * fear / food.score);
        const Vec<D> bearing = food.cluster->bearing;
        return choice(Intent::hunt, *food.cluster, direction(bearing + truncate(across(wary, bearing), 1.0F) * 0.5F));
    }
    const Clusters<D> kin(of(Intent::flock), temperament.clusters);
    show(self, "flock", kin, 1);
    const Contender<D> company = strongest(kin, Intent::flock, 1, last, commitment);
    return company.cluster ? choice(Intent::flock, *company.cluster, company.cluster->bearing) : TargetChoice<D>{};
}

template <int D>
Steering<D> follow_choice(const Mover<D>& self, const TargetChoice<D>& choice) {
    if (choice.intent == Intent::none) return {};
    return match_velocity(self, choice.direction * self.limits.max_speed);
}

PLOY_IN_2D_AND_3D(choose_target);
PLOY_IN_2D_AND_3D(follow_choice);

}  // namespace ploy::steering
