#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "lexer.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::syntax {
namespace {

/// From loosest to tightest.
enum class Level { either, both, negation, comparison, sum, product, sign };

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

Level level_of(Kind infix) {
    switch (infix) {
        case Kind::logical_or: return Level::either;
        case Kind::logical_and: return Level::both;
        case Kind::add:
        case Kind::subtract: return Level::sum;
        case Kind::multiply:
        case Kind::divide: return Level::product;
        default: return Level::comparison;
    }
}

struct Function {
    std::string_view name;
    Kind kind;
    std::size_t least;
    std::size_t most;
    std::string_view takes;
    /// The step that joins the arguments so far, before each one after the second.
    std::optional<Kind> fold = std::nullopt;
};

constexpr Function clamp_function{"clamp", Kind::min, 3, 3, "three numbers, as in `clamp(x, low, high)`", Kind::max};
constexpr auto functions = std::to_array<Function>({
    {"min", Kind::min, 2, SIZE_MAX, "two numbers or more", Kind::min},
    {"max", Kind::max, 2, SIZE_MAX, "two numbers or more", Kind::max},
    {"abs", Kind::abs, 1, 1, "one number"},
    {"floor", Kind::floor, 1, 1, "one number"},
    {"count", Kind::count, 1, 2, {}},
    {"if", Kind::choice, 3, 3, "a condition and two values, as in `if(armed, 1, 5)`"},
    clamp_function,
    {"pow", Kind::pow, 2, 2, "two numbers, as in `pow(x, 2)`"},
    {"sqrt", Kind::sqrt, 1, 1, "one number"},
});

/// What to write in place of a sign that the language does not have.
std::string_view advice_on_stray(std::string_view sign) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 14> advice{{
        {"&", "write `and`"},
        {"|", "write `or`"},
        {"≥", "write `>=`"},
        {"≤", "write `<=`"},
        {"≠", "write `!=`"},
        {"×", "write `*`"},
        {"÷", "write `/`"},
        {"−", "write `-`"},
        {"–", "write `-`"},
        {"^", "write `pow(a, b)` for a power"},
        {"?", "write `if(condition, a, b)`"},
        {"%", "write `a - b * floor(a / b)` for a remainder"},
        {"'", "write an enum's value without quotes"},
        {"\"", "write an enum's value without quotes"},
    }};
    const auto found = std::ranges::find(advice, sign, [](const auto& entry) { return entry.first; });
    return found == advice.end() ? "remove it" : found->second;
}

/// Precedence climbing. Each rule returns false once there is an error.
class Parser {
public:
    explicit Parser(std::string_view text) : text_(text), token_(next_token(text, 0)) { tree_.reserve(4); }

    Result<Tree> expression() {
        if (token_.symbol == Symbol::end) fail("the expression is empty; write one, or remove it");
        if (error_ || !parse(Level::either) || !expect_end()) return Error(std::move(*error_));
        return std::move(tree_);
    }

    Result<Effect> effect() {
        Effect parsed;
        if (!effect_head(parsed) || !parse(Level::either) || !expect_end()) return Error(std::move(*error_));
        parsed.value = std::move(tree_);
        return parsed;
    }

private:
    [[nodiscard]] std::string_view spelling(const Token& token) const {
        return text_.substr(token.span.offset, token.span.length);
    }

    Token take() {
        consumed_ = token_.span.offset + token_.span.length;
        return std::exchange(token_, next_token(text_, consumed_));
    }

    bool fail(std::string message) { return fail(std::move(message), token_.span); }

    bool fail(std::string message, TextSpan span) {
        error_ = Diagnostic{.message = std::move(message), .span = span};
        return false;
    }

    bool emit(Kind kind, std::size_t from, double value = 0) {
        tree_.push_back({kind, value, {from, consumed_ - from}});
        return true;
    }

