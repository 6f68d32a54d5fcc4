#include "asset_watch.hpp"

#include <algorithm>

namespace orrery {
namespace {

bool mayHaveSideFiles(const std::string& name) {
    const AssetKind kind = kindOfAsset(name);
    return kind == AssetKind::model || kind == AssetKind::map || kind == AssetKind::font || kind == AssetKind::lighting;
}

} // namespace

void AssetWatch::poll() {
    const auto hurry = [&](const std::string& name) {
        std::erase(queue_, name);
        queue_.push_front(name);
    };
    for (const std::string& name : watch_.takeSaved()) {
        if (saved_.empty()) survey(name);
        saved_.insert(name);
        for (const std::string& asset : broken_) hurry(asset);
        for (const auto& [asset, sources] : sources_) {
            if (std::find(sources.begin(), sources.end(), name) != sources.end()) hurry(asset);
        }
        if (kindOfAsset(name) != AssetKind::none) hurry(name);
    }
}

void AssetWatch::survey(const std::string& near) {
    for (const std::string& name : watch_.names()) {
        if (mayHaveSideFiles(name)) queue_.push_back(name);
    }
    const auto shared = [&](const std::string& name) {
        return std::mismatch(name.begin(), name.end(), near.begin(), near.end()).first - name.begin();
    };
    std::stable_sort(queue_.begin(), queue_.end(), [&](const auto& a, const auto& b) { return shared(a) > shared(b); });
}

std::optional<Result<Converted>> AssetWatch::work() {
    const std::string name = std::move(queue_.front());
    queue_.pop_front();
    const bool known = sources_.contains(name) || saved_.contains(name);
    Result<Converted> converted = packer_.command.empty() ? convertAsset(folder_, name, allowed_)
                                                          : convertAssetApart(packer_, folder_, name, allowed_);
    broken_.erase(name);
    if (!converted) {
        if (!known) return std::nullopt;
        if (std::error_code ignored; std::filesystem::exists(watch_.pathOf(name), ignored)) broken_.insert(name);
        return converted;
    }
    const std::vector<std::string>& sources = sources_[name] = converted->sources;
    const bool changed =
        known || std::any_of(sources.begin(), sources.end(), [&](auto& s) { return saved_.contains(s); });
    if (!changed || converted->files.empty()) return std::nullopt;
    return converted;
}

} // namespace orrery
