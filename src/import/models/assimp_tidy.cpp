// Workarounds for bugs in Assimp 5.2's readers, made by rewriting a file before Assimp sees it.
#include "assimp.hpp"

#include <orrery/core/parse.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace orrery {
namespace {

/// The readers skip a line that is indented or has no line ending.
std::string tidiedLines(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split(text, "\r\n")) lines.append(line).push_back('\n');
    return lines;
}

/// The Collada reader treats a triangle fan as the outline of one polygon, so each triangle becomes a polygon of its
/// own.
void splitFans(pugi::xml_node fans) {
    std::size_t stride = 1;
    for (const pugi::xml_node input : fans.children("input"))
        stride = std::max<std::size_t>(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    std::vector<std::string> triangles;
    for (; !fans.child("p").empty(); fans.remove_child("p")) {
        const std::vector<std::string_view> indices = split(fans.child_value("p"), " \t\r\n");
        for (std::size_t last = 2; (last + 1) * stride <= indices.size(); ++last) {
            std::string& triangle = triangles.emplace_back();
            for (const std::size_t corner : {std::size_t{0}, last - 1, last}) {
                for (std::size_t i = 0; i < stride; ++i) triangle += concat(indices[corner * stride + i], " ");
            }
        }
    }
    fans.set_name("polygons");
    fans.attribute("count").set_value(triangles.size());
    for (const std::string& triangle : triangles) fans.append_child("p").text().set(triangle.c_str());
}

/// The Collada reader ignores a sampler's wraps, and knows only those of Maya's extension, so they are copied there.
void restateWraps(pugi::xml_node effect) {
    std::map<std::string_view, pugi::xml_node> samplers;
    for (const pugi::xpath_node& sampler : effect.select_nodes(".//newparam/sampler2D"))
        samplers[sampler.parent().attribute("sid").value()] = sampler.node();
    for (const pugi::xpath_node& found : effect.select_nodes(".//texture")) {
        pugi::xml_node texture = found.node();
        const pugi::xml_node sampler = samplers[texture.attribute("texture").value()];
        for (const auto& [standard, axis] : {std::pair{"wrap_s", "U"}, std::pair{"wrap_t", "V"}}) {
            const std::string_view mode = sampler.child_value(standard);
            const bool mirrors = mode.starts_with("MIRROR");
            if (!mirrors && mode != "CLAMP" && mode != "BORDER") continue;
            pugi::xml_node maya = texture.prepend_child("extra").append_child("technique");
            maya.append_attribute("profile") = "MAYA";
            maya.append_child(concat(mirrors ? "mirror" : "wrap", axis).c_str()).text().set(mirrors);
        }
    }
}

/// The Collada reader drops a material's bindings to sets of coordinates, and goes by the number in a texture's
/// `texcoord`. So that becomes the bound set's place among those of its mesh, which is how the reader numbers them.
void renumberUvSets(pugi::xml_node root) {
    const auto urlOf = [](pugi::xml_node node) { return concat("#", node.attribute("id").value()); };
    std::map<std::string, std::set<unsigned>> sets; // by the geometry's URL
    for (const pugi::xpath_node& geometry : root.select_nodes("library_geometries/geometry")) {
        std::set<unsigned>& own = sets[urlOf(geometry.node())];
        for (const pugi::xpath_node& input : geometry.node().select_nodes("mesh/*/input[@semantic='TEXCOORD']"))
            own.insert(input.node().attribute("set").as_uint());
    }
    for (const pugi::xpath_node& skin : root.select_nodes("library_controllers/controller/skin"))
        sets[urlOf(skin.parent())] = sets[skin.node().attribute("source").value()];

    std::map<std::string, std::string> effects; // by the material's URL
    for (const pugi::xpath_node& effect : root.select_nodes("library_materials/material/instance_effect"))
        effects[urlOf(effect.parent())] = effect.node().attribute("url").value();

    std::map<std::pair<std::string, std::string>, int> places; // by effect and name
    for (const pugi::xpath_node& found : root.select_nodes(".//instance_material/bind_vertex_input")) {
        const pugi::xml_node material = found.parent();
        const std::set<unsigned>& own = sets[material.parent().parent().parent().attribute("url").value()];
        if (const auto set = own.find(found.node().attribute("input_set").as_uint()); set != own.end()) {
            places.try_emplace(
                {effects[material.attribute("target").value()], found.node().attribute("semantic").value()},
                static_cast<int>(std::distance(own.begin(), set)));
        }
    }
    for (const pugi::xpath_node& effect : root.select_nodes("library_effects/effect")) {
        for (const pugi::xpath_node& name : effect.node().select_nodes(".//texture/@texcoord")) {
            if (const auto place = places.find({urlOf(effect.node()), name.attribute().value()}); place != places.end())
                name.attribute().set_value(place->second);
        }
    }
}

/// The Collada reader accepts only UTF-8, fails on a colour that starts with a space, and treats a missing bind shape
/// matrix as all zeros.
Result<std::string> tidiedCollada(Conversion& conversion, ByteSpan bytes) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (parsed.encoding == pugi::encoding_utf8) { // and not one that its mark or its declaration names
        if (Result<std::string> text = conversion.text(conversion.path(), bytes); !text) return text;
    }
    if (!parsed) return fail("the XML is damaged at byte ", parsed.offset, ": ", parsed.description());
    const pugi::xml_node root = document.document_element();
    if (!root.select_node("library_geometries/geometry/mesh/polygons/ph").node().empty())
        return fail("it has polygons with holes (<ph>), which are not read; export it with its faces triangulated");
    for (const pugi::xpath_node& fans : root.select_nodes("library_geometries/geometry/mesh/trifans"))
        splitFans(fans.node());
    for (const pugi::xpath_node& skin :
         root.select_nodes("library_controllers/controller/skin[not(bind_shape_matrix)]"))
        skin.node().prepend_child("bind_shape_matrix").text().set("1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1");
    for (const pugi::xpath_node& effect : root.select_nodes("library_effects/effect")) restateWraps(effect.node());
    renumberUvSets(root);
    std::ostringstream text;
    document.save(text, "", pugi::format_raw, pugi::encoding_utf8);
    return std::move(text).str();
}

