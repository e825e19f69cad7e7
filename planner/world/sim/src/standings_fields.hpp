#pragma once

#include "ploy/sim/tournament.hpp"

// The members of the standings that are merged, written and read alike.
namespace ploy::sim::detail {

template <class Owner, class T = std::uint64_t>
struct Figure {
    const char* key;
    T Owner::* member;
};

inline constexpr std::array<Figure<Standing>, 6> standing_totals{
    {{"fights", &Standing::fights},
     {"wins", &Standing::wins},
     {"draws", &Standing::draws},
     {"ticks", &Standing::ticks},
     {"active_ticks", &Standing::active_ticks},
     {"without_plan_ticks", &Standing::without_plan_ticks}}};
inline constexpr std::array<Figure<Standing, Counts>, 5> standing_counts{{{"fights_against", &Standing::fights_against},
                                                                          {"wins_against", &Standing::wins_against},
                                                                          {"broke_first", &Standing::broke_first},
                                                                          {"actions", &Standing::actions},
                                                                          {"goals", &Standing::goals}}};
inline constexpr std::array<Figure<Standings>, 4> overall_figures{{{"decisive", &Standings::decisive},
                                                                   {"ticks", &Standings::ticks},
                                                                   {"shortest_ticks", &Standings::shortest_ticks},
                                                                   {"longest_ticks", &Standings::longest_ticks}}};

}  // namespace ploy::sim::detail
