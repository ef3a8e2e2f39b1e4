package io.logloom.parsers.cdap;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a CDAP event comes from. Events of equal contexts can share a record. */
public final class CdapContext {
  private static final String UNNAMED = "unknown_service";

  private final String namespace;
  private final String application;
  private final String program;
  private final String run;
  private final String instance;
  private final String yarnApplication;
  private final String container;
  private final String host;

  /** Removes from {@code mdc} the tags that have columns of their own. */
  CdapContext(Map<String, String> mdc, String host) {
    String name = "";
    for (int i = 0; name.isEmpty() && i < CdapTags.PROGRAMS.size(); i++) {
      name = mdc.getOrDefault(CdapTags.PROGRAMS.get(i), "");
    }
    program = name.isEmpty() ? take(mdc, CdapTags.SYSTEM_SERVICE, UNNAMED) : name;
    String named = take(mdc, CdapTags.APPLICATION, "");
    application = named.isEmpty() ? take(mdc, CdapTags.COMPONENT, program) : named;
    namespace = take(mdc, CdapTags.NAMESPACE, StreamId.DEFAULT_NAMESPACE);
    run = take(mdc, CdapTags.RUN, "");
    instance = take(mdc, CdapTags.INSTANCE, "");
    yarnApplication = take(mdc, CdapTags.YARN_APPLICATION, "");
    container = take(mdc, CdapTags.CONTAINER, "");
    this.host = host;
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

  private List<String> parts() {
    return List.of(
        namespace, application, program, run, instance, yarnApplication, container, host);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CdapContext that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** Must stay the same in every release, since source ids are derived from it. */
  @Override
  public String toString() {
    return String.join("/", parts());
  }
}