struct PlyElement {
    struct Property {
        bool isList = false;
        bool isWhole = false;
    };

    std::string_view name{};
    std::int64_t rows = 0;
    std::vector<Property> properties{};
};

std::vector<PlyElement> plyElementsOf(std::span<const std::string_view> header) {
    std::vector<PlyElement> elements;
    for (const std::string_view line : header) {
        const std::vector<std::string_view> words = split(line, " \t");
        if (words.size() < 3) continue;
        if (words[0] == "element")
            elements.push_back({words[1], static_cast<std::uint32_t>(parseInteger(words[2]).value_or(0))});
        if (words[0] != "property" || elements.empty()) continue;
        const std::string_view type = words[words.size() - 2];
        elements.back().properties.push_back({words[1] == "list", !type.starts_with("float") && type != "double"});
    }
    return elements;
}

/// The PLY reader misreads integers such as "3.0" and "+3", and invents the values that a short row lacks.
Result<> appendPlyRow(const PlyElement& element, std::string_view row, std::string& text) {
    const std::vector<std::string_view> words = split(row, " \t");
    auto word = words.begin();
    const auto take = [&](bool isWhole) -> Result<std::int64_t> {
        if (word == words.end()) return fail("has too few numbers");
        const std::string_view taken = *word++;
        if (!isWhole) {
            text.append(taken) += ' ';
            return 0;
        }
        const double number = parseNumber(taken).value_or(0.5);
        if (number != std::floor(number) || std::abs(number) > UINT32_MAX)
            return fail("has \"", ShortText{taken}.view(), "\", which is not a whole number");
        text += concat(static_cast<std::int64_t>(number), " ");
        return static_cast<std::int64_t>(number);
    };
    for (const PlyElement::Property& property : element.properties) {
        const Result<std::int64_t> count = property.isList ? take(true) : 1;
        if (!count) return fail(count.error());
        for (std::int64_t i = 0; i < *count; ++i) {
            if (const Result<std::int64_t> taken = take(property.isWhole); !taken) return fail(taken.error());
        }
    }
    text += '\n';
    return {};
}

