// The parts that a program can use with no game.
#include <orrery/app/saves.hpp>
#include <orrery/app/seeds.hpp>
#include <orrery/assets/archive.hpp>
#include <orrery/assets/gltf.hpp>
#include <orrery/assets/synth.hpp>
#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>
#include <orrery/core/url.hpp>
#include <orrery/orrery.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>
#include <orrery/testing/test.hpp>

using namespace orrery;

namespace {

bool near(float a, float b) {
    return std::abs(a - b) < 1e-4f;
}

} // namespace

ORRERY_TEST("text, numbers and bytes") {
    ORRERY_EXPECT(concat("level ", 3, ' ', 0.5f) == "level 3 0.5" && toHex(255) == "00000000000000ff");
    ORRERY_EXPECT(parseInteger("-12") == -12 && parseNumber("0,5") == 0.5 && parseSwitch("Yes") == true);
    ORRERY_EXPECT(split("a, b", ",").size() == 2 && trimmed(" a ") == "a" && equalIgnoringCase("Ab", "aB"));
    ORRERY_EXPECT(decodeText(Bytes{0xe9}) == utf8(0xe9) && percentEncoded("a b") == "a%20b");
    ORRERY_EXPECT(Id{"a"} == Id::of("a") && Id{"a"}.hash() == 0xaf63dc4c8601ec8c);
    ORRERY_EXPECT(seedOfTheDay(0) == 19700101 && seedOfText(" Comet") == seedOfText("comet"));

    Bytes bytes;
    ByteWriter writer{bytes};
    writer.fixed(std::uint16_t{0x102});
    writer.signedVarint(-2);
    writer.block(asBytes("x"));
    ORRERY_EXPECT(bytes == Bytes{2, 1, 3, 1, 'x'});
    ByteReader reader{bytes};
    ORRERY_EXPECT(reader.fixed<std::uint16_t>() == 0x102 && reader.signedVarint() == -2);
    ORRERY_EXPECT(asText(reader.block()) == "x" && reader.ok() && reader.remaining() == 0);

    Result<Ini> ini = Ini::decode(asBytes("Volume = 5 ; quiet\n"), "a.ini");
    ORRERY_EXPECT(ini);
    Settings settings;
    ORRERY_EXPECT(settings.read(*ini).empty() && settings.volume == 5);
    ini->set("volume", "7");
    ORRERY_EXPECT(asText(ini->encode()) == "Volume = 7 ; quiet\n");
    ORRERY_EXPECT(!readFile("no such file"));
}

ORRERY_TEST("a world by itself") {
    World world;
    const Entity parent = world.spawn(Transform{right});
    const Entity child = world.spawn(Transform{up}, Renderable{"cube"});
    world.attach(child, parent);
    world.beginTick();
    world.get<Transform>(parent).position.x = 3;
    ORRERY_EXPECT(world.worldTransform(child, 0.5f).position == Vec3(2, 1, 0) && world.firstChild(parent) == child);
    world.teleport(parent, {forward});
    world.shiftOrigin(forward);
    world.detach(child);
    ORRERY_EXPECT(world.get<Transform>(child).position == up && !world.has<Attached>(child));
    std::size_t drawn = 0;
    world.eachChunk([&](const Chunk& chunk) { drawn += chunk.column<Renderable>().size(); });
    world.destroy(parent);
    ORRERY_EXPECT(drawn == 1 && world.size() == 1 && !world.alive(parent) && world.find<Transform>(parent) == nullptr);

    std::array<std::size_t, 8> squares{};
    Workers{2}.run(squares.size(), [&](std::size_t task, std::size_t) { squares[task] = task * task; });
    ORRERY_EXPECT(squares[7] == 49);
}

