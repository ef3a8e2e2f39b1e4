package io.logloom.parsers.cdap;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.Map;

/** Where a CDAP event comes from. Events of equal contexts can share a record. */
public record CdapContext(
    String namespace,
    String application,
    String program,
    String run,
    String instance,
    String yarnApplication,
    String container,
    String host) {
  private static final String UNNAMED = "unknown_service";

  /** Removes from {@code mdc} the tags that have columns of their own. */
  static CdapContext takeFrom(Map<String, String> mdc, String host) {
    String name = "";
    for (int i = 0; name.isEmpty() && i < CdapTags.PROGRAMS.size(); i++) {
      name = mdc.getOrDefault(CdapTags.PROGRAMS.get(i), "");
    }
    String program = name.isEmpty() ? take(mdc, CdapTags.SYSTEM_SERVICE, UNNAMED) : name;
    String named = take(mdc, CdapTags.APPLICATION, "");
    String application = named.isEmpty() ? take(mdc, CdapTags.COMPONENT, program) : named;
    return new CdapContext(
        take(mdc, CdapTags.NAMESPACE, StreamId.DEFAULT_NAMESPACE),
        application,
        program,
        take(mdc, CdapTags.RUN, ""),
        take(mdc, CdapTags.INSTANCE, ""),
        take(mdc, CdapTags.YARN_APPLICATION, ""),
        take(mdc, CdapTags.CONTAINER, ""),
        host);
  }

  /**
   * This context as a source without an id; {@link Source#withId} gives it one. Throws {@link
   * IllegalArgumentException} for a name that a stream cannot have.
   */
  public Source source() {
    return Source.anonymous(new StreamId(namespace, application, program))
        .with(Attributes.RUN, run)
        .with(Attributes.INSTANCE, instance)
        .with(Attributes.YARN_APPLICATION, yarnApplication)
        .with(Attributes.CONTAINER, container)
        .with(Attributes.HOST, host);
  }

  static String take(Map<String, String> from, String key, String fallback) {
    String value = from.remove(key);
    return value == null || value.isEmpty() ? fallback : value;
  }

  /** Must stay the same in every release, since source ids are derived from it. */
  @Override
  public String toString() {
    return String.join(
        "/", namespace, application, program, run, instance, yarnApplication, container, host);
  }
}