/// The PLY reader silently accepts a truncated ASCII file.
Result<std::string> tidiedTextPly(std::string_view file) {
    const std::vector<std::string_view> lines = split(file, "\r\n");
    auto line = std::find(lines.begin(), lines.end(), "end_header");
    if (line == lines.end()) return fail("not a PLY file, or one that is cut short");
    const std::span header{lines.begin(), ++line};
    const std::vector<PlyElement> elements = plyElementsOf(header);
    std::int64_t stated = 0;
    for (const PlyElement& element : elements) stated += element.rows;
    if (lines.end() - line < stated)
        return fail("the file is cut short: it has ", lines.end() - line, " of its ", stated, " rows");

    std::string text;
    for (const std::string_view it : header) text.append(it) += '\n';
    for (const PlyElement& element : elements) {
        for (std::int64_t row = 0; row < element.rows; ++row) {
            if (const Result<> added = appendPlyRow(element, *line++, text); !added)
                return fail(element.name, " ", row + 1, " of ", element.rows, " ", added.error().message);
        }
    }
    return text;
}

/// The PLY reader takes a first data byte of 10 as the end of a CRLF, so the header is always made to end with a CRLF.
Result<std::string> tidiedPly(Conversion& conversion, ByteSpan bytes) {
    constexpr std::string_view last = "end_header";
    const std::string_view text = asText(bytes);
    const std::size_t end = text.find(last);
    if (text.substr(0, end).find("format binary") == std::string_view::npos) {
        const Result<std::string> file = conversion.text(conversion.path(), bytes);
        return file ? tidiedTextPly(*file) : file;
    }
    const std::size_t data = text.find('\n', end);
    if (data == std::string_view::npos) return fail("the file is cut short");
    return concat(tidiedLines(text.substr(0, end)), last, "\r", text.substr(data));
}

/// The STL reader accepts only lower-case keywords, and drops a facet's vertices after the third.
Result<std::string> tidiedTextStl(std::string_view file) {
    std::string text;
    int facets = 0;
    int corners = 0;
    for (const std::string_view original : split(file, "\r\n")) {
        std::string line = lowerCaseOf(original);
        if (line.starts_with("solid")) line = concat("solid", original.substr(5)); // whose name stays as it is
        if (line.starts_with("vertex")) ++corners;
        if (line.starts_with("endfacet")) {
            ++facets;
            if (corners != 3) return fail("facet ", facets, " has ", corners, " corners, and those of STL have 3");
            corners = 0;
        }
        text.append(line) += '\n';
    }
    const bool ends = text.ends_with("endfacet\n") || text.find("endsolid") != std::string::npos;
    if (!text.starts_with("solid") || !ends) return fail("not an STL file, or one that is cut short");
    return text;
}

/// The header of a binary STL file may also start with "solid", so the reader recognises one only by its exact length.
Result<std::string> tidiedStl(Conversion& conversion, ByteSpan bytes) {
    ByteReader reader{bytes};
    reader.raw(80);
    const std::uint64_t length = 84 + std::uint64_t{reader.fixed<std::uint32_t>()} * 50;
    if (reader.ok() && length > 84 && length <= bytes.size()) return std::string{asText(bytes.first(length))};
    const Result<std::string> text = conversion.text(conversion.path(), bytes);
    if (!text) return fail("not an STL file, or one that is cut short; as text, it must be UTF-8");
    return tidiedTextStl(*text);
}

} // namespace

Result<std::string> tidiedForAssimp(Conversion& conversion, ByteSpan bytes) {
    const std::string extension = extensionOf(conversion.name());
    if (extension == ".dae") return tidiedCollada(conversion, bytes);
    if (extension == ".ply") return tidiedPly(conversion, bytes);
    if (extension == ".stl") return tidiedStl(conversion, bytes);
    return std::string{asText(bytes)};
}

} // namespace orrery
