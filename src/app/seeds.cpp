#include <orrery/app/seeds.hpp>

#include <orrery/core/parse.hpp>
#include <orrery/core/text.hpp>
#include <orrery/sim/setup.hpp>

#include <chrono>
#include <random>
#include <utility>

namespace orrery {

std::uint64_t seedOfTheDay(std::int64_t secondsSince1970) {
    using namespace std::chrono;
    const year_month_day date{floor<days>(sys_seconds{seconds{secondsSince1970}})};
    return static_cast<unsigned>(int{date.year()}) * 10000 + unsigned{date.month()} * 100 + unsigned{date.day()};
}

std::uint64_t seedOfText(std::string_view text) {
    const std::int64_t number = parseInteger(trimmed(text)).value_or(-1);
    if (number >= 0 && std::cmp_less_equal(number, maxSeed)) return static_cast<std::uint64_t>(number);
    std::string lower{trimmed(text)};
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return Id::of(lower).hash() % 1000000000;
}

std::uint64_t freshSeed() {
    return std::random_device{}() % 1000000;
}

} // namespace orrery
