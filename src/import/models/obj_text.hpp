// tinyobjloader reads any word as some number, and knows one spelling of each statement. So its input is checked here
// first, and put in that spelling.
#pragma once

#include <orrery/core/result.hpp>

#include <string>
#include <vector>

namespace orrery {

class Conversion;

struct ObjText {
    /// The points, or the lines, that have one material. tinyobjloader has no callback for them.
    struct Strokes {
        std::string material{};
        bool areLines = false;
        std::vector<int> positions{}; ///< counted from 1; two for each line
    };

    std::vector<Strokes> strokes{};
    std::string statements{};             ///< vertices, faces, groups and changes of material
    std::string coloredVertices{};        ///< every "v" statement, where any has a colour
    std::vector<int> faceLines{};         ///< in the file
    std::vector<std::string> libraries{}; ///< what follows each "mtllib"
};

// Their errors start with the label and the line.
Result<ObjText> checkedObj(Conversion& conversion, std::string_view text);

/// A material's `unknown_parameter` has "has_Pr" if it states `Pr`, and so on for each number and colour.
Result<std::string> checkedMtl(Conversion& conversion, std::string_view text, std::string_view label);

} // namespace orrery