ORRERY_TEST("shapes and broad phases") {
    const Sphere ball{{0, 0.75f, 0}, 0.5f};
    ORRERY_EXPECT(overlaps(ball, OrientedBox{}) && near(contact(ball, OrientedBox{}).value_or(Contact{}).depth, 0.25f));
    ORRERY_EXPECT(near(sweep(ball, -up, Plane{}).value_or(Impact{}).fraction, 0.25f));
    ORRERY_EXPECT(near(raycast(Ray::between(up * 2.f, -up), ball).value_or(RayHit{}).distance, 0.75f));
    ORRERY_EXPECT(overlaps(Circle{{0, 0}, 1}, Rect::around({1, 0}, {1, 1})));
    ORRERY_EXPECT(near(bounds(transformed(ball, {up})).max.y, 2.25f));
    const Result<Sphere> fitted = fitSphere(std::array{up, -up});
    ORRERY_EXPECT(fitted && near(fitted->radius, 1));

    for (const BroadPhase::Method& method : std::array<BroadPhase::Method, 4>{
             BroadPhase::Tree{}, BroadPhase::Grid{}, BroadPhase::SweepAndPrune{}, BroadPhase::AllPairs{}}) {
        BroadPhase broad{method};
        ORRERY_EXPECT(broad.insert(1, bounds(ball)) && broad.insert(4, Box::around(right * 9.f, Vec3{1}), Filter{}));
        ORRERY_EXPECT(broad.findPairs().empty() && broad.move(4, Box::around(up, Vec3{1})));
        const std::span<const BroadPhase::Pair> pairs = broad.findPairs();
        ORRERY_EXPECT(pairs.size() == 1 && pairs[0] == BroadPhase::Pair{1, 4});
    }
}

ORRERY_TEST("assets go through their files and an archive") {
    const Result<Recipe> recipe = decodeRecipe(asBytes(presetRecipe("coin", 1).value_or("")), "coin");
    ORRERY_EXPECT(recipe);
    const Sound sound = synthesize(*recipe);
    const Image image{{2, 2}, Pixel::of(rgb(0x336699))};
    const Bytes wav = encodeWav(sound);
    const Bytes png = encodePng(image);
    const Bytes glb = encodeGlb(Model::of(MeshBuilder{}.box(Vec3{2}).mesh()));
    const Bytes map = encodeTileMap({.size = {1, 1}, .layers = {{.name = "floor", .tiles = {3}}}});
    const std::array<EmbeddedFile, 4> files{
        {{"a.wav", asText(wav)}, {"a.png", asText(png)}, {"a.glb", asText(glb)}, {"a.tilemap", asText(map)}}};
    const Result<Bytes> archive = encodeArchive(files);
    ORRERY_EXPECT(archive);

    Assets assets;
    ORRERY_EXPECT(assets.loadArchive(*archive, "a.pack"));
    ORRERY_EXPECT(assets.sounds.find("a")->samples == sound.samples && *assets.images.find("a") == image);
    ORRERY_EXPECT(assets.models.find("a")->bounds() == Box{Vec3{-1}, Vec3{1}} &&
                  assets.maps.find("a")->layers[0].tiles[0] == 3);
    ORRERY_EXPECT(Font::standard().width("WW") > Font::standard().width("ii"));

    Audio audio{assets};
    ORRERY_EXPECT(audio.openLoopback());
    const VoiceId voice = audio.play("a");
    std::array<std::int16_t, 2048> samples{};
    audio.listen(samples);
    ORRERY_EXPECT(audio.playing(voice) && samples != std::array<std::int16_t, 2048>{});

    Saves saves;
    saves.raise("stars", 3);
    ORRERY_EXPECT(saves.progress("stars") == 3 && saves.best(1) == nullptr);
}

ORRERY_TEST("a renderer by itself") {
    const Result<std::unique_ptr<Platform>> platform = openHeadless({32, 32});
    ORRERY_EXPECT(platform);
    Assets assets;
    assets.materials.add("blue", {.shading = Shading::unlit, .color = rgb(0x0000ff)});
    Result<Renderer> renderer = Renderer::create([&](const char* name) { return (*platform)->glFunction(name); },
                                                 assets, RenderOptions::of(Quality::low));
    ORRERY_EXPECT(renderer);
    Frame frame;
    frame.begin({32, 32});
    frame.camera(Camera::showing({{-1, -1}, {1, 1}}));
    frame.background({black, black});
    frame.draw("quad", {}, {.material = "blue"});
    ORRERY_EXPECT(renderer->render(frame, {.shown = RenderTools::Buffer::picture}));
    const Image picture = renderer->readPicture();
    ORRERY_EXPECT(picture.at(16, 16).b > 250 && picture.at(1, 1).b < 5 && renderer->stats().modelsDrawn == 1);
}
