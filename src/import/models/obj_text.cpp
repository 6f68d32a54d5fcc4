#include "obj_text.hpp"

#include "../conversion.hpp"

#include <orrery/core/encodings.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace orrery {
namespace {

constexpr std::string_view blanks = " \t";

struct Statement {
    int line = 0;
    std::string_view keyword{};
    std::string_view rest{};

    /// Strips a trailing comment. Use it only where no name can follow, since a name may contain a "#".
    std::vector<std::string_view> words() const { return split(rest.substr(0, rest.find('#')), blanks); }

    bool is(std::string_view keywords) const {
        const std::vector<std::string_view> all = split(keywords, " ");
        return std::any_of(all.begin(), all.end(), [&](std::string_view it) { return equalIgnoringCase(it, keyword); });
    }
};

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text = trimmed(text.substr(word.size()));
    return word;
}

/// Joins a line that ends with a backslash to the next, and passes over comments.
Result<> eachStatement(std::string_view text, std::string_view label, FunctionRef<Result<>(const Statement&)> visit) {
    std::string joined;
    for (int line = 1; !text.empty(); ++line) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        joined += trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (joined.starts_with('#')) joined.clear();
        if (joined.ends_with('\\')) {
            joined.back() = ' ';
            if (!text.empty()) continue;
        }
        Statement statement{line, {}, trimmed(joined)};
        statement.keyword = takeWord(statement.rest);
        if (const Result<> read = statement.keyword.empty() ? Result<>{} : visit(statement); !read)
            return fail(label, ":", line, ": ", read.error().message);
        joined.clear();
    }
    return {};
}

/// Shortens a word for an error message.
std::string excerptOf(std::string_view word) {
    return concat('"', detail::replaceStrays(ShortText{word}.view()), '"');
}

std::size_t takeDigits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
    text.remove_prefix(count);
    return count;
}

bool takeOneOf(std::string_view& text, std::string_view letters) {
    const bool taken = !text.empty() && letters.find(text[0]) != std::string_view::npos;
    if (taken) text.remove_prefix(1);
    return taken;
}

/// Whether a word is a number in C's syntax, with a decimal point or a locale's decimal comma. No exporter writes
/// thousands separators.
bool isDecimal(std::string_view word) {
    takeOneOf(word, "+-");
    std::size_t digits = takeDigits(word);
    if (takeOneOf(word, ".,")) digits += takeDigits(word);
    if (takeOneOf(word, "eE")) {
        takeOneOf(word, "+-");
        if (takeDigits(word) == 0) return false;
    }
    return digits > 0 && word.empty();
}

/// Writes the numbers, with a space before each.
Result<std::string> decimalsOf(std::span<const std::string_view> words, std::size_t least) {
    std::string text;
    for (const std::string_view word : words) {
        if (!isDecimal(word)) return fail(excerptOf(word), " is not a number");
        text.append(" ").append(word);
    }
    if (words.size() < least) return fail("it has ", words.size(), " numbers, and needs ", least);
    std::replace(text.begin(), text.end(), ',', '.');
    return text;
}

/// Such as 7, 7/2, 7//3 or -1/-1/-1.
bool isFaceCorner(std::string_view word) {
    constexpr std::size_t maxDigits = 9; // which an int holds
    for (int part = 0; part < 3; ++part) {
        takeOneOf(word, "+-");
        const std::size_t digits = takeDigits(word);
        if (digits > maxDigits || (digits == 0 && part == 0)) return false;
        if (!takeOneOf(word, "/")) break;
    }
    return word.empty();
}

class ObjChecker {
public:
    explicit ObjChecker(Conversion& conversion) : conversion_(conversion) {}

