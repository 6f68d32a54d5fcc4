#pragma once

#include <orrery/app/settings.hpp>
#include <orrery/assets/mesh_lods.hpp>
#include <orrery/ui/layout.hpp>
#include <orrery/ui/theme.hpp>
#include <orrery/ui/touch_control.hpp>

#include <optional>

namespace orrery {

/// What a game tells the ready-made screens. A view gives it as `static Presentation presentation()`, and the game then
/// opens on a title screen. One that does not starts at once, and has the other screens behind Esc.
struct Presentation {
    /// A paragraph of "How to play". The controls follow by themselves, for the device in hand.
    struct Tip {
        std::string heading{};
        std::string text{};
        std::optional<Color> color{};
    };

    std::string title{};
    std::string tagline{};
    Theme theme{};
    std::vector<Tip> tips{};
    std::vector<std::string> levelNames{};

    /// The game's own. Read them with `services().settings.get`.
    std::vector<Setting> settings{};

    /// By default, a stick for the first two axes, and a button for each that no tap works.
    std::optional<std::vector<TouchControl>> touchControls{};

    /// The URL of its board, where players have set none. Nothing is sent until they turn online scores on.
    std::string scoreServer{};

    bool deferred = false; ///< the pipeline that it prefers
    bool raceBest = false; ///< a run has the best one of its level as a ghost

    /// Its seeds are worlds that players tell apart. They can then type one or take the day's, and see the scores of
    /// one; and the best that `raceBest` brings is that of the seed.
    bool seeds = false;

    /// For a game with rich scenes. Low quality then draws small models coarsely, which can spoil thin layers, and with
    /// no GPU it halves the scene's width and height. It is set and read as a `bool`.
    detail::LodFlag demanding{};

    bool titleScreen = true;
    int demoLevel = 1; ///< what the autopilot plays first behind the title

    /// For a game that is one long level: the rule option that a link's `?level=` sets.
    std::string levelOption{};
};

/// What the result screen says of a run, besides its score.
struct Summary {
    struct Figure {
        ShortText label{""};
        ShortText value{""};
    };

    ShortText headline{""};
    std::array<Figure, 2> figures{};
    Vec2 anchor = anchors::center; ///< of the panel, to keep it off what the player should see
};

/// The keys of a control that belong to one kind of device, such as "Space, Up or Click". For the player's own
/// layout, give it `Services::keyLabels`.
ShortText describeKeys(std::span<const Key> keys, Controller controller, const KeyLabels& labels = {});

} // namespace orrery
