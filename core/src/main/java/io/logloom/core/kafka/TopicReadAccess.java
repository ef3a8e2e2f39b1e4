package io.logloom.core.kafka;

import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;

/**
 * Who can read the topic, as far as Kafka tells.
 *
 * @param evidence why, as a clause
 */
public record TopicReadAccess(Extent extent, String evidence) {
  private static final Set<String> ANYONE = Set.of("User:*", "User:ANONYMOUS");

  /** How far the right to read reaches. */
  public enum Extent {
    ANYONE,
    NAMED,
    /** The brokers do not show us their ACLs, or keep them elsewhere, as with Ranger. */
    UNKNOWN
  }

  /** The topic need not exist. */
  public static TopicReadAccess of(Settings settings, Topic topic) throws IOException {
    if (KafkaSettings.protocol(settings).equals("PLAINTEXT")) {
      return new TopicReadAccess(Extent.ANYONE, "Kafka is used without a login");
    }
    AclBindingFilter ofTopic =
        new AclBindingFilter(
            new ResourcePatternFilter(ResourceType.TOPIC, topic.name(), PatternType.MATCH),
            AccessControlEntryFilter.ANY);
    try {
      return of(topic.get(topic.admin().describeAcls(ofTopic).values()));
    } catch (IOException e) {
      if (e.getCause() instanceof SecurityDisabledException) {
        return new TopicReadAccess(Extent.ANYONE, "the brokers have no authorizer");
      } else if (e.getCause() instanceof ApiException refusal
          && !(refusal instanceof RetriableException
              || refusal instanceof AuthenticationException)) {
        return new TopicReadAccess(Extent.UNKNOWN, "the brokers do not list their ACLs for us");
      }
      throw e;
    }
  }

  static TopicReadAccess of(Collection<AclBinding> acls) {
    if (acls.isEmpty()) {
      // That we can use it all the same is the work of allow.everyone.if.no.acl.found.
      return new TopicReadAccess(Extent.ANYONE, "it has no ACL");
    }
    Set<String> denied = readers(acls, AclPermissionType.DENY, "*"::equals);
    if (!denied.contains("User:*")) {
      for (String principal : readers(acls, AclPermissionType.ALLOW, "*"::equals)) {
        if (ANYONE.contains(principal) && !denied.contains(principal)) {
          return new TopicReadAccess(Extent.ANYONE, "an ACL lets " + principal + " read it");
        }
      }
    }
    return new TopicReadAccess(
        Extent.NAMED,
        "its ACLs let %s read it"
            .formatted(String.join(", ", readers(acls, AclPermissionType.ALLOW, host -> true))));
  }

  private static Set<String> readers(
      Collection<AclBinding> acls, AclPermissionType permission, Predicate<String> hosts) {
    return acls.stream()
        .map(AclBinding::entry)
        .filter(entry -> entry.permissionType() == permission && hosts.test(entry.host()))
        .filter(entry -> List.of(AclOperation.READ, AclOperation.ALL).contains(entry.operation()))
        .map(AccessControlEntry::principal)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
