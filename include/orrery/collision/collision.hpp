/// All of the collision library. It needs only `core`, so it can be used without the rest of the engine.
#pragma once

#include <orrery/collision/broad_phase.hpp>
#include <orrery/collision/fit.hpp>
#include <orrery/collision/flat.hpp>
#include <orrery/collision/narrow_phase.hpp>
#include <orrery/collision/outline.hpp>
