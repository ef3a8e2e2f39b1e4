package io.logloom.master.security.signin;

import javax.net.SocketFactory;

/** JNDI takes the sockets for {@code ldaps://} only from a class that it is told the name of. */
public abstract class LdapSockets extends SocketFactory {
  private static final ThreadLocal<SocketFactory> LENT = new ThreadLocal<>();

  private LdapSockets() {}

  /** Returns the class name under which this thread's connections find these sockets. */
  static String lend(SocketFactory sockets) {
    LENT.set(sockets);
    return LdapSockets.class.getName();
  }

  /** JNDI calls this. */
  public static SocketFactory getDefault() {
    return LENT.get();
  }
}
