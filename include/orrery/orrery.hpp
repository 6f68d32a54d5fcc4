/// All that a game needs. Rules that are built on their own include <orrery/rules.hpp>.
#pragma once

#include <orrery/app/draw_colliders.hpp>
#include <orrery/app/game.hpp>
#include <orrery/assets/mesh_builder.hpp>
#include <orrery/render/draw_map.hpp>
#include <orrery/rules.hpp>
