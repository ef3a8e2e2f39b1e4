package io.logloom.client;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** One log event. {@code json} has every member, also those without a method here. */
public record Event(JsonObject json) {
  public String id() {
    return json.text("id");
  }

  public Instant timestamp() {
    return Instant.parse(json.text("timestamp"));
  }

  public String level() {
    return json.text("level");
  }

  public String message() {
    return json.text("message");
  }

  /** {@code namespace/application/program}. */
  public String stream() {
    return String.join("/", json.text("namespace"), json.text("application"), json.text("program"));
  }

  public Optional<String> logger() {
    return json.optionalText("logger");
  }

  public Optional<String> thread() {
    return json.optionalText("thread");
  }

  /** The stack trace. */
  public Optional<String> throwable() {
    return json.optionalText("throwable");
  }

  public Optional<String> run() {
    return json.optionalText("run");
  }

  public Optional<String> host() {
    return json.optionalText("host");
  }

  public Optional<String> container() {
    return json.optionalText("container");
  }

  /** The MDC, and whatever else the event carries. */
  public Map<String, String> fields() {
    return json.textMap("fields");
  }
}
