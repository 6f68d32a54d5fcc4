// Wavefront OBJ with MTL, through tinyobjloader. Its callbacks are used, since its own lists hold no face of more than
// 255 corners and no material's name with a space.
#include "mtl_material.hpp"
#include "obj_text.hpp"

#include "../side_files.hpp"

#include <orrery/assets/gltf.hpp>
#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>
#include <map>
#include <sstream>

namespace orrery {
namespace {

/// The materials of an OBJ file's libraries, by name.
class MtlLibraries {
public:
    MtlLibraries(Conversion& conversion, ImportedModel& imported) : conversion_(conversion), imported_(imported) {}

    /// `names` is one name, which may have spaces, or else several.
    void read(std::string_view names) {
        const auto find = [&](std::string_view name) { return findSideFile(conversion_, name, conversion_.path()); };
        std::vector<std::string_view> each = split(names, " \t");
        const auto isLibrary = [](std::string_view name) { return extensionOf(name) == ".mtl"; };
        if (find(names) || !std::all_of(each.begin(), each.end(), isLibrary)) each = {names};
        for (const std::string_view name : each) {
            std::optional<Path> path = find(name);
            if (!path) {
                warnOf(concat(detail::replaceStrays(name), " is missing"));
                path = find(textOf(conversion_.path().stem()) + ".mtl"); // both were renamed
            }
            if (const Result<> done = path ? readLibrary(*path) : Result<>{}; !done) warnOf(done.error().message);
        }
    }

    /// Only a material that is used has its textures read.
    const ClassicSurface& dressOf(const std::string& name) {
        const auto [entry, isNew] = dresses_.try_emplace(name);
        if (!isNew) return entry->second;
        if (const auto found = materials_.find(name); found != materials_.end())
            return entry->second = convert(found->second.first, found->second.second);
        if (isWhole_ && !materials_.empty() && !name.empty())
            conversion_.warn("no material library has \"", detail::replaceStrays(name), "\"");
        return entry->second = surfaceOf(conversion_, {.color = {0.6f, 0.6f, 0.6f}}, imported_);
    }

private:
    void warnOf(std::string_view fault) {
        conversion_.warn(fault);
        isWhole_ = false;
    }

    Result<> readLibrary(const Path& path) {
        const Result<Bytes> bytes = conversion_.read(path);
        const Result<std::string> text = bytes ? conversion_.text(path, *bytes) : fail(bytes.error());
        const Result<std::string> checked = text ? checkedMtl(conversion_, *text, conversion_.label(path)) : text;
        if (!checked) return fail(checked.error());
        std::istringstream stream{*checked};
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> materials;
        tinyobj::LoadMtl(&numbers, &materials, &stream, nullptr, nullptr);
        for (const tinyobj::material_t& material : materials) materials_[material.name] = {material, path};
        return {};
    }

    /// Its path starts from the library, or failing that from the OBJ file.
    const Texture* textureOf(const std::string& reference, const Path& library) {
        if (reference.empty()) return nullptr;
        const auto [entry, isNew] = textures_.try_emplace({library, reference});
        std::optional<Texture>& texture = entry->second;
        if (isNew) {
            const std::optional<Path> near = findSideImage(conversion_, reference, library);
            const bool isNear = near && conversion_.mayRead(*near);
            const bool useObj = !isNear && findSideImage(conversion_, reference, conversion_.path());
            texture = findTexture(conversion_, reference, useObj ? conversion_.path() : library);
        }
        return texture ? &*texture : nullptr;
    }

    ClassicSurface convert(const tinyobj::material_t& in, const Path& library) {
        const auto find = [&](const std::string& reference) { return textureOf(reference, library); };
        return surfaceOf(conversion_, classicOfMtl(conversion_, in, find), imported_);
    }

    Conversion& conversion_;
    ImportedModel& imported_;
    std::map<std::string, std::pair<tinyobj::material_t, Path>> materials_;
    std::map<std::pair<Path, std::string>, std::optional<Texture>> textures_;
    std::map<std::string, ClassicSurface> dresses_;
    bool isWhole_ = true;
};

/// What the statements say. An object is a part, and its groups are parts within it.
class ObjContents {
public:
    /// Of a position, a texture coordinate and a normal. They count from 1, and 0 is none.
    using Corner = std::array<int, 3>;

    struct Face {
        std::size_t number = 0;
        std::size_t firstCorner = 0;
        std::size_t corners = 0;
    };

