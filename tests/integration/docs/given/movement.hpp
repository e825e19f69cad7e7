#pragma once

#include "ploy/detour/navmesh_paths.hpp"

extern dtNavMesh* nav_mesh;
