#include <orrery/core/files.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include <unistd.h>

namespace orrery {
namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

auto systemFailure(std::string_view verb, const std::string& path, int error = errno) {
    return fail("cannot ", verb, " ", path, ": ", std::generic_category().message(error));
}

bool writeAll(std::FILE* file, ByteSpan bytes) {
    return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
           std::fflush(file) == 0;
}

/// A device or a pipe is written to. Renaming over it would replace it.
bool isStream(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

/// A new file beside its target, which takes the target's place on `commit` and is removed otherwise.
class Replacement {
public:
    explicit Replacement(const std::string& path) : target_(path) {
        std::error_code error;
        if (const fs::path real = fs::canonical(path, error); !error) target_ = real.string(); // keep a link a link
        if (path.empty() || fs::is_directory(target_, error)) {
            errno = path.empty() ? ENOENT : EISDIR;
            return;
        }
        // "x" fails where the name is taken, by another writer or by one that was killed.
        for (int attempt = 0; attempt < 10000 && !file_; ++attempt) {
            temporary_ = concat(target_, ".", attempt, ".tmp");
            file_.reset(std::fopen(temporary_.c_str(), "wbx"));
            if (!file_ && errno != EEXIST) break;
        }
    }

    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;

    ~Replacement() {
        if (file_) std::remove(temporary_.c_str());
    }

    bool opened() const { return file_ != nullptr; }

    bool commit(ByteSpan bytes) {
        if (!writeAll(file_.get(), bytes) || fsync(fileno(file_.get())) != 0) return false;
        if (std::rename(temporary_.c_str(), target_.c_str()) != 0) return false;
        file_.reset();
        return true;
    }

private:
    std::string target_;
    std::string temporary_;
    File file_;
};

} // namespace

Result<Bytes> readFile(const std::string& path, std::size_t maxBytes) {
    const File file{std::fopen(path.c_str(), "rb")};
    if (!file) return systemFailure("read", path);

    // In blocks, since a pipe has no size to ask for.
    Bytes bytes;
    std::array<std::uint8_t, 16384> block{};
    while (std::feof(file.get()) == 0) {
        const std::size_t size = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return systemFailure("read", path);
        if (size > maxBytes - bytes.size()) return fail(path, ": larger than the limit of ", maxBytes, " bytes");
        bytes.insert(bytes.end(), block.data(), block.data() + size);
    }
    return bytes;
}

Result<> writeFile(const std::string& path, ByteSpan bytes) {
    if (isStream(path)) {
        const File file{std::fopen(path.c_str(), "wb")};
        if (!file || !writeAll(file.get(), bytes)) return systemFailure("write", path);
        return {};
    }
    Replacement replacement{path};
    if (!replacement.opened() || !replacement.commit(bytes)) return systemFailure("write", path);
    return {};
}

Result<> checkWritable(const std::string& path) {
    if (isStream(path)) return {};
    const Replacement replacement{path};
    if (!replacement.opened()) return systemFailure("write", path);
    return {};
}

Result<ByteSpan> readFile(EmbeddedFiles files, std::string_view path) {
    for (const EmbeddedFile& file : files) {
        if (file.path == path) return asBytes(file.contents);
    }
    return fail("cannot read ", path, ": no such file is built into the program");
}

} // namespace orrery