    /// The faces of one part that have one material.
    struct Batch {
        std::uint32_t part = 0;
        std::string material{};
        std::vector<Face> faces{};
    };

    ObjContents(const ObjText& text, Model& model) : model_(model) {
        tinyobj::callback_t on;
        on.vertex_cb = [](void* self, float x, float y, float z, float) { of(self).positions.emplace_back(x, y, z); };
        on.normal_cb = [](void* self, float x, float y, float z) { of(self).normals.emplace_back(x, y, z); };
        on.texcoord_cb = [](void* self, float u, float v, float) { of(self).uvs.emplace_back(u, v); };
        on.index_cb = [](void* self, tinyobj::index_t* first, int count) {
            of(self).addCorners({first, static_cast<std::size_t>(count)});
        };
        on.usemtl_cb = [](void* self, const char* name, int) { of(self).material_ = name; };
        on.object_cb = [](void* self, const char* name) {
            of(self).part_ = of(self).object_ = of(self).partOf(0, name);
        };
        on.group_cb = [](void* self, const char** names, int count) {
            std::string name;
            for (int i = 0; i < count; ++i) name += concat(i > 0 ? " " : "", names[i]);
            of(self).part_ = of(self).partOf(of(self).object_, name);
        };
        std::istringstream statements{text.statements};
        tinyobj::LoadObjWithCallback(statements, on, this);

        // No callback is given colours.
        std::istringstream vertices{text.coloredVertices};
        tinyobj::attrib_t attributes;
        std::vector<tinyobj::shape_t> shapes;
        tinyobj::LoadObj(&attributes, &shapes, nullptr, nullptr, nullptr, &vertices);
        const std::vector<float>& rgb = attributes.colors;
        for (std::size_t i = 0; i + 2 < rgb.size(); i += 3)
            colors.push_back({srgbToLinear(rgb[i]), srgbToLinear(rgb[i + 1]), srgbToLinear(rgb[i + 2])});
    }

    std::vector<Vec3> positions;
    std::vector<Color> colors; ///< none, or one for each position
    std::vector<Vec2> uvs;
    std::vector<Vec3> normals;
    std::vector<Corner> corners;
    std::vector<Batch> batches;

private:
    static ObjContents& of(void* self) { return *static_cast<ObjContents*>(self); }

    std::uint32_t partOf(std::uint32_t parent, const std::string& name) {
        if (name.empty() || (parent != 0 && decodeText(asBytes(name)) == model_.parts[parent].name)) return parent;
        const auto [entry, isNew] = parts_.try_emplace({parent, name});
        if (isNew) entry->second = model_.addPart({decodeText(asBytes(name)), parent}, {});
        return entry->second;
    }

    void addCorners(std::span<const tinyobj::index_t> face) {
        if (part_ == 0) part_ = partOf(0, "defaultobject");
        const auto [batch, isNew] = batchNumbers_.try_emplace({part_, material_}, batches.size());
        if (isNew) batches.push_back({part_, material_});
        batches[batch->second].faces.push_back({faces_++, corners.size(), face.size()});
        const auto fromStart = [](int index, std::size_t sofar) {
            const int counted = index + static_cast<int>(sofar) + 1;
            return index < 0 && counted > 0 ? counted : index;
        };
        for (const tinyobj::index_t& it : face) {
            corners.push_back({fromStart(it.vertex_index, positions.size()), fromStart(it.texcoord_index, uvs.size()),
                               fromStart(it.normal_index, normals.size())});
        }
    }

