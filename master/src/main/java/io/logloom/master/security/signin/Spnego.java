package io.logloom.master.security.signin;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.logloom.core.settings.SignInSettings;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.access.Authenticator;
import io.logloom.http.access.Roles;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.HadoopKerberosName;
import org.apache.hadoop.security.authentication.util.KerberosName;
import org.apache.hadoop.security.authentication.util.KerberosUtil;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSCredential;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.Oid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Authenticates people by their Kerberos tickets, and maps them to Hadoop's user names. */
final class Spnego implements Authenticator {
  private static final Logger LOG = LoggerFactory.getLogger(Spnego.class);
  private static final String SCHEME = "Negotiate";

  private final Subject server = new Subject();
  private final Roles roles;
  private final boolean hasRules;

  /** A long answer asks again who is calling, and Kerberos would refuse that as a replay. */
  private final Cache<Request, String> accepted;

  Spnego(Path keytab, Configuration hadoop, Roles roles, Duration sessionLife) throws IOException {
    this.roles = roles;
    this.hasRules = hadoop.get(CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTH_TO_LOCAL) != null;
    this.accepted = CacheBuilder.newBuilder().weakKeys().expireAfterWrite(sessionLife).build();
    for (String name : httpPrincipalsIn(keytab)) {
      KerberosPrincipal principal = new KerberosPrincipal(name);
      server.getPrincipals().add(principal);
      server.getPrivateCredentials().add(KeyTab.getInstance(principal, keytab.toFile()));
    }
    HadoopKerberosName.setConfiguration(hadoop);
  }

  private static String[] httpPrincipalsIn(Path keytab) throws IOException {
    String setting = SignInSettings.SPNEGO_KEYTAB.key() + " is " + keytab;
    String[] names;
    try {
      names = KerberosUtil.getPrincipalNames(keytab.toString(), Pattern.compile("HTTP/.*"));
    } catch (IOException | RuntimeException e) {
      throw new IOException(setting + ", which is no keytab that this user can read", e);
    }
    if (names.length == 0) {
      throw new IOException(setting + ", which has no key for HTTP/HOST; see 'klist -k'");
    }
    return names;
  }

  @Override
  public Optional<Caller> identify(Request request) throws IOException {
    Optional<String> offer = request.credential(SCHEME);
    if (offer.isEmpty()) {
      return Optional.empty();
    }
    String user = accepted.getIfPresent(request);
    if (user == null) {
      user = userOf(principalOf(offer.get(), request));
      accepted.put(request, user);
    }
    return Optional.of(roles.person(user));
  }

  @Override
  public Optional<String> challenge() {
    return Optional.of(SCHEME);
  }

  private String principalOf(String offer, Request request) {
    try {
      byte[] token = Base64.getDecoder().decode(offer);
      return Subject.doAs(server, (PrivilegedExceptionAction<String>) () -> accept(token));
    } catch (PrivilegedActionException | RuntimeException e) {
      String why = String.valueOf(Throwables.getRootCause(e).getMessage());
      LOG.info("Refused a Kerberos ticket from {}: {}", request.remoteAddress(), why);
      throw new ApiException(
          ErrorCode.UNAUTHORIZED, "The Kerberos ticket was not accepted: " + why, e);
    }
  }

  private static String accept(byte[] token) throws GSSException {
    GSSManager gss = GSSManager.getInstance();
    Oid[] mechanisms = {KerberosUtil.GSS_SPNEGO_MECH_OID, KerberosUtil.GSS_KRB5_MECH_OID};
    GSSContext context =
        gss.createContext(
            gss.createCredential(
                null, GSSCredential.INDEFINITE_LIFETIME, mechanisms, GSSCredential.ACCEPT_ONLY));
    try {
      context.acceptSecContext(token, 0, token.length);
      // Kerberos takes one round; a client that wants more is offering something else.
      if (!context.isEstablished()) {
        throw new GSSException(GSSException.BAD_MECH);
      }
      return context.getSrcName().toString();
    } finally {
      context.dispose();
    }
  }

  private String userOf(String principal) {
    String refusal = "hadoop.security.auth_to_local gives no user for " + principal;
    KerberosName name = new HadoopKerberosName(principal);
    // Without Kerberos, Hadoop's default rules would take any realm's alice for ours.
    if (!hasRules && !KerberosName.getDefaultRealm().equals(name.getRealm())) {
      throw ApiException.forbidden(refusal);
    }
    try {
      return name.getShortName();
    } catch (IOException e) {
      throw new ApiException(ErrorCode.FORBIDDEN, refusal, e);
    }
  }
}
