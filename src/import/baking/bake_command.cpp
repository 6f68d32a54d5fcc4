// `orrery fracture` and `orrery decompose`. The model is converted in another process, as `orrery pack` would convert
// it.
#include <orrery/import/bake.hpp>

#include "../../assets/models/gltf_write.hpp"
#include "../process.hpp"
#include "../worker.hpp"
#include "bake_options.hpp"

#include <orrery/assets/model_pieces.hpp>
#include <orrery/core/detail/json.hpp>
#include <orrery/core/detail/outputs.hpp>

#include <algorithm>

namespace orrery::baking {
namespace {

constexpr const char* fractureHelp = R"(Cut a model into bonded pieces, for a physics::Breakable
Usage: orrery fracture MODEL --out FILE [FLAGS]

  MODEL                  a model of any format that is read; see docs/baking.md
  --out FILE             a .glb file, to keep in the game's LEVELS folder
  --pieces N             about how many, up to 4096; the default is 32
  --seed N               which pattern; the default is 0
  --stretch X,Y,Z        the proportions of a piece: 1,5,1 makes upright splinters
  --inner-color HEX      of the broken faces, such as c8b8a0
  --inner-texture FILE   an image for them
  --inner-size LENGTH    what one repeat of that image covers; the default is 1
  --inner-roughness R    from 0 to 1; the default is 0.9
  --thickness LENGTH     make open surfaces into walls this thick, and do not close their holes
  --hulls N              the most convex hulls for one piece; the default is 4
  --hull-vertices N      the most for one hull; the default is 32
  --tolerance SHARE      how far a hull may stand off its piece, as a share of its size; the default is 0.06
  --preview FILE         also write a .glb of the pieces pulled apart, beside their hulls, for orrery view
  --allow PATH           a folder or file outside MODEL's folder that it may use
  --json                 print what was made as JSON

Example:
  orrery fracture art/vase.obj --pieces 40 --inner-color c87850 --out levels/vase.glb
)";

constexpr const char* decomposeHelp = R"(Give a concave model convex hulls, so that it can be a dynamic body
Usage: orrery decompose MODEL --out FILE [FLAGS]

  MODEL                  a model of any format that is read; see docs/baking.md
  --out FILE             a .glb file, to keep in the game's LEVELS folder
  --hulls N              the most convex hulls, up to 256; the default is 32
  --hull-vertices N      the most for one hull; the default is 64
  --tolerance SHARE      how far a hull may stand off the model, as a share of its size; the default is 0.02
  --thickness LENGTH     make open surfaces into walls this thick, and do not close their holes
  --preview FILE         also write a .glb of the model beside its hulls, for orrery view
  --allow PATH           a folder or file outside MODEL's folder that it may use
  --json                 print what was made as JSON

Example:
  orrery decompose art/mug.fbx --out levels/mug.glb
)";

struct BakeRequest {
    BakeOptions options;
    std::string model{};
    std::string out{};
    std::string preview{};
    std::vector<std::string> allowed{};
    bool json = false;
};

Result<> readBakeFlag(std::string_view flag, std::string_view value, BakeRequest& request) {
    if (flag == "--out" || flag == "--preview") {
        if (extensionOf(value) != ".glb") return fail(flag, " takes a .glb file, not \"", value, "\"");
        (flag == "--out" ? request.out : request.preview) = value;
        return {};
    }
    if (flag == "--allow") {
        if (value.empty()) return fail("--allow takes a folder or a file");
        request.allowed.emplace_back(value);
        return {};
    }
    const Result<> read = request.options.read(
        {.kind = Ini::Line::Kind::entry, .key = std::string{flag.substr(2)}, .value = std::string{value}});
    if (read) return {};
    return read.error().message.starts_with("there is no key") ? fail(flag, " was not expected")
                                                               : fail("--", read.error().message);
}

Result<BakeRequest> parseBakeRequest(std::span<const std::string_view> words, BakeKind kind) {
    BakeRequest request{BakeOptions{kind}};
    for (auto word = words.begin(); word != words.end(); ++word) {
        Result<> read;
        if (*word == "--json") {
            request.json = true;
        } else if (!word->starts_with("--")) {
            if (!request.model.empty()) return fail(*word, " was not expected");
            request.model = *word;
        } else if (const std::size_t sign = word->find('='); sign != std::string_view::npos) {
            read = readBakeFlag(word->substr(0, sign), word->substr(sign + 1), request);
        } else {
            const std::string_view flag = *word;
            read = readBakeFlag(flag, word + 1 != words.end() ? *++word : "", request);
        }
        if (!read) return fail(read.error());
    }
    if (request.model.empty()) return fail("name a model");
    if (request.out.empty()) return fail("say where to write with --out");
    return request;
}

class BakeJob {
public:
    BakeJob(const BakeRequest& request, const Packer& packer) : request_(request), packer_(packer) {
        outputs_.push_back({"--out", request.out});
        if (!request.preview.empty()) outputs_.push_back({"--preview", request.preview});
    }