    Model& model_;
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> parts_;
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> batchNumbers_;
    std::uint32_t object_ = 0;
    std::uint32_t part_ = 0;
    std::string material_;
    std::size_t faces_ = 0;
};

/// Null where there is none of that number.
template <class T> const T* numbered(const std::vector<T>& list, int number) {
    return number >= 1 && number <= std::ssize(list) ? &list[static_cast<std::size_t>(number - 1)] : nullptr;
}

Result<Vertex> vertexOfCorner(Conversion& conversion, const ObjContents& contents, ObjContents::Corner corner,
                              const ClassicSurface& dress) {
    const Vec3* position = numbered(contents.positions, corner[0]);
    const Vec2* uv = numbered(contents.uvs, corner[1]);
    const Vec3* normal = numbered(contents.normals, corner[2]);
    if (position == nullptr)
        return fail("a face has vertex ", corner[0], ", and there are ", contents.positions.size());
    if (!std::isfinite(position->x + position->y + position->z)) return fail("vertex ", corner[0], " is out of range");
    if ((uv == nullptr && corner[1] != 0) || (normal == nullptr && corner[2] != 0))
        conversion.warn("its faces have normals or texture coordinates that are not there");

    Vertex vertex{*position, normal != nullptr ? *normal : Vec3{0}};
    if (const Color* color = numbered(contents.colors, corner[0])) vertex.color = *color;
    if (uv != nullptr) vertex.uv = dress.uvOf(*uv);
    return vertex;
}

Result<Mesh> meshOfBatch(Conversion& conversion, const ObjText& text, const ObjContents& contents,
                         const ObjContents::Batch& batch, const ClassicSurface& dress) {
    Mesh mesh;
    std::vector<std::uint32_t> corners;
    for (const ObjContents::Face& face : batch.faces) {
        corners.clear();
        for (const ObjContents::Corner corner : std::span{contents.corners}.subspan(face.firstCorner, face.corners)) {
            const Result<Vertex> vertex = vertexOfCorner(conversion, contents, corner, dress);
            if (!vertex)
                return fail(conversion.label(), ":", text.faceLines[face.number], ": ", vertex.error().message);
            corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(*vertex);
        }
        addFace(conversion, mesh, corners);
    }
    const bool hasNormals = std::any_of(mesh.vertices.begin(), mesh.vertices.end(),
                                        [](const Vertex& it) { return isDirection(it.normal); });
    mendNormals(mesh);
    if (!hasNormals && !mesh.indices.empty()) addSmoothNormals(mesh);
    return mesh;
}

/// Points and lines have no normals to be lit by.
Result<Model::Surface> surfaceOfStrokes(Conversion& conversion, const ObjContents& contents,
                                        const ObjText::Strokes& strokes, const ClassicSurface& dress) {
    Model::Surface surface{.material = {.shading = Shading::unlit,
                                        .color = dress.surface.material.color,
                                        .emissive = dress.surface.material.emissive}};
    surface.mesh.topology = strokes.areLines ? Mesh::Topology::lines : Mesh::Topology::points;
    for (const int position : strokes.positions) {
        Result<Vertex> vertex = vertexOfCorner(conversion, contents, {position, 0, 0}, dress);
        if (!vertex) return fail(vertex.error());
        vertex->normal = up;
        surface.mesh.indices.push_back(static_cast<std::uint32_t>(surface.mesh.vertices.size()));
        surface.mesh.vertices.push_back(*vertex);
    }
    return surface;
}

} // namespace

Result<ImportedModel> readObj(Conversion& conversion, ByteSpan bytes) {
    const Result<std::string> file = conversion.text(conversion.path(), bytes);
    const Result<ObjText> text = file ? checkedObj(conversion, *file) : fail(file.error());
    if (!text) return fail(text.error());
    ImportedModel imported;
    Model& model = imported.model;
    model.addPart({textOf(conversion.path().filename())}, {});
    const ObjContents contents{*text, model};
    if (contents.positions.empty() && contents.corners.empty()) return fail("there is no model in it");
    if (contents.corners.size() > maxModelVertices)
        return fail("it is over the limit of ", maxModelVertices, " vertices");

    MtlLibraries libraries{conversion, imported};
    for (const std::string& names : text->libraries) libraries.read(names);
    for (const ObjContents::Batch& batch : contents.batches) {
        const ClassicSurface& dress = libraries.dressOf(batch.material);
        Result<Mesh> mesh = meshOfBatch(conversion, *text, contents, batch, dress);
        if (!mesh) return fail(mesh.error());
        if (mesh->indices.empty()) continue;
        model.parts[batch.part].surfaces.push_back(static_cast<std::uint32_t>(model.surfaces.size()));
        model.surfaces.emplace_back(dress.surface).mesh = std::move(*mesh);
    }
    for (const ObjText::Strokes& strokes : text->strokes) {
        Result<Model::Surface> surface =
            surfaceOfStrokes(conversion, contents, strokes, libraries.dressOf(strokes.material));
        if (!surface) {
            conversion.leaveOut("points or lines with a vertex that is not there");
            continue;
        }
        model.parts[0].surfaces.push_back(static_cast<std::uint32_t>(model.surfaces.size()));
        model.surfaces.push_back(std::move(*surface));
    }
    return imported;
}

} // namespace orrery
