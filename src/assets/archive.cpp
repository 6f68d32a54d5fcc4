// The archive format. It is a separate file so that a program which loads no archive does not link it.
#include <orrery/assets/archive.hpp>

#include <orrery/assets/assets.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::string_view tag = "ORRERYPK";
constexpr std::uint32_t version = 1;
constexpr std::size_t headerBytes = tag.size() + 4 + 4;
constexpr std::size_t entryBytes = 4 + 4; // the sizes of its path and of its contents
constexpr std::size_t checksumBytes = 8;

std::uint64_t checksumOf(ByteSpan bytes) {
    return Id::of(asText(bytes)).hash();
}

/// Whether a path is relative, stays inside its folder, and is in canonical form.
bool isPlainPath(std::string_view path) {
    const std::string framed = concat("/", path, "/");
    const auto has = [&](std::string_view part) { return framed.find(part) != std::string::npos; };
    return path.size() <= maxArchivePathBytes && !has("//") && !has("/./") && !has("/../") && !has("\\") &&
           !has({"\0", 1});
}

} // namespace

bool isArchive(ByteSpan bytes) {
    return asText(bytes).starts_with(tag);
}

Result<std::vector<EmbeddedFile>> decodeArchive(ByteSpan bytes, std::string_view name) {
    if (!isArchive(bytes)) return fail(name, ": not an archive that orrery pack wrote");
    ByteReader reader{bytes.subspan(tag.size())};
    const auto found = reader.fixed<std::uint32_t>();
    const auto count = reader.fixed<std::uint32_t>();
    if (reader.ok() && found != version)
        return fail(name, ": its version is ", found, ", and this program reads version ", version, "; pack it again");
    if (count > maxArchiveFiles) return fail(name, ": ", count, " files is over the limit of ", maxArchiveFiles);

    std::vector<EmbeddedFile> files;
    while (files.size() < count) {
        const auto pathBytes = reader.fixed<std::uint32_t>();
        const auto contentBytes = reader.fixed<std::uint32_t>();
        const EmbeddedFile file{asText(reader.raw(pathBytes)), asText(reader.raw(contentBytes))};
        if (!reader.ok()) return fail(name, ": it is cut short, in file ", files.size() + 1, " of ", count);
        if (!isPlainPath(file.path) || (!files.empty() && file.path <= files.back().path))
            return fail(name, ": it is damaged, at the path of file ", files.size() + 1, " of ", count);
        files.push_back(file);
    }
    const auto checksum = reader.fixed<std::uint64_t>();
    if (!reader.ok()) return fail(name, ": it is cut short");
    if (reader.remaining() > 0 || checksum != checksumOf(bytes.first(bytes.size() - checksumBytes)))
        return fail(name, ": it is damaged: its checksum is wrong");
    return files;
}

Result<Bytes> encodeArchive(EmbeddedFiles files) {
    if (files.size() > maxArchiveFiles) return fail(files.size(), " files is over the limit of ", maxArchiveFiles);
    std::vector<EmbeddedFile> sorted{files.begin(), files.end()};
    std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
    std::uint64_t size = headerBytes + checksumBytes;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (!isPlainPath(sorted[i].path)) return fail("\"", sorted[i].path, "\" cannot be a path in an archive");
        if (i > 0 && sorted[i].path == sorted[i - 1].path) return fail("two files have the path ", sorted[i].path);
        size += entryBytes + sorted[i].path.size() + sorted[i].contents.size();
    }
    if (size > maxArchiveBytes) return fail(size, " bytes is over an archive's limit of ", maxArchiveBytes);

    Bytes bytes;
    bytes.reserve(static_cast<std::size_t>(size));
    ByteWriter writer{bytes};
    writer.raw(asBytes(tag));
    writer.fixed(version);
    writer.fixed(static_cast<std::uint32_t>(sorted.size()));
    for (const EmbeddedFile& file : sorted) {
        writer.fixed(static_cast<std::uint32_t>(file.path.size()));
        writer.fixed(static_cast<std::uint32_t>(file.contents.size()));
        writer.raw(asBytes(file.path));
        writer.raw(asBytes(file.contents));
    }
    writer.fixed(checksumOf(bytes));
    return bytes;
}

Result<> Assets::loadArchive(ByteSpan bytes, std::string_view name) {
    const Result<std::vector<EmbeddedFile>> files = decodeArchive(bytes, name);
    if (!files) return fail(files.error());
    const Result<> loaded = load(*files);
    compressTextures();
    if (!loaded) return fail(name, ": ", loaded.error().message);
    return {};
}

} // namespace orrery