    Result<Baked> run() {
        for (const detail::NamedPath& output : outputs_) {
            if (const Result<> writable = checkWritable(output.path); !writable) return fail(writable.error());
        }
        Result<Model> model = loadModel();
        if (!model) return fail(model.error());
        std::optional<std::uint32_t> innerImage;
        if (const std::string& path = request_.options.innerTexture(); !path.empty()) {
            const Result<Converted> texture = convert(path, AssetKind::image);
            if (!texture) return fail(texture.error());
            innerImage = static_cast<std::uint32_t>(images_.size());
            images_.push_back({.bytes = texture->files.back().bytes});
        }
        model->images.assign(images_.size(), {}); // they are written from their files

        Result<Baked> baked = request_.options.bake(*model, innerImage);
        if (!baked) return fail(request_.model, ": ", baked.error().message);
        Result<> written = write(request_.out, baked->model);
        if (written && !request_.preview.empty()) {
            const Result<Model> preview = previewOfBaked(baked->model);
            written = preview ? write(request_.preview, *preview) : fail(preview.error());
        }
        if (!written) return fail(written.error());
        return baked;
    }

private:
    /// What it reads is shipped, so it is confined to the file's own folder and those that are allowed.
    Result<Converted> convert(const std::string& path, AssetKind kind) const {
        const Path file = pathOf(path);
        const std::string name = textOf(file.filename());
        if (kindOfAsset(name) != kind)
            return fail(path, ": not a", kind == AssetKind::image ? "n " : " ", nameOf(kind),
                        " of a format that is read; docs/assets.md lists them");
        Result<Converted> converted = convertUnbakedApart(packer_, textOf(file.parent_path()), name, request_.allowed);
        if (!converted) return converted;
        std::vector<detail::NamedPath> inputs;
        for (const std::string& source : converted->sources)
            inputs.push_back({"its input", textOf(file.parent_path() / pathOf(source))});
        if (const Result<> apart = detail::checkOutputsDiffer(outputs_, inputs); !apart) return fail(apart.error());
        return converted;
    }

    Result<Model> loadModel() {
        const Result<Converted> converted = convert(request_.model, AssetKind::model);
        if (!converted) return fail(converted.error());
        const std::vector<EmbeddedFile> files = converted->embedded();
        const auto read = [&](const std::string& path) -> Result<Bytes> {
            const Result<ByteSpan> bytes = readFile(files, path);
            if (!bytes) return fail(bytes.error());
            return Bytes{bytes->begin(), bytes->end()};
        };
        std::vector<Bytes> imageFiles;
        Result<Model> model = loadGltf(converted->files.back().name, read, &imageFiles, wholeGltf);
        for (Bytes& file : imageFiles) images_.push_back({.bytes = std::move(file)});
        return model;
    }

    Result<> write(const std::string& path, const Model& model) const {
        const Bytes bytes = encodeGlbWithAllUvs(model, images_);
        Result<> written;
        withoutInterruption([&] { written = writeFile(path, bytes); });
        return written;
    }

    const BakeRequest& request_;
    const Packer& packer_;
    std::vector<detail::NamedPath> outputs_;
    std::vector<GltfImage> images_;
};

void reportBaked(const BakeRequest& request, const Baked& baked) {
    for (const std::string& warning : baked.warnings) logWarning(request.model, ": ", warning);
    const ModelPieces all = decodePieces(baked.model.pieces).value_or(ModelPieces{});
    if (request.json) {
        detail::printJson({{"pieces", all.pieces.size()},
                           {"hulls", all.hullCount()},
                           {"bonds", all.bonds.size()},
                           {"triangles", baked.model.triangles()},
                           {"volume", detail::jsonNumber(baked.volume)},
                           {"gap", detail::jsonNumber(baked.gap)},
                           {"warnings", baked.warnings}});
        return;
    }
    const auto counted = [](std::size_t count, const char* thing) {
        return concat(count, " ", thing, count == 1 ? "" : "s");
    };
    const bool isWhole = all.pieces.empty() || all.pieces[0].part == ModelPieces::wholeModel;
    detail::printLine(concat(
        "Wrote ", request.out, ": ",
        isWhole ? "" : concat(counted(all.pieces.size(), "piece"), ", ", counted(all.bonds.size(), "bond"), ", "),
        counted(all.hullCount(), "hull")));
}

int bakeCommand(int argc, const char* const* argv, const Packer& packer, BakeKind kind) {
    const std::vector<std::string_view> words(argv + 1, argv + argc);
    if (std::count(words.begin(), words.end(), "--help") + std::count(words.begin(), words.end(), "-h") > 0) {
        std::fputs(kind == BakeKind::fracture ? fractureHelp : decomposeHelp, stdout);
        return 0;
    }
    const Result<BakeRequest> request = parseBakeRequest(words, kind);
    if (!request) {
        logError(request.error().message, " (see --help)");
        return 2;
    }
    const Result<Baked> baked = BakeJob{*request, packer}.run();
    if (baked) {
        reportBaked(*request, *baked);
        return 0;
    }
    logError(baked.error().message);
    if (request->json) detail::printJson({{"error", baked.error().message}});
    return 1;
}

} // namespace
} // namespace orrery::baking

int orrery::detail::fractureCommand(int argc, const char* const* argv, const Packer& packer) {
    return baking::bakeCommand(argc, argv, packer, baking::BakeKind::fracture);
}

int orrery::detail::decomposeCommand(int argc, const char* const* argv, const Packer& packer) {
    return baking::bakeCommand(argc, argv, packer, baking::BakeKind::decompose);
}
