#include <cmath>

#include "assertions.hpp"
#include "ploy/core/text.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::sim {
namespace {

using model::Assertion;

/// `adverb` is empty, or ends in a space.
std::string deed_in_words(const Assertion& one, const std::string& adverb) {
    if (const auto deed = detail::deed_of(one)) return adverb + deed->verb + text::quote(deed->subject);
    if (one.plans) return adverb + "plans " + detail::steps_in_words(*one.plans);
    if (one.holds) return adverb + "has " + text::quote(*one.holds);
    if (one.is == Assertion::Status::winner) return adverb + "wins";
    if (one.is) return "is " + adverb + (one.is == Assertion::Status::destroyed ? "destroyed" : "without a plan");
    return "is " + adverb + "within " + text::rounded(one.distance.value_or(1)) + " of " +
           (one.at ? '(' + text::join(*one.at, ", ", text::rounded) + ')' : text::quote(one.near_to.value_or("")));
}

std::string window_in_words(const Assertion& one) {
    const auto seconds = [](double amount) { return detail::in_hundredths(amount) + " s"; };
    if (one.when == Assertion::When::at_end) return one.before ? " at " + seconds(*one.before) : " at the end";
    if (one.after && one.before) return " between " + seconds(*one.after) + " and " + seconds(*one.before);
    if (one.before) return " in the first " + seconds(*one.before);
    return one.after ? " after " + seconds(*one.after) : "";
}

}  // namespace

std::optional<detail::Deed> detail::deed_of(const Assertion& assertion) {
    if (assertion.starts) return Deed{"starts ", *assertion.starts, EventKind::start};
    if (assertion.finishes) return Deed{"finishes ", *assertion.finishes, EventKind::finish};
    if (assertion.fails) return Deed{"fails ", *assertion.fails, EventKind::fail};
    if (assertion.pursues) return Deed{"pursues ", *assertion.pursues, std::nullopt};
    return std::nullopt;
}

std::string detail::in_hundredths(double number) { return text::number(std::round(number * 100) / 100); }

std::string detail::steps_in_words(std::span<const std::string> steps) {
    return steps.empty() ? "nothing" : text::join(steps, ", ", text::quote);
}

std::string describe(const Assertion& assertion) {
    const char* adverb = assertion.when == Assertion::When::always  ? "always "
                         : assertion.when == Assertion::When::never ? "never "
                                                                    : "";
    const std::string share = assertion.at_least ? " (at least " + std::to_string(*assertion.at_least) + ')' : "";
    return text::quote(assertion.agent) + share + ' ' + deed_in_words(assertion, adverb) + window_in_words(assertion);
}

std::string SceneCheckResult::message() const {
    const auto words = [](const Breach& one) { return "expected that " + one.expected + ", but " + one.actual; };
    return passed() ? "" : "on seed " + std::to_string(seed) + ", " + text::join(breaches, "; ", words);
}

}  // namespace ploy::sim
