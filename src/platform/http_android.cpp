// The other half of org.orrery.HttpCall. Use it on the thread that runs `main`: no other can find the app's classes.
#include <orrery/platform/http.hpp>

#include <jni.h>

#include <algorithm>

extern "C" void* SDL_AndroidGetJNIEnv(); // NOLINT(readability-identifier-naming): SDL's

namespace orrery {
namespace {

/// Frees, as it ends, each reference that was made while it lived.
class Java {
public:
    Java() : env_(static_cast<JNIEnv*>(SDL_AndroidGetJNIEnv())) { env_->PushLocalFrame(8); }
    Java(const Java&) = delete;
    Java& operator=(const Java&) = delete;
    ~Java() { env_->PopLocalFrame(nullptr); }

    JNIEnv* operator->() const { return env_; }

    /// Text goes as bytes too, since JNI's strings are not quite UTF-8.
    jbyteArray arrayOf(ByteSpan bytes) const {
        const auto size = static_cast<jsize>(bytes.size());
        jbyteArray array = env_->NewByteArray(size);
        if (size > 0) env_->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
        return array;
    }

    jfieldID field(jobject object, const char* name, const char* type) const {
        return env_->GetFieldID(env_->GetObjectClass(object), name, type);
    }

private:
    JNIEnv* env_;
};

} // namespace

struct HttpCall::Transfer {
    jobject call = nullptr;
    std::optional<Result<HttpAnswer>> result;
};

HttpCall::HttpCall(HttpRequest request) : transfer_(std::make_unique<Transfer>()) {
    const Java java;
    jclass type = java->FindClass("org/orrery/HttpCall");
    const auto limit = static_cast<jint>(std::min<std::size_t>(request.maxAnswerBytes, INT32_MAX));
    jobject call =
        java->NewObject(type, java->GetMethodID(type, "<init>", "([B[BI)V"), java.arrayOf(asBytes(request.url)),
                        request.body ? java.arrayOf(*request.body) : nullptr, limit);
    transfer_->call = java->NewGlobalRef(call);
}

HttpCall::~HttpCall() {
    const Java java;
    java->SetBooleanField(transfer_->call, java.field(transfer_->call, "abandoned", "Z"), JNI_TRUE);
    java->DeleteGlobalRef(transfer_->call);
}

const Result<HttpAnswer>* HttpCall::result() const {
    auto& [call, result] = *transfer_;
    const Java java;
    if (auto* body = static_cast<jbyteArray>(java->GetObjectField(call, java.field(call, "answer", "[B")));
        body != nullptr && !result) {
        const jsize size = java->GetArrayLength(body);
        HttpAnswer answer{java->GetIntField(call, java.field(call, "status", "I")),
                          std::string(static_cast<std::size_t>(size), ' '),
                          static_cast<double>(java->GetIntField(call, java.field(call, "retryAfterSeconds", "I")))};
        java->GetByteArrayRegion(body, 0, size, reinterpret_cast<jbyte*>(answer.body.data()));
        result = answer.status > 0 ? Result<HttpAnswer>{std::move(answer)} : fail(answer.body);
    }
    return result ? &*result : nullptr;
}

} // namespace orrery
