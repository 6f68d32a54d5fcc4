// Joins the one target of a program to libFuzzer. `--seeds=FOLDER` writes the target's seeds there first.
#include "target.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <random>

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage, readability-non-const-parameter): libFuzzer's
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace orrery::fuzz {
namespace {

using Json = nlohmann::json;

void listValues(Json& value, std::vector<Json*>& values) {
    values.push_back(&value);
    if (!value.is_structured()) return;
    // Not all of a long list, which would crowd out the rest.
    std::size_t left = value.is_array() ? 24 : value.size();
    for (auto child = value.begin(); child != value.end() && left > 0; ++child, --left) listValues(*child, values);
}

/// Changing bytes at random nearly always breaks JSON's syntax, so this changes a value.
void changeValue(Json& root, std::minstd_rand& random) {
    static const Json edges = Json::parse(R"([-1, 0, 1, 2, 3, 4, 5, 6, 16, 255, 5120, 5121, 5122, 5123, 5125, 5126,
        65536, 16777216, 2147483647, 2147483648, 4294967295, 9223372036854775807, 18446744073709551615, -2147483648,
        0.5, 1e-40, 1e9, -1e9, 3e38, 1e300, -1e300, null, true, false, "", [], {}])");
    std::vector<Json*> values;
    listValues(root, values);
    Json& value = *values[random() % values.size()];
    const Json other = *values[random() % values.size()];
    const auto anyOf = [&](auto& list) { return std::next(list.begin(), static_cast<int>(random() % list.size())); };

    const auto choice = random() % 4;
    if (choice == 0) {
        value = other;
    } else if (!value.is_structured() || value.empty()) {
        value = *anyOf(edges);
    } else if (choice == 1) {
        value.erase(anyOf(value));
    } else if (value.is_array()) {
        value.push_back(Json(*anyOf(value)));
    } else if (other.is_object() && !other.empty()) {
        const auto member = anyOf(other);
        value[member.key()] = member.value();
    }
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    constexpr std::string_view flag = "--seeds=";
    for (const std::string_view argument : std::span{*arguments, static_cast<std::size_t>(*count)}) {
        if (!argument.starts_with(flag)) continue;
        for (const Bytes& seed : targets().front().seeds())
            put(concat(argument.substr(flag.size()), "/seed-", toHex(Id::of(asText(seed)).hash())), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    targets().front().run({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    std::minstd_rand random{seed};
    if (size > 0 && data[0] == '{' && random() % 4 != 0) {
        if (Json json = Json::parse(data, data + size, nullptr, false); !json.is_discarded()) {
            changeValue(json, random);
            if (const std::string text = json.dump(); text.size() <= maxSize)
                return text.copy(reinterpret_cast<char*>(data), maxSize);
        }
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage, readability-non-const-parameter)

} // namespace orrery::fuzz
