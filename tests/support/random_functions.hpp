#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "ploy/model/document.hpp"

namespace ploy::test {

/// Wraps the numbers of random documents in `if`, `clamp`, `pow`, `sqrt` and curves.
class RandomFunctions {
public:
    explicit RandomFunctions(std::uint64_t seed) : random_(~seed) {}

    /// `rise`, `fall` and `hump`, with inputs from -1 to 9 or less and outputs from 0 to 6.
    std::vector<model::Curve> curves() {
        std::vector<model::Curve> made{{.name = "rise"}, {.name = "fall"}, {.name = "hump"}};
        for (model::Curve& curve : made) {
            curve.smooth = below(2) == 0;
            double input = -1;
            double risen = 0;
            for (int count = 2 + below(4); count > 0; --count) {
                const double output = curve.name == "hump" ? below(5) : curve.name == "rise" ? risen : 6 - risen;
                curve.points.push_back({input, output});
                input += 0.5 * (1 + below(5));
                risen += 0.5 * below(4);
            }
        }
        return made;
    }

    /// A number that depends on `x`, and may be undefined or negative.
    std::string of(const std::string& x, const std::string& condition) {
        std::string text = one_of({"rise(@)", "fall(@)", "hump(@)", "sqrt(@)", "sqrt(@ - 1)", "sqrt(2 - @)",
                                   "pow(@, 2)", "pow(@ - 2, 3)", "pow(@, -1)", "pow(@, 1.5)", "pow(-2, min(@, 3))",
                                   "pow(0.5, @)", "clamp(@, 1, 2)", "clamp(2, 0, @)", "if(?, @, 2)", "if(?, 1, 2 * @)",
                                   "if(@ > 1, 0, @)", "if(@ != 0, 2 / @, 1)", "fall(sqrt(@))"});
        if (const std::size_t at = text.find('?'); at != std::string::npos) text.replace(at, 1, condition);
        for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) text.replace(at, 1, x);
        return text;
    }

private:
    int below(int count) { return static_cast<int>(random_() % static_cast<std::uint64_t>(count)); }
    std::string one_of(const std::vector<std::string>& texts) {
        return texts[static_cast<std::size_t>(below(static_cast<int>(texts.size())))];
    }

    std::mt19937_64 random_;
};

}  // namespace ploy::test