    bool effect_head(Effect& parsed) {
        if (token_.symbol == Symbol::word_not) {
            take();
            const std::string name(token_.symbol == Symbol::name ? spelling(token_) : "fact");
            return fail("an effect gives a fact a value; write " + text::quote(name + " = false"), {0, text_.size()});
        }
        if (token_.symbol != Symbol::name) return fail("an effect starts with a fact's name, as in `ammo -= 1`");
        const Token fact = take();
        parsed.fact = fact.span;
        if (spelling(fact) == "count" && token_.symbol == Symbol::open)
            return fail("a `count` is read-only; change the things that it counts, with an action of their type",
                        fact.span);
        if (token_.symbol == Symbol::assign) {
            if (token_.operation == Kind::add) parsed.assign = Assign::add;
            if (token_.operation == Kind::subtract) parsed.assign = Assign::subtract;
            take();
            return true;
        }
        if (token_.operation == Kind::equal) return fail("`==` compares; write `=` to give the fact a value");
        if (spelling(token_) == "[") return fail_on_stray();
        if (token_.symbol != Symbol::end)
            return fail("expected `=`, `+=` or `-=` after " + text::quote(spelling(fact)));
        return fail("an effect gives a fact a value, as in " + text::quote(std::string(spelling(fact)) + " = true"));
    }

    bool expect_end() { return token_.symbol == Symbol::end || fail_after_value(); }

    bool fail_after_value() {
        const std::string found = text::quote(spelling(token_));
        switch (token_.symbol) {
            case Symbol::end: return fail("a `(` is never closed; add `)`");
            case Symbol::close: return fail("this `)` closes nothing; remove it, or add `(`");
            case Symbol::comma:
                return fail("unexpected `,`; write decimals with a point, and join conditions with `and`");
            case Symbol::assign:
                if (spelling(token_) == "=") return fail("`=` gives a fact a value; write `==` to compare");
                return fail(found + " changes a fact, which only an effect can do, once");
            case Symbol::stray: return fail_on_stray();
            default: break;
        }
        constexpr std::array<std::string_view, 2> joints{"and", "or"};
        const auto near = text::nearest(spelling(token_), joints);
        return fail("expected an operator before " + found +
                    (near ? "; did you mean " + text::quote(*near) + "?" : ", such as `==` or `and`"));
    }

    bool fail_on_stray() {
        if (spelling(token_) == "[")
            return fail("an index is one name in brackets, with no spaces, as in `held[log]` or `held[self.item]`");
        return fail(text::quote(spelling(token_)) + " is not part of an expression; " +
                    std::string(advice_on_stray(spelling(token_))));
    }

    bool parse(Level loosest) {
        const std::size_t from = token_.span.offset;
        if (!operand(loosest)) return false;
        bool compared = false;
        while (token_.symbol == Symbol::infix && level_of(token_.operation) >= loosest) {
            if (level_of(token_.operation) == Level::comparison && std::exchange(compared, true)) {
                return fail("comparisons do not chain; write `a < b and b < c`");
            }
            const Kind operation = take().operation;
            if (!parse(tighter(level_of(operation)))) return false;
            emit(operation, from);
        }
        return true;
    }

    /// Passes the token that opens the nested part, and parses that.
    bool nested(Level loosest) {
        take();
        if (++depth_ > limits::nesting) {
            return fail("the expression passes the limit of " + std::to_string(limits::nesting) +
                        " levels of nesting; move part of it into a fact with a `formula`");
        }
        const bool parsed = parse(loosest);
        --depth_;
        return parsed;
    }

    bool close_bracket() {
        if (token_.symbol != Symbol::close) return fail_after_value();
        take();
        return true;
    }

    bool operand(Level loosest) {
        const std::size_t from = token_.span.offset;
        switch (token_.symbol) {
            case Symbol::word_not: return nested(std::max(loosest, Level::negation)) && emit(Kind::logical_not, from);
            case Symbol::open: return nested(Level::either) && close_bracket();
            case Symbol::boolean: return emit(Kind::boolean, from, spelling(take()) == "true" ? 1 : 0);
            case Symbol::number: return number();
            case Symbol::name: return name_or_call();
            case Symbol::stray: return fail_on_stray();
            case Symbol::end: return fail("the expression stops short; add a value at its end");
            default:
                if (spelling(token_) == "-") return nested(Level::sign) && emit(Kind::negate, from);
                return fail("expected a name or a number before " + text::quote(spelling(token_)));
        }
    }

    bool number() {
        const auto value = text::parse_number(spelling(token_));
        if (!value) return fail(text::quote(spelling(token_)) + " is not a usable number; write one like `2` or `0.5`");
        return emit(Kind::number, take().span.offset, *value);
    }

    bool name_or_call() {
        const Token name = take();
        const bool before_value = token_.symbol == Symbol::name || token_.symbol == Symbol::open;
        if (before_value && (spelling(name) == "NOT" || spelling(name) == "Not")) {
            return fail("words of the language are in lower case; write `not`", name.span);
        }
        if (token_.symbol != Symbol::open) return emit(Kind::name, name.span.offset);
        const auto known = std::ranges::find(functions, spelling(name), &Function::name);
        if (known == functions.end()) return curve(name);
        return known->kind == Kind::count ? counted(name) : call(name, *known);
    }

