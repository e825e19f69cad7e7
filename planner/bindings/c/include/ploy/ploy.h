/* Ploy's C API, in C99. Include only this header; the others divide it by topic, and c/context.h gives the rules
 * that every function follows. */
#ifndef PLOY_PLOY_H
#define PLOY_PLOY_H

#include "ploy/c/action.h"
#include "ploy/c/agent.h"
#include "ploy/c/chain.h"
#include "ploy/c/context.h"
#include "ploy/c/event.h"
#include "ploy/c/file.h"
#include "ploy/c/memory.h"
#include "ploy/c/plan.h"
#include "ploy/c/steering.h"
#include "ploy/c/storage.h"
#include "ploy/c/swarm.h"
#include "ploy/c/team.h"
#include "ploy/c/things.h"

#endif
