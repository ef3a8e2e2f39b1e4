package io.logloom.http;

import io.undertow.util.PathTemplate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method and a path, with who may call it, its handler, and what the OpenAPI document says of it.
 * {@link Router} makes one; the methods here complete it, before the server starts.
 */
public final class Route {
  /** A section of the OpenAPI document. */
  public record Tag(String name, String description) {}

  final String method;
  final String path;
  final PathTemplate template;
  final Router.Handler handler;
  final @Nullable Tag tag;
  final List<Parameter> parameters = new ArrayList<>();
  private final AccessRule rule;
  String id = "";
  String summary = "";
  String description = "";
  boolean takesSlot;
  boolean deprecated;
  @Nullable Payload body;
  Payload answer = Payload.json(Object.class);
  Payload failure = ErrorBody.PAYLOAD;
  Router.ErrorFormat errorFormat = ErrorBody::response;

  Route(String method, String path, AccessRule rule, Router.Handler handler, @Nullable Tag tag) {
    this.method = method;
    this.path = path;
    this.template = PathTemplate.create(path);
    this.rule = rule;
    this.handler = handler;
    this.tag = tag;
  }

  /** Such as {@code GET /v3/status}. */
  public String name() {
    return method + " " + path;
  }

  public AccessRule rule() {
    return rule;
  }

  /** It reads events, so it waits for a slot of {@link ReadAdmission}. */
  public Route takesSlot() {
    takesSlot = true;
    return this;
  }

  /** {@code id} is unique. Generated clients name their method after it. */
  public Route about(String id, String summary) {
    this.id = id;
    this.summary = summary;
    return this;
  }

  public Route details(String description) {
    this.description = description;
    return this;
  }

  public Route deprecated() {
    deprecated = true;
    return this;
  }

  /** A placeholder of the path needs no declaration, unless there is more to say about it. */
  public Route with(Parameter... more) {
    return with(List.of(), more);
  }

  public Route with(List<Parameter> shared, Parameter... more) {
    parameters.addAll(shared);
    parameters.addAll(List.of(more));
    return this;
  }

  /** The record that the request's JSON has the form of. */
  public Route accepts(Class<?> json) {
    return accepts(Payload.json(json));
  }

  public Route accepts(Payload body) {
    this.body = body;
    return this;
  }

  /** The record that the answer's JSON has the form of. */
  public Route answers(Class<?> json) {
    return answers(Payload.json(json));
  }

  public Route answers(Payload answer) {
    this.answer = answer;
    return this;
  }

  public Route aboutAnswer(String description) {
    return answers(answer.about(description));
  }

  /** For every failure at this path, also those that come before the handler. */
  public Route failsWith(Payload failure, Router.ErrorFormat format) {
    this.failure = failure;
    this.errorFormat = format;
    return this;
  }
}
