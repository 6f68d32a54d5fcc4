#include "choices.hpp"

#include <orrery/app/seeds.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/parse.hpp>
#include <orrery/platform/storage.hpp>

#include <charconv>
#include <filesystem>

namespace orrery {
namespace {

Result<> chooseLevel(const RulesInfo& rules, const std::string& level, Setup& setup) {
    int number = 0;
    const char* end = level.data() + level.size();
    if (const auto parsed = std::from_chars(level.data(), end, number); parsed.ptr == end && !level.empty()) {
        if (number < 1 || number > rules.levels)
            return fail(rules.name, " has no level ", level, ": its levels are 1 to ", rules.levels);
        setup.level = number;
        setup.customLevel.clear();
        return {};
    }
    const Result<Bytes> bytes = readFile(level, Replay::maxCustomLevelBytes);
    if (!bytes) return fail(bytes.error());
    setup.level = 0;
    setup.customLevel = asText(*bytes);
    setup.customLevelName = level;
    return {};
}

Result<> loadIfNamed(const std::optional<std::string>& path, std::optional<Replay>& replay) {
    if (!path) return {};
    Result<Replay> loaded = loadReplay(*path);
    if (!loaded) return fail(loaded.error());
    replay = std::move(*loaded);
    return {};
}

Result<> readSettingsFile(const std::string& path, Settings& settings) {
    const Result<Bytes> bytes = readFile(path, Ini::maxBytes);
    const Result<Ini> file = bytes ? Ini::decode(*bytes, path) : fail(bytes.error());
    if (!file) return fail(file.error());
    for (const std::string& warning : settings.read(*file)) logWarning(warning);
    return {};
}

std::string crashFolderOf(const Game& game) {
    const std::string saves = UserFolders::of(game.rules.name).saves;
    return saves.empty() ? "." : saves + "/crashes";
}

} // namespace

std::string settingsFileOf(const Game& game, const WorldChoice& choice) {
    const std::string folder = UserFolders::of(game.rules.name).settings;
    return choice.config.value_or(folder.empty() ? "" : folder + "/settings.ini");
}

Result<Settings> chooseSettings(const Game& game, const WorldChoice& choice, bool withUsersFile) {
    Settings settings = game.defaultSettings();
    settings.fullScreen = choice.fullScreenByDefault;
    const std::string path = settingsFileOf(game, choice);
    if (std::error_code ignored; choice.config || (withUsersFile && std::filesystem::exists(path, ignored))) {
        const Result<> read = readSettingsFile(path, settings);
        if (!read && choice.config) return fail(read.error());
        if (!read) logWarning(read.error().message);
    }

    std::vector<std::string_view> options;
    options.reserve(game.rules.options.size());
    for (const OptionRange& option : game.rules.options) options.emplace_back(option.name);
    for (const std::string_view assignment : choice.assignments) {
        const std::string_view key = trimmed(assignment.substr(0, assignment.find('=')));
        const Result<> set = settings.set(key, trimmed(assignment.substr(assignment.find('=') + 1)));
        if (!set && findName(key, options)) return fail(set.error());
        if (!set) logWarning(set.error().message);
    }
    return settings;
}

Result<> chooseSetup(const RulesInfo& rules, const WorldChoice& choice, const Settings& settings, Setup& setup) {
    setup.seed = choice.seed.value_or(setup.seed);
    if (setup.options.empty()) setup.options = settings.options(); // a ghost brings its own
    return choice.level ? chooseLevel(rules, *choice.level, setup) : Result<>{};
}

Result<AppOptions> chooseOptions(const Game& game, const PlayRequest& request) {
    if (request.inspect && !game.makeOverlay) return fail("--inspect needs a development build, and this is not one");
    // A run with no window must not depend on whose machine it is on.
    Result<Settings> settings = chooseSettings(game, request.world, !request.headless);
    if (!settings) return fail(settings.error());
    AppOptions options{
        .settings = std::move(*settings),
        .settingsFile = request.headless ? "" : settingsFileOf(game, request.world),
        .savesFolder = request.headless && !request.menu ? "" : UserFolders::of(game.rules.name).saves,
        .freshSeeds = !request.headless && !request.world.seed && !request.ghost,
        .oneRun = request.headless || request.json || request.ticks || request.record || request.replay ||
                  request.screenshot || request.video || request.audio,
        .lockstep = request.headless,
        .drawEveryFrame = !request.headless || request.render,
        .loseContextAt = request.loseContextAt,
        .overlay = !request.headless || request.inspect,
        .overlayOpen = request.inspect,
        .crashFolder = crashFolderOf(game),
    };
    const bool straightIn = options.oneRun || request.autopilot || request.world.level || request.ghost;
    if (game.presentation.titleScreen && !straightIn) options.menu = Menu::title;
    options.menu = request.menu.value_or(options.menu);

    RunPlan& plan = options.plan;
    plan.autopilot = request.autopilot;
    plan.maxTicks = request.ticks.value_or(plan.maxTicks);
    Result<> ready = loadIfNamed(request.replay, plan.replay);
    if (ready) ready = loadIfNamed(request.ghost, plan.ghost);
    if (plan.ghost) plan.setup = plan.ghost->setup;
    if (options.freshSeeds) plan.setup.seed = freshSeed();
    if (ready) ready = chooseSetup(game.rules, request.world, options.settings, plan.setup);
    if (!ready) return fail(ready.error());

    if (request.size) {
        options.settings.width = request.size->x;
        options.settings.height = request.size->y;
    }
    return options;
}

WindowOptions windowFor(const Game& game, const Settings& settings) {
    return {game.presentation.title, {settings.width, settings.height}, settings.fullScreen, settings.vsync};
}

ExitStatus statusOf(const Result<>& result) {
    if (!result) logError(result.error().message);
    return result ? exitDone : exitFailed;
}

} // namespace orrery
