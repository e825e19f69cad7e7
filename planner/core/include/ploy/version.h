#pragma once

/* For C and C++. The build reads the three numbers from here. */
#define PLOY_VERSION_MAJOR 0
#define PLOY_VERSION_MINOR 1
#define PLOY_VERSION_PATCH 0
#define PLOY_VERSION_STRING "0.1.0"
