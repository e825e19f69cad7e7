#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "picture.hpp"

int main(int count, char** words) {
    const bool check = count == 3 && std::string_view(words[1]) == "--check";
    if (count != (check ? 3 : 2) || !std::filesystem::is_directory(words[count - 1])) {
        std::cerr << "usage: ploy-pictures [--check] FOLDER\n";
        return 2;
    }
    ploy::pictures::Gallery gallery;
    draw_behaviours(gallery);
    draw_creatures(gallery);
    int status = 0;
    for (const auto& [name, picture] : gallery) {
        const auto path = std::filesystem::path(words[count - 1]) / (name + ".svg");
        if (check) {
            std::ostringstream saved;
            saved << std::ifstream(path).rdbuf();
            if (saved.str() == picture.svg()) continue;
            std::cerr << path.string() << " is out of date. Run: ploy-pictures " << words[count - 1] << '\n';
        } else {
            if (std::ofstream(path) << picture.svg() << std::flush) continue;
            std::cerr << "Cannot write " << path.string() << '\n';
        }
        status = 1;
    }
    return status;
}