    /// Whether the file has that curve is found when a Domain is compiled.
    bool curve(const Token& name) {
        const std::string_view word = spelling(name);
        const std::string unknown = "there is no function " + text::quote(word);
        if (!is_identifier(word)) return fail(unknown + text::suggest(word, function_names()), name.span);
        const auto count = arguments(name, std::nullopt);
        if (!count) return false;
        if (*count == 1) return emit(Kind::curve, name.span.offset, static_cast<double>(word.size()));
        if (text::nearest(word, function_names()))
            return fail(unknown + text::suggest(word, function_names()), name.span);
        return fail(text::quote(word) + " is no function of the language, and a curve takes one number", name.span);
    }

    /// With no condition, every thing of the type counts.
    bool counted(const Token& name) {
        take();
        if (token_.symbol != Symbol::name)
            return fail("`count` starts with a thing type, as in `count(wolf, it.alive)`");
        emit(Kind::thing_type, take().span.offset);
        if (token_.symbol == Symbol::close) {
            emit(Kind::boolean, consumed_, 1);
        } else if (token_.symbol != Symbol::comma) {
            return fail("expected `,` after the thing type, as in `count(wolf, it.alive)`");
        } else if (!nested(Level::either)) {
            return false;
        }
        if (token_.symbol == Symbol::comma) return fail("`count` takes one condition; join them with `and`");
        return close_bracket() && emit(Kind::count, name.span.offset);
    }

    /// Parses them with their brackets, and gives how many there are.
    std::optional<std::size_t> arguments(const Token& name, std::optional<Kind> fold) {
        if (next_token(text_, token_.span.offset + 1).symbol == Symbol::close) return 0;
        std::size_t count = 0;
        do {
            if (!nested(Level::either)) return std::nullopt;
            if (++count > 1 && fold && token_.symbol == Symbol::comma) emit(*fold, name.span.offset);
        } while (token_.symbol == Symbol::comma);
        return close_bracket() ? std::optional(count) : std::nullopt;
    }

    bool call(const Token& name, const Function& function) {
        const auto count = arguments(name, function.fold);
        if (!count) return false;
        if (*count < function.least || *count > function.most)
            return fail(text::quote(function.name) + " takes " + std::string(function.takes), name.span);
        if (function.name == clamp_function.name && has_crossed_limits()) {
            return fail("`clamp` takes its lower limit before its upper one, as in `clamp(x, 0, 100)`; swap them",
                        name.span);
        }
        return emit(function.kind, name.span.offset);
    }

    /// The value of the operand that ends at `last`, if it is written as a plain number.
    [[nodiscard]] std::optional<double> literal_at(std::size_t last) const {
        const bool negative = tree_[last].kind == Kind::negate;
        const Node& node = tree_[negative ? last - 1 : last];
        if (node.kind != Kind::number) return std::nullopt;
        return negative ? -node.value : node.value;
    }

    /// The tree ends in `low max high`.
    [[nodiscard]] bool has_crossed_limits() const {
        const auto high = literal_at(tree_.size() - 1);
        if (!high) return false;
        const auto low = literal_at(tree_.size() - (tree_.back().kind == Kind::negate ? 4 : 3));
        return low && *low > *high;
    }

    std::string_view text_;
    Token token_;
    std::size_t consumed_ = 0;
    std::size_t depth_ = 0;
    Tree tree_;
    std::optional<Diagnostic> error_;
};

}  // namespace

std::span<const Node> whole_count(std::span<const Node> nodes) {
    std::size_t size = 1;
    for (int open = 1; open > 0; ++size) {
        if (nodes[size].kind == Kind::thing_type) ++open;
        if (nodes[size].kind == Kind::count) --open;
    }
    return nodes.first(size);
}

std::span<const std::string_view> function_names() {
    static constexpr auto names = [] {
        std::array<std::string_view, functions.size()> all;
        std::ranges::transform(functions, all.begin(), &Function::name);
        return all;
    }();
    return names;
}

Result<Tree> parse_expression(std::string_view text) { return Parser(text).expression(); }

Result<Effect> parse_effect(std::string_view text) { return Parser(text).effect(); }

}  // namespace ploy::syntax
