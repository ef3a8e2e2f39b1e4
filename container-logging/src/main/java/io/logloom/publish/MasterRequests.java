package io.logloom.publish;

import io.logloom.record.StreamId;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Map;

/** Asks whichever master answers. For one thread. */
final class MasterRequests {
  private final PublisherSettings settings;
  private final FailoverServers servers;
  private final FlatJsonReader json =
      PrivateLibraries.create("io.logloom.json.JacksonFlatJsonReader", FlatJsonReader.class);

  MasterRequests(PublisherSettings settings) {
    this.settings = settings;
    servers = new FailoverServers("a master", settings.masters());
  }

  Map<String, String> get(String path) throws IOException {
    return servers.ask(path, this::read);
  }

  /** For requests that need the right to write the stream. */
  Map<String, String> getAsWriter(StreamId stream, String path) throws IOException {
    return servers.ask(
        path,
        http -> {
          boolean hasToken = SenderToken.present(settings, http);
          SenderToken.check(http, hasToken, stream);
          return read(http);
        });
  }

  private Map<String, String> read(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      http.disconnect();
      throw new IOException("status " + status);
    }
    try (InputStream answer = http.getInputStream()) {
      return json.read(answer);
    }
  }
}
