#include "ploy/body/save.hpp"

#include <bit>
#include <cmath>

#include "journey_fields.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/detail/saved.hpp"
#include "ploy/body/species_cache.hpp"
#include "species_data.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

/// Turns values into words, or words back into values, so that one list of an actor's members serves both ways.
class Words {
public:
    Words() = default;
    explicit Words(std::vector<std::uint64_t> saved) : words_(std::move(saved)), reading_(true) {}

    template <class... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

    template <class Items, class Fields>
    void list(Items& items, const Fields& fields) {
        std::uint64_t count = items.size();
        pass(count);
        whole_ = whole_ && (!reading_ || count <= words_.size() - next_);
        if (!whole_) return;
        items.resize(static_cast<std::size_t>(count));
        for (auto& item : items) fields(item);
    }
    template <class Item, class Fields>
    void maybe(std::optional<Item>& item, const Fields& fields) {
        bool present = item.has_value();
        pass(present);
        if (present) fields(item ? *item : item.emplace());
    }

    /// Whether it is reading, and no word is left.
    [[nodiscard]] bool exhausted() const { return reading_ && next_ == words_.size(); }
    [[nodiscard]] const std::vector<std::uint64_t>& all() const { return words_; }
    /// Every number was finite, and every word was there and was used.
    [[nodiscard]] bool whole() const { return whole_ && (!reading_ || next_ == words_.size()); }

private:
    void pass(std::uint64_t& word) {
        if (!reading_) return words_.push_back(word);
        whole_ = whole_ && next_ < words_.size();
        word = whole_ ? words_[next_++] : 0;
    }
    template <class Value, class Bits = std::uint32_t>
    void pass_bits(Value& value) {
        std::uint64_t word = std::bit_cast<Bits>(value);
        pass(word);
        value = std::bit_cast<Value>(static_cast<Bits>(word));
    }
    void pass(std::uint32_t& count) { pass_bits(count); }
    void pass(int& number) { pass_bits(number); }
    void pass(char& letter) { pass_bits<char, std::uint8_t>(letter); }
    void pass(Tag& tag) { pass_bits<Tag, std::uint64_t>(tag); }
    void pass(steering::Random& random) { pass_bits<steering::Random, std::uint64_t>(random); }
    void pass(float& number) {
        pass_bits(number);
        whole_ = whole_ && std::isfinite(number);
    }
    void pass(bool& flag) {
        std::uint64_t word = flag;
        pass(word);
        flag = word != 0;
    }
    template <class Enum>
    void pass_enum(Enum& value, Enum last) {
        pass_bits<Enum, std::uint8_t>(value);
        whole_ = whole_ && value <= last;
    }
    void pass(Route::Status& status) { pass_enum(status, Route::Status::no_path); }
    void pass(Escape::Status& status) { pass_enum(status, Escape::Status::running); }
    void pass(Vec& v) { (*this)(v.x, v.y, v.z); }
    void pass(Handle& handle) { (*this)(handle.index, handle.generation); }
    void pass(Kinematics& body) { (*this)(body.position, body.velocity, body.forward, body.spin, body.radius); }
    void pass(Sighting& sighting) { (*this)(sighting.handle, sighting.body, sighting.seen); }
    void pass(Joint& joint) { (*this)(joint.position, joint.radius, joint.first); }
    void pass(Effect& effect) {
        std::uint64_t stats = effect.stats.to_ullong();
        pass_items(effect.name);
        (*this)(effect.tag, effect.seconds, stats, effect.scale, effect.add, effect.stun, effect.begun);
        effect.stats = stats;
    }
    template <class Item>
    void pass(std::optional<Item>& item) {
        maybe(item, [this](Item& held) { pass(held); });
    }
    template <class Item>
    void pass(std::vector<Item>& items) {
        pass_items(items);
    }
    template <class Items>
    void pass_items(Items& items) {
        list(items, [this](auto& item) { this->pass(item); });
    }

    std::vector<std::uint64_t> words_;
    std::size_t next_ = 0;
    bool reading_ = false;
    bool whole_ = true;
};

}  // namespace

/// All of an Actor that is saved besides its mind.
class SavedBody {
public:
    [[nodiscard]] static Result<std::vector<std::byte>> save(const Actor& actor) {
        SavedBody saved;
        saved.self_ = actor.physique_;
        saved.stats_.assign(actor.physique_.stats.begin(), actor.physique_.stats.end());
        saved.binding_ = actor.binding_;
        for (const Actor::TargetQuery& query : actor.queries_) saved.rests_.push_back(query.rest);
        saved.placed_ = actor.placed_;
        saved.inactive_ = actor.inactive_;
        Words words;
        saved.pass(words);
        if (!words.whole()) return Error("the actor cannot be saved, since its body holds a number that is not finite");
        return detail::save_with_body(actor.mind_, words.all());
    }

