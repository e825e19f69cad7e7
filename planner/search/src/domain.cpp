#include "ploy/search/domain.hpp"
