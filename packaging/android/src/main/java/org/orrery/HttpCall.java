package org.orrery;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;

/** One request, on a thread of its own, with the system's TLS. src/platform/http_android.cpp uses the fields by name. */
final class HttpCall {
    /** Null until it has ended, and set last. Where the status is 0, it says why there was no answer. */
    volatile byte[] answer;
    volatile int status;
    volatile int retryAfterSeconds;
    volatile boolean abandoned;

    /** With a null body it is a GET. */
    HttpCall(byte[] url, byte[] body, int maxAnswerBytes) {
        Thread thread = new Thread(() -> {
            try {
                answer = carryOut(new String(url, StandardCharsets.UTF_8), body, maxAnswerBytes);
            } catch (IOException | RuntimeException fault) {
                status = 0;
                answer = String.valueOf(fault.getMessage()).getBytes(StandardCharsets.UTF_8);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private byte[] carryOut(String url, byte[] body, int maxAnswerBytes) throws IOException {
        if (!url.matches("(?i)https?://.*")) throw new IOException("the address is not http or https");
        long start = System.nanoTime();
        HttpURLConnection connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
        try {
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(10_000);
            connection.setReadTimeout(25_000);
            connection.setRequestProperty("User-Agent", "Orrery");
            if (body != null) {
                connection.setDoOutput(true);
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(body);
                }
            }
            status = connection.getResponseCode();
            retryAfterSeconds = connection.getHeaderFieldInt("Retry-After", 0);
            try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
                return in != null ? read(in, maxAnswerBytes, start) : new byte[0];
            }
        } finally {
            connection.disconnect();
        }
    }

    private byte[] read(InputStream in, int maxBytes, long start) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] block = new byte[16384];
        for (int size = in.read(block); size >= 0 && !abandoned; size = in.read(block)) {
            if (size > maxBytes - all.size()) throw new IOException("the answer is too large");
            if (System.nanoTime() - start > TimeUnit.MINUTES.toNanos(1)) throw new IOException("the answer is too slow");
            all.write(block, 0, size);
        }
        return all.toByteArray();
    }
}
