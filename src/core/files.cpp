#include <orrery/core/detail/file_replacement.hpp>
#include <orrery/core/files.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace orrery {

namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

#ifdef _WIN32

/// Windows' own narrow paths are not UTF-8, and its older C library lacks "x".
std::FILE* openFile(const std::string& path, std::string_view mode) {
    int flags = mode == "rb" ? O_RDONLY : O_WRONLY | O_CREAT;
    if (mode != "rb") flags |= mode == "wbx" ? O_EXCL : O_TRUNC;
    const int handle = _wopen(fs::path{path}.c_str(), flags | O_BINARY, 0666);
    return handle >= 0 ? _fdopen(handle, mode == "rb" ? "rb" : "wb") : nullptr;
}

bool syncFile(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void syncFolderOf(const std::string&) {}

#else

std::FILE* openFile(const std::string& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

bool syncFile(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

/// Makes a renaming last through a power cut.
void syncFolderOf(const std::string& path) {
    const int folder = open((fs::path{path}.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

#endif

auto systemFailure(std::string_view verb, const std::string& path, int error = errno) {
    return fail("cannot ", verb, " ", path, ": ", std::generic_category().message(error));
}

/// A device or a pipe is written to. Renaming over it would replace it.
bool isStream(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

} // namespace

Result<Bytes> readFile(const std::string& path, std::size_t maxBytes) {
    const File file{openFile(path, "rb")};
    if (!file) return systemFailure("read", path);

    const auto tooLarge = [&] { return fail(path, ": larger than the limit of ", maxBytes, " bytes"); };
    Bytes bytes;
    if (struct stat status{}; fstat(fileno(file.get()), &status) == 0) {
        if (std::cmp_greater(status.st_size, maxBytes)) return tooLarge();
        bytes.reserve(static_cast<std::size_t>(status.st_size));
    }

    // In blocks, since a pipe has no size to ask for.
    std::array<std::uint8_t, 16384> block{};
    while (std::feof(file.get()) == 0) {
        const std::size_t size = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return systemFailure("read", path);
        if (size > maxBytes - bytes.size()) return tooLarge();
        bytes.insert(bytes.end(), block.data(), block.data() + size);
    }
    return bytes;
}

Result<> writeFile(const std::string& path, ByteSpan bytes) {
    detail::FileReplacement replacement{path};
    replacement.write(bytes);
    return replacement.commit();
}

Result<> checkWritable(const std::string& path) {
    return isStream(path) ? Result<>{} : detail::FileReplacement{path}.status();
}

detail::FileReplacement::FileReplacement(std::string path) : path_(std::move(path)), target_(path_) {
    std::error_code error;
    if (isStream(path_)) {
        file_ = openFile(path_, "wb");
    } else if (path_.empty() || fs::is_directory(path_, error)) {
        errno = path_.empty() ? ENOENT : EISDIR;
    } else {
        if (const fs::path real = fs::canonical(path_, error); !error) target_ = real.string(); // keep a link a link
        // "x" fails where the name is taken, by another writer or by one that was killed.
        for (int attempt = 0; attempt < 10000 && file_ == nullptr; ++attempt) {
            temporary_ = concat(target_, ".", attempt, ".tmp");
            file_ = openFile(temporary_, "wbx");
            if (file_ == nullptr && errno != EEXIST) break;
        }
    }
    check(file_ != nullptr);
    if (file_ == nullptr) temporary_.clear();
}

detail::FileReplacement::~FileReplacement() {
    if (file_ != nullptr) std::fclose(file_);
    if (std::error_code ignored; !temporary_.empty()) fs::remove(temporary_, ignored);
}

void detail::FileReplacement::check(bool succeeded) {
    if (!succeeded && error_ == 0) error_ = errno != 0 ? errno : EIO;
}

Result<> detail::FileReplacement::status() const {
    if (error_ != 0) return systemFailure("write", path_, error_);
    return {};
}

void detail::FileReplacement::write(ByteSpan bytes) {
    if (error_ == 0 && !bytes.empty()) check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

Result<> detail::FileReplacement::flush() {
    if (error_ == 0 && file_ != nullptr) check(std::fflush(file_) == 0);
    return status();
}

Result<> detail::FileReplacement::commit() {
    if (!flush() || temporary_.empty()) return status();
    check(syncFile(file_));
    check(std::fclose(std::exchange(file_, nullptr)) == 0); // Windows renames no file that is open
    std::error_code renaming;
    if (error_ == 0) fs::rename(temporary_, target_, renaming);
    if (renaming) error_ = renaming.default_error_condition().value();
    if (error_ != 0) return status();
    temporary_.clear();
    syncFolderOf(target_);
    return {};
}

Result<> makeFolder(const std::string& path) {
    std::error_code error;
    if (!path.empty()) fs::create_directories(path, error);
    if (error) return systemFailure("make the folder", path, error.value());
    return {};
}

Result<ByteSpan> readFile(EmbeddedFiles files, std::string_view path) {
    for (const EmbeddedFile& file : files) {
        if (file.path == path) return asBytes(file.contents);
    }
    return fail("cannot read ", path, ": no such file is built into the program");
}

} // namespace orrery
