package io.logloom.master.security.signin;

import static io.logloom.core.settings.SignInSettings.LDAP_ATTRIBUTE;
import static io.logloom.core.settings.SignInSettings.LDAP_BASE;
import static io.logloom.core.settings.SignInSettings.LDAP_BIND_DN;
import static io.logloom.core.settings.SignInSettings.LDAP_BIND_PASSWORD;
import static io.logloom.core.settings.SignInSettings.LDAP_CA;
import static io.logloom.core.settings.SignInSettings.LDAP_FILTER;
import static io.logloom.core.settings.SignInSettings.LDAP_URL;

import io.logloom.core.settings.Settings;
import io.logloom.http.TlsFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Optional;
import javax.naming.AuthenticationException;
import javax.naming.Context;
import javax.naming.InvalidNameException;
import javax.naming.NamingException;
import javax.naming.OperationNotSupportedException;
import javax.naming.directory.Attribute;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.InitialLdapContext;
import javax.naming.ldap.LdapContext;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.StartTlsRequest;
import javax.naming.ldap.StartTlsResponse;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** An LDAP server. Each question has a connection of its own, so it is safe for many threads. */
final class LdapDirectory {
  private static final int TIMEOUT_MILLIS = 10_000;

  /** {@code name} is the directory's own spelling. */
  record Person(String dn, String name) {}

  private record Account(String dn, String password) {}

  private final URI url;
  private final LdapName base;
  private final String attribute;
  private final String filter;
  private final @Nullable Account searcher;
  private final boolean hasAuthority;
  private final SSLSocketFactory sockets;

  LdapDirectory(URI url, Settings settings) throws IOException {
    this.url = url;
    this.base = baseOf(settings);
    this.attribute = settings.get(LDAP_ATTRIBUTE);
    this.filter = "(&(" + attribute + "={0})" + settings.get(LDAP_FILTER) + ")";
    this.searcher = searcherOf(settings);
    this.hasAuthority = settings.get(LDAP_CA).isPresent();
    this.sockets =
        hasAuthority
            ? TlsFiles.trusting(settings, LDAP_CA).context().getSocketFactory()
            : (SSLSocketFactory) SSLSocketFactory.getDefault();
  }

  private static LdapName baseOf(Settings settings) throws IOException {
    String mistake =
        "With %s, %s must be a name such as ou=people,dc=example,dc=com"
            .formatted(LDAP_URL.key(), LDAP_BASE.key());
    try {
      return new LdapName(settings.get(LDAP_BASE).orElseThrow(() -> new IOException(mistake)));
    } catch (InvalidNameException e) {
      throw new IOException(mistake, e);
    }
  }

  private static @Nullable Account searcherOf(Settings settings) throws IOException {
    Optional<String> dn = settings.get(LDAP_BIND_DN);
    if (dn.isEmpty()) {
      return null;
    }
    String mistake =
        "With %s, %s must name a readable file in UTF-8 whose first line is a password"
            .formatted(LDAP_BIND_DN.key(), LDAP_BIND_PASSWORD.key());
    Path file = settings.get(LDAP_BIND_PASSWORD).orElseThrow(() -> new IOException(mistake));
    Optional<String> password;
    try {
      password = Files.readString(file).replace("\uFEFF", "").lines().findFirst();
    } catch (IOException e) {
      throw new IOException(mistake, e);
    }
    return new Account(
        dn.get(),
        password.filter(line -> !line.isEmpty()).orElseThrow(() -> new IOException(mistake)));
  }

  /** Nothing unless exactly one entry has this name. */
  @SuppressWarnings("BanJNDI") // The search asks for no objects, so nothing is deserialized.
  Optional<Person> find(String typed) throws IOException, NamingException {
    SearchControls search =
        new SearchControls(
            SearchControls.SUBTREE_SCOPE,
            2,
            TIMEOUT_MILLIS,
            new String[] {attribute},
            false,
            false);
    LdapContext ldap = connect();
    try {
      if (searcher != null) {
        bind(ldap, searcher);
      }
      // JNDI escapes the argument. As an Enumeration, the answer leaves out referrals.
      List<SearchResult> found =
          Collections.list(ldap.search(base, filter, new Object[] {typed}, search));
      return found.size() == 1 ? personOf(found.get(0), typed) : Optional.empty();
    } finally {
      ldap.close();
    }
  }

  private Optional<Person> personOf(SearchResult entry, String typed) throws NamingException {
    Attribute names = entry.getAttributes().get(attribute);
    return names == null
        ? Optional.empty()
        : Collections.list(names.getAll()).stream()
            .map(String::valueOf)
            .filter(name -> names.size() == 1 || name.equalsIgnoreCase(typed))
            .findFirst()
            .map(name -> new Person(entry.getNameInNamespace(), name));
  }

  boolean accepts(Person person, String password) throws IOException, NamingException {
    // To LDAP, an empty password is an anonymous bind, which succeeds. Some servers stop at a NUL.
    if (password.isEmpty() || password.contains("\0")) {
      return false;
    }
    LdapContext ldap = connect();
    try {
      bind(ldap, new Account(person.dn(), password));
      return true;
    } catch (AuthenticationException | OperationNotSupportedException wrongOrDisabled) {
      return false;
    } finally {
      ldap.close();
    }
  }

  /** Anonymous so far, and encrypted unless the server is on this machine. */
  @SuppressWarnings("JdkObsolete") // JNDI takes a Hashtable.
  private LdapContext connect() throws IOException, NamingException {
    Hashtable<String, String> options = new Hashtable<>();
    options.put(Context.INITIAL_CONTEXT_FACTORY, "com.sun.jndi.ldap.LdapCtxFactory");
    options.put(Context.PROVIDER_URL, url.toString());
    options.put("java.naming.ldap.version", "3");
    options.put("com.sun.jndi.ldap.connect.timeout", Integer.toString(TIMEOUT_MILLIS));
    options.put("com.sun.jndi.ldap.read.timeout", Integer.toString(TIMEOUT_MILLIS));
    if (url.getScheme().equals("ldaps")) {
      options.put("java.naming.ldap.factory.socket", LdapSockets.register(sockets));
      return new InitialLdapContext(options, null);
    }
    boolean encrypts = hasAuthority || !InetAddress.getByName(url.getHost()).isLoopbackAddress();
    LdapContext ldap = new InitialLdapContext(options, null);
    try {
      if (encrypts) {
        ((StartTlsResponse) ldap.extendedOperation(new StartTlsRequest())).negotiate(sockets);
      }
      return ldap;
    } catch (IOException | NamingException e) {
      ldap.close();
      throw e;
    }
  }

  private static void bind(LdapContext ldap, Account account) throws NamingException {
    ldap.addToEnvironment(Context.SECURITY_AUTHENTICATION, "simple");
    ldap.addToEnvironment(Context.SECURITY_PRINCIPAL, account.dn());
    ldap.addToEnvironment(Context.SECURITY_CREDENTIALS, account.password());
    ldap.reconnect(null);
  }
}