    static Result<> restore(Actor& actor, std::span<const std::byte> bytes, const Species& species) {
        Result<detail::Restored> restored = detail::read_saved(bytes, species.blueprint(), actor.mind_);
        if (!restored) return restored.error();
        if (restored->body.empty()) return Error("the agent was saved without a body; restore it into an `Agent`");
        SavedBody saved;
        Words words(std::move(restored->body));
        saved.pass(words);
        if (!words.whole()) return detail::damaged_save("its body cannot be read");
        const Route& route = saved.self_.journey.route;
        if (!is_sound(route.query.from) || !is_sound(route.query.to) || route.query.radius < 0)
            return detail::damaged_save("its route cannot be read");
        saved.fit(species.data(), restored->retuned);

        actor.species_ = species;
        actor.mind_ = std::move(restored->agent);
        actor.physique_ = std::move(saved.self_);
        actor.binding_ = saved.binding_;
        actor.outcome_.reset();
        actor.queries_.clear();
        for (const std::uint32_t rest : saved.rests_) actor.queries_.push_back({.rest = rest});
        actor.placed_ = saved.placed_;
        actor.inactive_ = saved.inactive_;
        if (restored->retuned) actor.read_stats();
        return {};
    }

private:
    /// The order is that of saved actors, and is fixed for good.
    void pass(Words& words) {
        Physique& self = self_;
        words(self.handle, self.body, self.team, self.tags[0], self.tags[1], self.rank, self.home, self.random, stats_,
              self.effects);
        words(self.enemy, self.enemy_unseen, self.enemy_review, self.attacker, self.since_hit, self.hull.left,
              self.hull.full);
        words(self.destroyed, self.vanishes, self.avoidance.priority, self.avoidance.horizon, self.avoidance.range);
        Route& route = self.journey.route;
        bool blocked = route.status == Route::Status::no_path;
        words(route.corners, route.query.to, route.age, blocked, self.swings);
        words(self.cells, self.knobs, self.steering.linear, self.steering.angular, self.joints);
        words(binding_, rests_, placed_, inactive_);
        // A save may end here. Its actor then keeps to its corners while it looks for its way again.
        has_movement_ = !words.exhausted();
        if (has_movement_) pass_movement(self, words);
    }

    /// In a save without movement, each `nearest` has cells for the things to which it had found no way.
    void drop_cells_of_nearest(const SpeciesData& species) {
        constexpr std::ptrdiff_t words_each = 16;
        std::vector<std::uint64_t>& cells = self_.cells;
        if (cells.size() != species.cells.size() + words_each * species.cells_before_nearest.size()) return;
        for (const std::size_t before : species.cells_before_nearest) {
            const auto first = cells.begin() + static_cast<std::ptrdiff_t>(before);
            cells.erase(first, first + words_each);
        }
    }

    void fit(const SpeciesData& species, bool retuned) {
        std::copy_n(stats_.begin(), std::min(stats_.size(), stat_count), self_.stats.begin());
        if (!has_movement_) drop_cells_of_nearest(species);
        const bool runnable =
            !binding_ || (*binding_ < species.bindings.size() && species.bindings[*binding_].run_by_body);
        const bool same_components =
            self_.cells.size() == species.cells.size() && self_.knobs.size() == species.knobs.size();
        if (!retuned && runnable && same_components) return;
        self_.cells = species.cells;
        self_.knobs = species.knobs;
        self_.journey.forget();
        binding_.reset();
        placed_ = false;
    }

    Physique self_;
    /// As a list, so that a later release may have more.
    std::vector<float> stats_;
    std::optional<std::uint32_t> binding_;
    std::vector<std::uint32_t> rests_;
    bool placed_ = false;
    bool inactive_ = false;
    bool has_movement_ = true;
};

Result<std::vector<std::byte>> save(const Actor& actor) { return SavedBody::save(actor); }

Result<> restore(Actor& actor, std::span<const std::byte> bytes) {
    return detail::noted(actor.mind(), SavedBody::restore(actor, bytes, Species(actor.species())));
}

Result<> restore(Actor& actor, std::span<const std::byte> bytes, SpeciesCache& species) {
    if (detail::saved_as(bytes, actor.species().blueprint())) return restore(actor, bytes);
    const Result<Species> saved = species.get(saved_build(bytes, species.builds()));
    return detail::noted(actor.mind(), saved ? SavedBody::restore(actor, bytes, *saved) : saved.error());
}

}  // namespace ploy::body
