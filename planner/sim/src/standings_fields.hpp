#pragma once

#include "ploy/sim/standings.hpp"

// The members of the standings that are merged, written and read alike.
namespace ploy::sim::detail {

template <class Owner, class T = std::uint64_t>
struct Figure {
    const char* key;
    T Owner::* member;
};

inline constexpr std::array<Figure<Standing>, 6> standing_totals{{{"fights", &Standing::fights},
                                                                  {"wins", &Standing::wins},
                                                                  {"draws", &Standing::draws},
                                                                  {"ticks", &Standing::ticks},
                                                                  {"active_ticks", &Standing::active_ticks},
                                                                  {"planless_ticks", &Standing::planless_ticks}}};
inline constexpr std::array<Figure<Standing, Counts>, 5> standing_counts{{{"met", &Standing::met},
                                                                          {"beat", &Standing::beat},
                                                                          {"broke_first", &Standing::broke_first},
                                                                          {"actions", &Standing::actions},
                                                                          {"goals", &Standing::goals}}};
inline constexpr std::array<Figure<Standings>, 4> overall_figures{{{"won", &Standings::won},
                                                                   {"ticks", &Standings::ticks},
                                                                   {"shortest_ticks", &Standings::shortest},
                                                                   {"longest_ticks", &Standings::longest}}};

}  // namespace ploy::sim::detail
