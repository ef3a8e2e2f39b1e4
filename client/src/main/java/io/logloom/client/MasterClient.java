package io.logloom.client;

import static io.logloom.client.LogloomException.BAD_INPUT;
import static io.logloom.client.LogloomException.FAILED;
import static io.logloom.client.LogloomException.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The master's API. Every failure is a {@link LogloomException}. There is no limit on the time of
 * an answer, since following and flushing take as long as they take.
 */
public final class MasterClient {
  /** An answer that is an array is given as an object, with the array under this name. */
  public static final String ITEMS = "items";

  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
  private static final int CHUNK_BYTES = 64 * 1024;

  private final String url;
  private final @Nullable String token;

  /** Writes the body of a request. */
  @FunctionalInterface
  public interface Upload {
    void writeTo(OutputStream out) throws IOException;
  }

  public MasterClient(String url, @Nullable String token) {
    this.url = checked(url.contains("://") ? url : "http://" + url);
    this.token = token;
  }

  private static String checked(String url) {
    String mistake = "The master's URL must look like http://host:11015, got '" + url + "'";
    try {
      URI uri = new URI(url);
      if (!url.matches("https?://[^?#]+") || uri.getHost() == null || uri.getPort() > 65_535) {
        throw new LogloomException(BAD_INPUT, mistake);
      }
      return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
    } catch (URISyntaxException e) {
      throw new LogloomException(BAD_INPUT, mistake, e);
    }
  }

  /** Without a slash at its end. */
  public String url() {
    return url;
  }

  public JsonObject get(String path, Query query) {
    return readObject(stream(path, query));
  }

  /** Nothing where the master says that there is no such thing. */
  public Optional<JsonObject> find(String path, Query query) {
    try {
      return Optional.of(get(path, query));
    } catch (LogloomException e) {
      if (e.code().equals("NOT_FOUND")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public JsonObject post(String path, Query query) {
    return post(path, query, out -> {});
  }

  public JsonObject post(String path, Query query, Upload upload) {
    return readObject(request("POST", path, query, upload));
  }

  public JsonObject put(String path, Query query, Upload upload) {
    return readObject(request("PUT", path, query, upload));
  }

  /** A long answer. Reading it fails, rather than ends, where the master broke off. */
  public InputStream stream(String path, Query query) {
    return request("GET", path, query, null);
  }

  /** Like that, for a request that has a body. */
  public InputStream stream(String path, Query query, Upload upload) {
    return request("POST", path, query, upload);
  }

  private InputStream request(String method, String path, Query query, @Nullable Upload upload) {
    try {
      HttpURLConnection http =
          (HttpURLConnection) URI.create(url + path + query).toURL().openConnection();
      http.setRequestMethod(method);
      http.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
      if (token != null && !token.isBlank()) {
        http.setRequestProperty("Authorization", "Bearer " + token.strip());
      }
      if (upload != null) {
        http.setDoOutput(true);
        http.setChunkedStreamingMode(CHUNK_BYTES);
        http.setRequestProperty("Content-Type", "application/octet-stream");
        try (OutputStream out = http.getOutputStream()) {
          upload.writeTo(out);
        }
      }
      if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw refusal(http);
      }
      return new Answer(http.getInputStream());
    } catch (IOException e) {
      throw new LogloomException(
          UNAVAILABLE,
          ("Cannot reach the master at %s (%s); start it with 'logloom master start' or"
                  + " 'logloom sandbox', or give its --url")
              .formatted(url, e.getMessage()),
          e);
    }
  }

  private LogloomException refusal(HttpURLConnection http) throws IOException {
    InputStream body = http.getErrorStream();
    if (body == null || !"application/json".equals(http.getContentType())) {
      return notAMaster("it answered with status " + http.getResponseCode());
    }
    JsonObject error = readObject(body);
    return new LogloomException(error);
  }

  private JsonObject readObject(InputStream body) {
    try (body) {
      String json = new String(body.readAllBytes(), UTF_8);
      return JsonObject.parse(json.startsWith("[") ? "{\"" + ITEMS + "\":" + json + "}" : json);
    } catch (IOException e) {
      throw notAMaster("its answer is not JSON");
    }
  }

  private LogloomException notAMaster(String evidence) {
    return new LogloomException(
        FAILED, url + " does not seem to be a Logloom master: " + evidence + "; check --url");
  }

  private static final class Answer extends FilterInputStream {
    Answer(InputStream in) {
      super(in);
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      try {
        return in.read(buffer, offset, length);
      } catch (IOException e) {
        throw new LogloomException(
            FAILED, "The answer is incomplete: the master stopped or failed; see its log", e);
      }
    }
  }
}
