/// All that a game needs. Rules that are built on their own include <orrery/rules.hpp>.
///
/// What is in `orrery::detail`, or takes or gives one of its types, is the engine's own and may change in any version.
#pragma once

#include <orrery/app/draw_colliders.hpp>
#include <orrery/app/game.hpp>
#include <orrery/assets/mesh_builder.hpp>
#include <orrery/render/bursts.hpp>
#include <orrery/render/decal_marks.hpp>
#include <orrery/render/draw_map.hpp>
#include <orrery/rules.hpp>
#include <orrery/ui/hint.hpp>
