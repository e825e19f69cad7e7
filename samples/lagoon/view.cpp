#include "view.hpp"

#include <algorithm>
#include <cmath>

namespace lagoon {
namespace {

using namespace ploy;

constexpr float pixels_per_unit = 36;
constexpr Pixel screen(screen_width, screen_height);
constexpr float ripple_seconds = 0.6F;

constexpr Colour white{255, 255, 255, 255};
constexpr Colour ink{8, 16, 32, 255};
constexpr Colour coral{255, 132, 54, 255};
constexpr Colour lamplight{255, 236, 170, 255};
constexpr Colour nacre{255, 214, 240, 255};
constexpr Colour blood{255, 64, 84, 255};
constexpr Colour silver{168, 226, 240, 255};

/// On the screen, y points down.
Pixel flipped(Vec v) { return {v.x, -v.y}; }

bool is_stunned(const body::Physique& self) { return std::ranges::any_of(self.effects, &body::Effect::stun); }

struct Look {
    Colour colour;
    float radius;
};

Look look_of(Cue::Kind kind) {
    switch (kind) {
        case Cue::Kind::pearl: return {nacre, 1.8F};
        case Cue::Kind::bitten: return {blood, 3};
        case Cue::Kind::eaten: return {silver, 0.8F};
        case Cue::Kind::dash: return {white, 1.1F};
        case Cue::Kind::flash: return {lamplight, 5};
        case Cue::Kind::coil: break;
    }
    return {blood, 1.6F};
}

/// Such as "hunt: eat > chase > strike".
std::string thoughts_of(const Actor& actor) {
    const Agent& mind = actor.mind();
    if (is_stunned(actor.physique())) return "dazzled";
    if (!mind.goal().valid()) return "";
    const auto without_slot = [](const std::string& name) { return name.substr(name.find('.') + 1); };
    std::string words = without_slot(mind.domain()[mind.goal()].name);
    const char* joint = ": ";
    for (const ActionId step : mind.plan())
        words += std::exchange(joint, " > ") + without_slot(mind.domain()[step].name);
    return words;
}

}  // namespace

void View::follow(const World& world) {
    clock_ += tick_seconds;
    trauma_ = std::max(trauma_ - 1.8F * tick_seconds, 0.0F);
    for (Ripple& ripple : ripples_) ripple.age += tick_seconds;
    std::erase_if(ripples_, [](const Ripple& ripple) { return ripple.age >= ripple_seconds; });
    for (const Cue& cue : world.cues()) {
        ripples_.push_back({cue});
        if (cue.kind == Cue::Kind::bitten) trauma_ = 1;
    }
}

// Squared, so that the shake starts hard and settles softly.
Pixel View::shake() const { return Pixel(std::sin(clock_ * 71), std::cos(clock_ * 53)) * (22 * trauma_ * trauma_); }

Vec View::place_at(Pixel point) { return {flipped(Vec(point - screen / 2.0F, 0)) / pixels_per_unit, 0}; }

Pixel View::at(Vec position) const { return screen / 2.0F + flipped(position) * pixels_per_unit + shake(); }

void View::draw(const World& world) {
    draw_water();
    for (const body::Presence& pearl : world.pearls()) draw_pearl(pearl);
    const auto is_snake = [](const Actor& actor) { return actor.physique().has(body::Tag("snake")); };
    for (const Actor& actor : world.actors().subspan(1)) {
        if (!is_snake(actor)) draw_fish(actor.physique());
    }
    draw_diver(world);
    for (const Actor& actor : world.actors()) {
        if (is_snake(actor)) draw_snake(actor);
    }
    for (const body::Obstacle& rock : world.obstacles()) draw_rock(rock);
    for (const Ripple& ripple : ripples_) draw_ripple(ripple);
    if (trauma_ > 0) canvas_.ring(screen / 2.0F, 330, faded(blood, 0), 760, faded(blood, 0.55F * trauma_));
    for (const Actor& actor : world.actors()) {
        if (!is_snake(actor)) continue;
        const Pixel above = at(actor.physique().body.position) - Pixel(0, 42);
        const std::string words = thoughts_of(actor);
        const Pixel margin(8.0F * static_cast<float>(words.size()) + 12, 52);
        canvas_.text(glm::min(glm::max(above, margin), screen - margin), words, white, 2, 0.5F);
    }
}

void View::draw_water() {
    canvas_.band({0, 0}, {screen.x, 0}, {14, 112, 142, 255}, {0, screen.y}, screen, {5, 26, 62, 255});
    for (int shaft = 0; shaft < 7; ++shaft) {
        const auto n = static_cast<float>(shaft);
        const float x = 200 * n + 50 * std::sin(clock_ * 0.3F + n * 2.1F);
        const Colour light = faded(silver, 0.07F + 0.035F * std::sin(clock_ * 0.7F + n * 1.3F));
        const float width = 36 + 18 * std::sin(n * 5);
        canvas_.band({x, 0}, {x + width, 0}, light, {x - 230, 640}, {x - 230 + 3 * width, 640}, faded(light, 0));
    }
    // The same seed each frame, so that the motes need no state.
    steering::Random random(7);
    for (int mote = 0; mote < 60; ++mote) {
        const float x = random.uniform() * screen.x;
        const float size = random.uniform(0.6F, 2);
        const float rise = std::fmod(random.uniform() * screen.y + clock_ * 9 * size, screen.y);
        canvas_.disc(Pixel(x + 6 * std::sin(clock_ + x), screen.y - rise) + shake() / 2.0F, size, faded(silver, 0.16F));
    }
    for (int weed = 0; weed < 46; ++weed) {
        Pixel root = Pixel(random.uniform() * screen.x, screen.y + 16) + shake();
        const float length = random.uniform(8, 24);
        for (int leaf = 6; leaf > 0; --leaf) {
            const auto width = static_cast<float>(leaf);
            const Pixel tip = root + Pixel(4 * std::sin(clock_ * 1.2F + length + width * 0.8F), -length);
            canvas_.stroke(root, width * 0.8F, tip, (width - 1) * 0.8F, {10, 74, 82, 255});
            root = tip;
        }
    }
}

void View::draw_rock(const body::Obstacle& rock) {
    const Pixel centre = at(rock.from);
    const float radius = rock.radius * pixels_per_unit;
    constexpr Colour stone{24, 48, 76, 255};
    if (rock.from != rock.to) return canvas_.stroke(centre, radius, at(rock.to), radius, stone);
    canvas_.ring(centre, radius, faded(ink, 0.3F), radius + 14, faded(ink, 0));
    canvas_.disc(centre, radius, stone);
    canvas_.glow(centre - Pixel(0.15F, 0.25F) * radius, radius * 0.7F, {78, 128, 156, 170});
    steering::Random random(static_cast<std::uint64_t>(radius * 10));
    constexpr std::array<Colour, 3> polyps{{{226, 108, 130, 255}, {150, 112, 204, 255}, {70, 176, 160, 255}}};
    for (const Colour colour : polyps) {
        const Pixel colony = centre + random.direction<2>() * (radius * 0.62F);
        for (int polyp = 0; polyp < 7; ++polyp) {
            const Pixel place = colony + random.in_ball<2>() * (radius * 0.26F);
            canvas_.disc(place, radius * random.uniform(0.03F, 0.08F), faded(colour, 0.8F));
        }
    }
}

void View::draw_pearl(const body::Presence& pearl) {
    const Pixel centre = at(pearl.body.position) + Pixel(0, 3 * std::sin(clock_ * 2 + pearl.body.position.x));
    const float radius = pearl.body.radius * pixels_per_unit;
    canvas_.glow(centre, radius * (4.2F + 0.5F * std::sin(clock_ * 4)), faded(nacre, 0.55F));
    canvas_.disc(centre, radius, nacre);
    canvas_.disc(centre - Pixel(0.3F * radius), 0.35F * radius, white);
}

void View::draw_fish(const body::Physique& fish) {
    const Pixel head = at(fish.body.position);
    const Pixel ahead = flipped(fish.body.forward);
    const float radius = fish.body.radius * pixels_per_unit * 0.8F;
    const Pixel tail = fish.joints.empty() ? head - ahead * (3 * radius) : at(fish.joints.back().position);
    const auto shade = static_cast<Uint8>(fish.handle.index % 5 * 18);
    const Colour colour = is_stunned(fish) ? lamplight : Colour{static_cast<Uint8>(110 + shade), 214, 236, 255};
    const Pixel back = steering::direction<2>(tail - head, -ahead) * radius;
    canvas_.stroke(head + ahead * (1.6F * radius), 0.5F, head, radius, colour);
    canvas_.stroke(head, radius, tail, 0.5F, colour);
    canvas_.stroke(tail, 0.5F, tail + back, radius * 0.8F, faded(colour, 0.8F));
}

void View::draw_diver(const World& world) {
    const body::Physique& self = world.diver().physique();
    const Pixel head = at(self.body.position);
    const Pixel ahead = flipped(self.body.forward);
    const Pixel side(-ahead.y, ahead.x);
    const float radius = self.body.radius * pixels_per_unit;
    const bool blinks = world.shielded() && !world.won() && std::fmod(clock_, 0.16F) < 0.08F;
    const Colour skin = world.lost() ? Colour{110, 120, 135, 255} : (blinks ? white : coral);
    const auto charge = static_cast<float>(world.diver().mind().get(world.level().controls.charge));
    canvas_.glow(head, 44 + 48 * charge, faded(lamplight, 0.2F + 0.25F * charge));

    const float flap = 0.25F * std::sin(clock_ * 14);
    for (const Pixel out : {side, -side}) {
        canvas_.stroke(head + out * (0.6F * radius), 1, head + (out * (1.35F + flap) - ahead * 0.7F) * radius, 4,
                       faded(skin, 0.8F));
    }
    if (self.joints.size() > 1) {
        const Pixel tail = at(self.joints.back().position);
        const Pixel back = steering::direction<2>(tail - at(self.joints[self.joints.size() - 2].position), -ahead);
        canvas_.stroke(tail, 2, tail + (back * 0.8F + side * flap) * radius, 0.7F * radius, faded(skin, 0.85F));
    }
    for (std::size_t i = self.joints.size(); i-- > 0;) {
        canvas_.disc(at(self.joints[i].position), self.joints[i].radius * pixels_per_unit, i % 2 == 1 ? white : skin);
    }
    canvas_.disc(head, radius, skin);
    for (const Pixel out : {side, -side}) canvas_.disc(head + (ahead * 0.5F + out * 0.5F) * radius, 2.2F, ink);
}

void View::draw_snake(const Actor& snake) {
    const body::Physique& self = snake.physique();
    const Colour pale = is_stunned(self) ? lamplight : Colour{196, 226, 90, 255};
    for (std::size_t i = self.joints.size(); i-- > 1;) {
        const body::Joint& joint = self.joints[i];
        const body::Joint& leader = self.joints[i - 1];
        if (joint.first) continue;
        const Colour colour = i % 4 < 2 ? pale : ink;
        canvas_.disc(at(joint.position), joint.radius * pixels_per_unit, colour);
        canvas_.stroke(at(joint.position), joint.radius * pixels_per_unit, at(leader.position),
                       leader.radius * pixels_per_unit, colour);
    }
    const Pixel head = at(self.body.position);
    const Pixel ahead = flipped(self.body.forward);
    const Pixel side(-ahead.y, ahead.x);
    const float radius = self.body.radius * pixels_per_unit;
    if (!self.attacks.empty() || std::fmod(clock_, 1.1F) < 0.2F) {
        const Pixel fork = head + ahead * (2.1F * radius);
        canvas_.stroke(head, 1, fork, 1, blood);
        for (const Pixel out : {side, -side}) canvas_.stroke(fork, 1, fork + ahead * 7.0F + out * 4.0F, 0.2F, blood);
    }
    canvas_.disc(head, radius, pale);
    canvas_.disc(head + ahead * (0.65F * radius), 0.72F * radius, pale);
    for (const Pixel out : {side, -side}) {
        const Pixel eye = head + (ahead * 0.45F + out * 0.55F) * radius;
        canvas_.disc(eye, 3.8F, ink);
        if (!is_stunned(self)) canvas_.disc(eye, 1.6F, blood);
    }
}

void View::draw_ripple(const Ripple& ripple) {
    const auto [colour, reach] = look_of(ripple.cue.kind);
    const float left = 1 - ripple.age / ripple_seconds;
    const float radius = reach * pixels_per_unit * (1 - left * left * left);
    const Pixel centre = at(ripple.cue.position);
    canvas_.ring(centre, 0.6F * radius, faded(colour, 0), radius, faded(colour, 0.6F * left));
    canvas_.ring(centre, radius, faded(colour, left), radius + 3, faded(colour, 0));
}

}  // namespace lagoon
