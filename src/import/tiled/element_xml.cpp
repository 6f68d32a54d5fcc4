#include "element.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <utility>

namespace orrery::tiled {
namespace {

class Copier {
public:
    Copier(std::string_view text, const Path* file) : text_(text), file_(file) {}

    /// Offsets come in rising order, so the text is walked once.
    int lineAt(std::ptrdiff_t offset) {
        offset = std::clamp(offset, counted_, std::ssize(text_));
        line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + offset, '\n'));
        counted_ = offset;
        return line_;
    }

    Result<Element> copy(pugi::xml_node node, int depth) {
        Element element{node.name(), file_, lineAt(node.offset_debug())};
        if (depth > TileMap::maxNesting)
            return fail(":", element.line, ": it is nested deeper than the limit of ", TileMap::maxNesting);
        for (const pugi::xml_attribute attribute : node.attributes())
            element.attributes[attribute.name()] = attribute.value();
        for (const pugi::xml_node child : node.children()) {
            element.text += child.value();
            if (child.type() != pugi::node_element) continue;
            Result<Element> copied = copy(child, depth + 1);
            if (!copied) return copied;
            element.children.push_back(std::move(*copied));
        }
        return element;
    }

private:
    std::string_view text_;
    const Path* file_;
    std::ptrdiff_t counted_ = 0;
    int line_ = 1;
};

} // namespace

Result<Element> parseXml(std::string_view text, const Path* file) {
    if (std::cmp_greater(std::count(text.begin(), text.end(), '<'), maxElements))
        return fail(": it is over the limit of ", maxElements, " tags");
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    Copier copier{text, file};
    if (!parsed) return fail(":", copier.lineAt(parsed.offset), ": the XML is damaged: ", parsed.description());
    return copier.copy(document.document_element(), 0);
}

} // namespace orrery::tiled