    Result<> read(const Statement& statement) {
        const auto is = [&](std::string_view keyword) { return equalIgnoringCase(statement.keyword, keyword); };
        if (is("v")) return readVertex(statement);
        if (is("f")) return readFace(statement);
        if (is("vn")) {
            readAttribute(statement, "vn", 3);
        } else if (is("vt")) {
            readAttribute(statement, "vt", 1);
        } else if (is("mtllib")) {
            if (!statement.rest.empty()) text_.libraries.emplace_back(statement.rest);
        } else if (is("usemtl") || is("o") || is("g")) {
            const char* keyword = is("o") ? "o" : "g";
            text_.statements += concat(is("usemtl") ? "usemtl" : keyword, " ", statement.rest, "\n");
            if (is("usemtl")) material_ = statement.rest;
        } else if (statement.is("l p")) {
            readStrokes(statement, is("l"));
        } else if (statement.is("vp cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con")) {
            conversion_.leaveOut("free-form curves and surfaces");
        } else if (!is("s") && !std::exchange(hasUnknown_, true)) {
            conversion_.leaveOut("statements that are not known, the first being ", excerptOf(statement.keyword),
                                 " on line ", statement.line);
        }
        return {};
    }

    ObjText finish() {
        if (!hasColors_) text_.coloredVertices = {};
        return std::move(text_);
    }

private:
    Result<> readVertex(const Statement& statement) {
        const std::vector<std::string_view> words = statement.words();
        const Result<std::string> numbers = decimalsOf(words, 3);
        if (!numbers) return fail("a vertex cannot be read: ", numbers.error().message);
        ++vertices_;
        hasColors_ = hasColors_ || words.size() >= 6;
        for (std::string* text : {&text_.statements, &text_.coloredVertices})
            text->append("v").append(*numbers) += '\n';
        return {};
    }

    /// Exporters write "nan" for the normals and coordinates of faces that have no area.
    void readAttribute(const Statement& statement, std::string_view keyword, std::size_t least) {
        const Result<std::string> numbers = decimalsOf(statement.words(), least);
        if (!numbers && !std::exchange(hasBadAttribute_, true)) {
            conversion_.leaveOut("normals and texture coordinates that cannot be read, the first on line ",
                                 statement.line, ": ", numbers.error().message);
        }
        text_.statements.append(keyword).append(numbers ? *numbers : " 0") += '\n';
    }

    Result<> readFace(const Statement& statement) {
        const std::vector<std::string_view> words = statement.words();
        if (words.empty()) return {};
        text_.statements += 'f';
        for (const std::string_view word : words) {
            if (!isFaceCorner(word)) return fail(excerptOf(word), " is not a corner of a face, such as 7 or 7/2/3");
            text_.statements.append(" ").append(word.substr(0, word.find_last_not_of('/') + 1));
        }
        text_.statements += '\n';
        text_.faceLines.push_back(statement.line);
        return {};
    }

    /// A line goes through all of its vertices.
    void readStrokes(const Statement& statement, bool areLines) {
        const std::vector<std::string_view> words = statement.words();
        if (words.size() < (areLines ? 2u : 1u) || !std::all_of(words.begin(), words.end(), isFaceCorner)) {
            conversion_.leaveOut("points or lines that cannot be read");
            return;
        }
        const auto [entry, isNew] = strokes_.try_emplace({material_, areLines}, text_.strokes.size());
        if (isNew) text_.strokes.push_back({material_, areLines});
        std::vector<int>& positions = text_.strokes[entry->second].positions;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const auto stated = static_cast<int>(parseInteger(words[i].substr(0, words[i].find('/'))).value_or(0));
            const bool isJoint = areLines && i > 0 && i + 1 < words.size();
            positions.insert(positions.end(), isJoint ? 2 : 1, stated < 0 ? stated + vertices_ + 1 : stated);
        }
    }

    Conversion& conversion_;
    ObjText text_;
    std::string material_;
    std::map<std::pair<std::string, bool>, std::size_t> strokes_; ///< by material and kind
    int vertices_ = 0;
    bool hasColors_ = false;
    bool hasUnknown_ = false;
    bool hasBadAttribute_ = false;
};

/// Validates an MTL colour. A single number stands for all three channels.
Result<std::string> checkedMtlColor(const Statement& statement) {
    std::vector<std::string_view> words = statement.words();
    if (words.size() == 1) words.resize(3, std::string_view{words[0]});
    return decimalsOf(words, 3);
}

