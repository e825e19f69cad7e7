#include "catalogue.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::body {
namespace {

using model::FactType;

/// Gives a function that turns a measurement into the fact's value.
auto load_scale(const Parameters& p) {
    const FactInfo& fact = *p.fact();
    return [type = fact.type, min = fact.min, max = fact.max,
            above = p.quantity("above", p.has("below") ? -unbounded : 0), below = p.quantity("below", unbounded),
            step = decimal::from_float(p.number("step", fact.type == FactType::integer ? 1 : 0)),
            bands = p.numbers("bands")](const Context& c, float measured) -> double {
        if (type == FactType::boolean) return measured > c(above) && measured < c(below) ? 1 : 0;
        if (type == FactType::enumeration)
            return static_cast<double>(std::ranges::upper_bound(bands, measured) - bands.begin());
        // Rounding up keeps "some is left" apart from "none". The allowance is for a float's own rounding.
        double value = step > 0 ? std::ceil(double{measured} / step * (1 - 1e-6)) : decimal::from_float(measured);
        if (step > 0 && type == FactType::real) value = decimal::multiply(value, step);
        return std::clamp<double>(value + 0.0, min, max);
    };
}

void check_reading(const Parameters& p) {
    const FactInfo& fact = *p.fact();
    const auto only_for = [&](std::string_view name, bool fits, std::string_view type) {
        if (!p.has(name) || fits) return;
        p.refuse(name, text::quote(name) + " is for " + std::string(type) + ", which " + text::quote(fact.name) +
                           " is not; remove it, or change the fact's type");
    };
    only_for("above", fact.type == FactType::boolean, "a bool");
    only_for("below", fact.type == FactType::boolean, "a bool");
    only_for("step", is_number(fact.type), "a number");
    only_for("bands", fact.type == FactType::enumeration, "an enum");
    if (fact.type != FactType::enumeration) return;
    const std::vector<float> bands = p.numbers("bands");
    if (bands.size() + 1 != fact.values.size()) {
        p.refuse("bands", text::quote(fact.name) + " has " + std::to_string(fact.values.size()) +
                              " values, so `bands` needs the " + std::to_string(fact.values.size() - 1) +
                              " numbers between them");
    } else if (!std::ranges::is_sorted(bands)) {
        p.refuse("bands", "`bands` must rise; list the fact's values from the least reading to the greatest");
    }
}

/// The fact changes only once the measurement is past the `margin`.
Sense load_reading(const Parameters& parameters, Measure measure) {
    check_reading(parameters);
    const FactId fact = parameters.domain().find_fact(parameters.fact()->name).value();
    return [measure = std::move(measure), scale = load_scale(parameters), margin = parameters.number("margin"),
            fact](Context& c) {
        const float measured = measure(c);
        const double fresh = scale(c, measured);
        // At first the fact holds only its `initial`, which there is no reason to cling to.
        if (margin == 0 || c.mind.time() == 0) return fresh;
        const double held = c.mind.get(fact);
        const double low = scale(c, std::max(measured - margin, 0.0F));
        const double high = scale(c, measured + margin);
        const bool near = held >= std::min(low, high) && held <= std::max(low, high);
        // A reading of exactly 0, such as no health left, takes effect at once.
        return near && measured != 0 ? held : fresh;
    };
}

}  // namespace

void add_measure(Library& library, Description description, std::string_view unit, Library::Load<Measure> load) {
    description.with(
        {Param::quantity("above", "A bool is true above this. With neither limit, it is true above 0.").in(unit),
         Param::quantity("below", "A bool is true below this.").in(unit),
         Param::number("bands", "For an enum: the readings, rising, at which each later value begins.").in(unit).list(),
         Param::number("step", "An int counts steps of this size, rounded up; a float is rounded up to one.")
             .in(unit)
             .from(1e-6),
         Param::number("margin", "How far past a boundary the reading must go before the fact changes.")
             .in(unit)
             .otherwise(0)
             .from(0)});
    library.add_sense(description, [load = std::move(load)](const Parameters& p) { return load_reading(p, load(p)); });
}

}  // namespace ploy::body
