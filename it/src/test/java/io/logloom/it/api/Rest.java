package io.logloom.it.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.core.Json;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Calls a master as a script would, with none of Logloom's own client. */
public record Rest(String url) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public record Reply(int status, HttpHeaders headers, String body) {
    public String text() {
      assertThat(status).as(body).isEqualTo(200);
      return body;
    }

    public JsonNode json() {
      try {
        return Json.MAPPER.readTree(text());
      } catch (JsonProcessingException e) {
        throw new AssertionError("Not JSON: " + body, e);
      }
    }
  }

  static String encode(String value) {
    return URLEncoder.encode(value, UTF_8);
  }

  public Reply get(String path) {
    return send("GET", path, "");
  }

  public Reply post(String path) {
    return send("POST", path, "");
  }

  /** The body may have single quotes for double ones. */
  public Reply send(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .header("Authorization", "Bearer any")
            .build();
    HttpResponse<String> response =
        HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    return new Reply(response.statusCode(), response.headers(), response.body());
  }
}
