package io.logloom.cli.access;

import static io.logloom.client.LogloomException.failed;

import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;

/** What {@code kinit} has left in this user's credential cache. */
record KerberosTicket(Subject holder) {
  private static final String SPNEGO = "1.3.6.1.5.5.2";

  static Optional<KerberosTicket> find() {
    Configuration fromCache =
        new Configuration() {
          @Override
          public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
            return new AppConfigurationEntry[] {
              new AppConfigurationEntry(
                  "com.sun.security.auth.module.Krb5LoginModule",
                  AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                  Map.of("useTicketCache", "true", "doNotPrompt", "true"))
            };
          }
        };
    try {
      LoginContext login = new LoginContext("logloom", null, null, fromCache);
      login.login();
      return Optional.of(new KerberosTicket(login.getSubject()));
    } catch (LoginException absentOrExpired) {
      return Optional.empty();
    }
  }

  /** The {@code Authorization} header for one request to this host. */
  String authorizationFor(String host) {
    try {
      byte[] offer = Subject.doAs(holder, (PrivilegedExceptionAction<byte[]>) () -> offerTo(host));
      return "Negotiate " + Base64.getEncoder().encodeToString(offer);
    } catch (PrivilegedActionException e) {
      throw failed(
          "Cannot get a Kerberos ticket for HTTP/%s; call the master by the name in its keytab (%s)"
              .formatted(host, e.getException().getMessage()),
          e);
    }
  }

  private static byte[] offerTo(String host) throws GSSException {
    GSSManager gss = GSSManager.getInstance();
    GSSName server = gss.createName("HTTP@" + host, GSSName.NT_HOSTBASED_SERVICE);
    GSSContext context =
        gss.createContext(server, new Oid(SPNEGO), null, GSSContext.DEFAULT_LIFETIME);
    try {
      return context.initSecContext(new byte[0], 0, 0);
    } finally {
      context.dispose();
    }
  }
}