/// Fills in the numbers that an option may omit, in place of which tinyobjloader would take the file's name.
std::string checkedMtlMap(std::string_view rest) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> standards{
        {{"-o", "0 0 0"}, {"-s", "1 1 1"}, {"-t", "0 0 0"}, {"-mm", "0 1"}}};
    constexpr std::array<std::string_view, 9> ofOneWord{"-blendu", "-blendv",  "-clamp",  "-boost",     "-bm",
                                                        "-type",   "-imfchan", "-texres", "-colorspace"};
    std::string text;
    while (rest.starts_with('-')) {
        std::string_view after = rest;
        const std::string_view option = takeWord(after);
        const auto* const standard =
            std::find_if(standards.begin(), standards.end(), [&](const auto& it) { return it.first == option; });
        if (standard != standards.end()) {
            text += concat(" ", option);
            for (const std::string_view number : split(standard->second, " ")) {
                std::string_view next = after;
                text += concat(" ", isDecimal(takeWord(next)) ? takeWord(after) : number);
            }
        } else if (std::find(ofOneWord.begin(), ofOneWord.end(), option) != ofOneWord.end()) {
            text += concat(" ", option, " ", takeWord(after));
        } else if (option == "-cc") {
            takeWord(after);
        } else {
            break;
        }
        rest = after;
    }
    std::replace(text.begin(), text.end(), ',', '.');
    return concat(text, " ", rest);
}

/// The statement for tinyobjloader, which is empty for one that makes no difference here.
Result<std::string> checkedMtlStatement(const Statement& statement, bool isFromBlender) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> maps{
        {{"map_Kd", "map_Kd"},
         {"map_d", "map_d"},
         {"map_Ke", "map_Ke map_emissive"},
         {"bump", "bump map_bump"},
         {"norm", "norm map_Kn"},
         {"map_Ka", "map_Ka"},
         {"map_Ks", "map_Ks"},
         {"map_Pr", "map_Pr"},
         {"map_Pm", "map_Pm"},
         {"map_Ps", "map_Ps"},
         {"disp", "map_ao"}}}; // a slot that is spare
    const auto after = [](std::string_view keyword, const Result<std::string>& numbers) -> Result<std::string> {
        return numbers ? Result<std::string>{concat(keyword, *numbers, "\nhas_", keyword, " 1")} : numbers;
    };
    if (statement.is("newmtl")) // tinyobjloader's own colour is black
        return concat("newmtl ", statement.rest, "\nKd 0.6 0.6 0.6");
    if (isFromBlender) { // which gives these the meanings of its own material
        if (statement.is("Tf")) return after("Tf", checkedMtlColor(statement));
        if (statement.is("map_Ns")) return concat("map_Pr", checkedMtlMap(statement.rest));
        if (statement.is("map_refl refl")) return concat("map_Pm", checkedMtlMap(statement.rest));
    }
    for (const std::string_view keyword : {"Kd", "Ks", "Ke"}) {
        if (statement.is(keyword)) return after(keyword, checkedMtlColor(statement));
    }
    for (const std::string_view keyword : {"Ns", "d", "Tr", "Ni", "Pr", "Pm", "Ps", "Pc", "Pcr", "aniso", "anisor"}) {
        std::vector<std::string_view> words = statement.words();
        std::erase(words, "-halo");
        if (statement.is(keyword)) return after(keyword, decimalsOf(words, 1));
    }
    for (const auto& [keyword, spellings] : maps) {
        if (statement.is(spellings)) return concat(keyword, checkedMtlMap(statement.rest));
    }
    return "";
}

} // namespace

Result<ObjText> checkedObj(Conversion& conversion, std::string_view text) {
    ObjChecker checker{conversion};
    const Result<> read =
        eachStatement(text, conversion.label(), [&](const Statement& statement) { return checker.read(statement); });
    if (!read) return fail(read.error());
    return checker.finish();
}

Result<std::string> checkedMtl(Conversion& conversion, std::string_view text, std::string_view label) {
    std::string statements;
    const Result<> read = eachStatement(text, label, [&](const Statement& statement) -> Result<> {
        const Result<std::string> checked = checkedMtlStatement(statement, text.starts_with("# Blender"));
        if (!checked) {
            conversion.leaveOut(statement.keyword, " on line ", statement.line, " of ", label, ": ",
                                checked.error().message);
        } else if (!checked->empty()) {
            statements += *checked + '\n';
        } else if (statement.keyword.starts_with("map_") || statement.is("disp decal refl")) {
            conversion.leaveOut("the ", statement.keyword, " textures of ", label);
        }
        return {};
    });
    if (!read) return fail(read.error());
    return statements;
}

} // namespace orrery
