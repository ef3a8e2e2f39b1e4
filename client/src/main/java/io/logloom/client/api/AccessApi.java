package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/**
 * The requests and answers about sessions, tokens, roles and namespaces. A grant is written like
 * {@code read:shop}, and times are ISO times.
 */
public final class AccessApi {
  private AccessApi() {}

  /**
   * Who the master takes the caller for.
   *
   * @param namespace a person's own
   */
  public record Identity(
      String name,
      @JsonPropertyDescription("PERSON, SERVICE, or DELEGATE for a token that acts for a person.")
          String kind,
      @JsonPropertyDescription("Each is admin, or such as read:shop/web or write:*.")
          List<String> grants,
      @Nullable String namespace,
      List<String> notes) {}

  /** The ways to sign in, of which there are none where nobody has to, and who is signed in. */
  public record SessionState(List<String> methods, @Nullable Identity caller) {}

  /** A user and a password, or a token, or neither where a header has a Kerberos ticket. */
  public record Credentials(
      @Nullable String user, @Nullable String password, @Nullable String token) {
    public static final Credentials NONE = new Credentials(null, null, null);
  }

  /** A new session. {@code token} is its secret; null where that is in a cookie. */
  public record Session(
      String name,
      String expires,
      @JsonPropertyDescription("To be sent as a bearer token.") @Nullable String token) {}

  /** The tokens that the caller may see. */
  public record TokenList(List<Token> tokens) {}

  /** A token. Its kind is as in {@link Identity}. */
  public record Token(
      String id,
      String name,
      String kind,
      List<String> grants,
      String expires,
      String issuer,
      @JsonPropertyDescription("The secret, given only when it is issued.") @Nullable
          String token) {}

  /** All roles. */
  public record RoleList(List<Role> roles) {}

  /** Grants, and the users and groups who have them. */
  public record Role(String name, List<String> grants, List<String> users, List<String> groups) {}

  /** Whose each namespace is. */
  public record NamespaceList(List<Namespace> namespaces) {}

  /** Whether a namespace is a person's or a team's, and why. */
  public record Namespace(
      String namespace, @JsonPropertyDescription("PERSON or TEAM.") String kind, String reason) {}
}
