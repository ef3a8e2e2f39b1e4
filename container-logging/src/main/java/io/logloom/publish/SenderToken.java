package io.logloom.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logloom.record.StreamId;
import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the token that a sender presents. A file is read each time, so it can be replaced. */
public final class SenderToken {
  public static final String VARIABLE = "LOGLOOM_TOKEN";
  public static final String FILE_VARIABLE = "LOGLOOM_TOKEN_FILE";
  public static final String HADOOP_VARIABLE = "HADOOP_TOKEN_FILE_LOCATION";

  /** A token can be found by its form, so Hadoop's credentials can be read without Hadoop. */
  private static final Pattern FORM = Pattern.compile("logloom_[0-9a-f]{16}_[0-9a-f]{64}");

  /** Loopback is judged by the URL's text, since a name may resolve differently next time. */
  private static final Pattern PRIVATE_URL =
      Pattern.compile(
          "(?i)https://.*|http://(localhost|127(\\.(25[0-5]|(2[0-4]|1\\d|[1-9])?\\d)){3}"
              + "|\\[(::1|(0:){7}1)])(:\\d+)?(/.*)?");

  private static final int MAX_FILE_BYTES = 4 << 20;

  private SenderToken() {}

  /** The token from the launcher, the token file or the environment, in that order; else empty. */
  static String of(PublisherSettings settings, Map<String, String> environment) throws IOException {
    String given = settings.get(PublisherSettings.TOKEN, "");
    if (!given.isEmpty()) {
      return given;
    }
    String file = settings.get(PublisherSettings.TOKEN_FILE, "");
    return file.isEmpty() ? in(environment) : inOwnFile(file);
  }

  /** From the first of the three variables that is set; an empty string if there is none. */
  public static String in(Map<String, String> environment) throws IOException {
    String given = environment.getOrDefault(VARIABLE, "").trim();
    if (!given.isEmpty()) {
      if (!given.matches("[!-~]+")) {
        // The JDK's own error for a bad header would quote the secret.
        throw new Transport.DeniedException(VARIABLE + " does not hold a token", true);
      }
      return given;
    }
    String file = environment.getOrDefault(FILE_VARIABLE, "");
    if (!file.isEmpty()) {
      return inOwnFile(file);
    }
    for (String credentials :
        environment.getOrDefault(HADOOP_VARIABLE, "").split("\\s*,\\s*", -1)) {
      // Hadoop skips missing files too.
      String found = new File(credentials).canRead() ? search(credentials) : "";
      if (!found.isEmpty()) {
        return found;
      }
    }
    return "";
  }

  /** Whether what is sent to a URL is encrypted, or stays on this machine. */
  public static boolean isPrivate(String url) {
    return PRIVATE_URL.matcher(url).matches();
  }

  /**
   * Adds the token to a request if there is one and the URL {@link #isPrivate}, and returns whether
   * it did. Otherwise the request goes without a token, since the server may need none.
   */
  static boolean present(PublisherSettings settings, HttpURLConnection http) throws IOException {
    if (!isPrivate(http.getURL().toString())) {
      // A master then does not offer Negotiate, which Java would answer with a Kerberos ticket.
      http.setRequestProperty("Logloom-Client", "java");
      return false;
    }
    String token = of(settings, System.getenv());
    if (!token.isEmpty()) {
      http.setRequestProperty("Authorization", "Bearer " + token);
    }
    return !token.isEmpty();
  }

  /** Throws if the answer refuses the sender. */
  static void check(HttpURLConnection http, boolean presented, StreamId stream) throws IOException {
    int status = http.getResponseCode();
    URL url = http.getURL();
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED && !isPrivate(url.toString())) {
      throw new Transport.DeniedException(
          "http://"
              + url.getAuthority()
              + " wants a token, and none is sent in clear to another host; use an https:// URL",
          true);
    } else if (status == HttpURLConnection.HTTP_FORBIDDEN) {
      throw new Transport.DeniedException("The token lacks the right write:" + stream, false);
    } else if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw new Transport.DeniedException(
          presented
              ? "The token is wrong, has expired or was revoked"
              : "A token is needed: set LOGLOOM_TOKEN or LOGLOOM_TOKEN_FILE, or for a YARN job see 'logloom job-token --help'",
          true);
    }
  }

  private static String inOwnFile(String file) throws IOException {
    String found = search(file);
    if (found.isEmpty()) {
      throw new Transport.DeniedException("The token file holds no token: " + file, true);
    }
    return found;
  }

  private static String search(String file) throws IOException {
    try {
      Path path = Paths.get(file);
      if (!Files.isRegularFile(path) || Files.size(path) > MAX_FILE_BYTES) {
        throw new IOException("it is not a file of at most 4 MiB");
      }
      Matcher token = FORM.matcher(new String(Files.readAllBytes(path), ISO_8859_1));
      return token.find() ? token.group() : "";
    } catch (IOException e) {
      String name = FORM.matcher(file).replaceAll("(a token, not a path)");
      String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new Transport.DeniedException(
          "Cannot read the token file " + name + ": " + reason, true);
    }
  }
}
