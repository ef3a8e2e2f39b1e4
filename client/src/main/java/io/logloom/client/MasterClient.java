package io.logloom.client;

import static io.logloom.client.LogloomException.UNAVAILABLE;
import static io.logloom.client.LogloomException.badInput;
import static io.logloom.client.LogloomException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.AccessApi;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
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

  /** By the URL's text, as for senders, since a name may resolve otherwise the next time. */
  private static final Pattern LOOPBACK_URL =
      Pattern.compile(
          "(?i)http://(localhost|127(\\.(25[0-5]|(2[0-4]|1\\d|[1-9])?\\d)){3}"
              + "|\\[(::1|(0:){7}1)])(:\\d+)?(/.*)?");

  private final String url;
  private final @Nullable String token;
  private final @Nullable SSLSocketFactory sockets;

  /** Writes the body of a request. */
  @FunctionalInterface
  public interface Upload {
    void writeTo(OutputStream out) throws IOException;

    /** A record of {@code io.logloom.client.api} as JSON. */
    static Upload json(Record body) {
      return out -> RecordMapper.write(body, out);
    }
  }

  public MasterClient(String url, @Nullable String token) {
    this(url, token, null);
  }

  /** {@code sockets} say whom to trust, as {@link Authorities} do; null leaves that to Java. */
  public MasterClient(String url, @Nullable String token, @Nullable SSLSocketFactory sockets) {
    this.sockets = sockets;
    this.url = checked(url.contains("://") ? url : "http://" + url);
    this.token = token == null || token.isBlank() ? null : token.strip();
  }

  private static String checked(String url) {
    String mistake = "The master's URL must look like http://host:11015, got '" + url + "'";
    try {
      URI uri = new URI(url);
      if (!url.matches("https?://[^?#]+") || uri.getHost() == null || uri.getPort() > 65_535) {
        throw badInput(mistake);
      }
      return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
    } catch (URISyntaxException e) {
      throw badInput(mistake, e);
    }
  }

  /** Without a slash at its end. */
  public String url() {
    return url;
  }

  public JsonObject get(String path, Query query) {
    return readObject(stream(path, query));
  }

  public <T extends Record> T get(String path, Query query, Class<T> answer) {
    return get(path, query).as(answer);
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

  public <T extends Record> T post(String path, Query query, Class<T> answer) {
    return post(path, query).as(answer);
  }

  public JsonObject post(String path, Query query, Upload upload) {
    return readObject(request("POST", path, query, upload, Duration.ZERO));
  }

  public JsonObject put(String path, Query query, Upload upload) {
    return readObject(request("PUT", path, query, upload, Duration.ZERO));
  }

  /** A long answer. Reading it fails, rather than ends, where the master broke off. */
  public InputStream stream(String path, Query query) {
    return stream(path, query, Duration.ZERO);
  }

  /** Like that, and {@code hints} gets what the answer's header has for its reader. */
  public InputStream download(String path, Query query, Consumer<String> hints) {
    Answer answer = request("GET", path, query, null, Duration.ZERO);
    Optional.ofNullable(answer.hint).ifPresent(hints);
    return answer;
  }

  /** Like that, but it also fails if the master is silent for this long. Zero is no limit. */
  InputStream stream(String path, Query query, Duration silence) {
    return request("GET", path, query, null, silence);
  }

  /** Like that, for a request that has a body. */
  public InputStream stream(String path, Query query, Upload upload) {
    return request("POST", path, query, upload, Duration.ZERO);
  }

  /** Begins a session, for a user and password, a token, or a ticket in {@code authorization}. */
  public AccessApi.Session signIn(
      AccessApi.Credentials credentials, @Nullable String authorization) {
    requirePrivacy();
    try {
      HttpURLConnection http = open("POST", "/v3/session", authorization);
      RecordMapper.write(credentials, http.getOutputStream());
      return readObject(answerOf(http)).as(AccessApi.Session.class);
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  /** Throws unless what is sent to the master is encrypted, or stays on this machine. */
  public void requirePrivacy() {
    if (!url.startsWith("https:") && !isLoopback()) {
      throw badInput(
          "No token or password is sent in clear to %s; use its https:// URL, or localhost on its own host"
              .formatted(url));
    }
  }

  private boolean isLoopback() {
    return LOOPBACK_URL.matcher(url).matches();
  }

  private Answer request(
      String method, String path, Query query, @Nullable Upload upload, Duration silence) {
    if (token != null) {
      requirePrivacy();
    }
    try {
      HttpURLConnection http = open(method, path + query, token == null ? null : "Bearer " + token);
      http.setReadTimeout((int) silence.toMillis());
      if (upload != null) {
        http.setChunkedStreamingMode(CHUNK_BYTES);
        try (OutputStream out = http.getOutputStream()) {
          upload.writeTo(out);
        }
      }
      return answerOf(http);
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private HttpURLConnection open(String method, String target, @Nullable String authorization)
      throws IOException {
    URL address = URI.create(url + target).toURL();
    // The JVM's proxy would carry the token off this machine in clear.
    HttpURLConnection http =
        (HttpURLConnection)
            (isLoopback() ? address.openConnection(Proxy.NO_PROXY) : address.openConnection());
    if (sockets != null && http instanceof HttpsURLConnection https) {
      https.setSSLSocketFactory(sockets);
    }
    http.setRequestMethod(method);
    http.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("Logloom-Client", "java");
    // Where nobody signs in, the users of one edge node would otherwise have one share of reads.
    http.setRequestProperty(
        "Logloom-User", URLEncoder.encode(System.getProperty("user.name"), UTF_8));
    if (authorization != null) {
      http.setRequestProperty("Authorization", authorization);
    }
    if (!method.equals("GET")) {
      http.setDoOutput(true);
      http.setRequestProperty("Content-Type", "application/octet-stream");
    }
    return http;
  }

  private Answer answerOf(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    if (status == HttpURLConnection.HTTP_OK) {
      return new Answer(http.getInputStream(), http.getHeaderField("Logloom-Hint"));
    }
    InputStream body = http.getErrorStream();
    // The JDK drops the body of this refusal where the request was streamed.
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED && (body == null || token != null)) {
      throw LogloomException.unauthorized(
          token == null
              ? "Sign in with 'logloom login', or set LOGLOOM_TOKEN"
              : "The token is wrong, has expired or was revoked; 'logloom login' signs in anew");
    }
    if (body == null || !"application/json".equals(http.getContentType())) {
      throw notAMaster("it answered with status " + status);
    }
    throw new LogloomException(readObject(body));
  }

  private LogloomException unreachable(IOException failure) {
    String remedy =
        failure instanceof SSLException
            ? "check that it speaks TLS under that name, and name a private CA in LOGLOOM_CA_FILE"
            : "start it with 'logloom master start' or 'logloom sandbox', or give its --url";
    return new LogloomException(
        UNAVAILABLE,
        "Cannot reach the master at %s (%s); %s".formatted(url, failure.getMessage(), remedy),
        failure);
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
    return failed(url + " does not seem to be a Logloom master: " + evidence + "; check --url");
  }

  private static final class Answer extends FilterInputStream {
    final @Nullable String hint;

    Answer(InputStream in, @Nullable String hint) {
      super(in);
      this.hint = hint;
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
        throw failed("The answer is incomplete: the master stopped or failed; see its log", e);
      }
    }
  }
}
