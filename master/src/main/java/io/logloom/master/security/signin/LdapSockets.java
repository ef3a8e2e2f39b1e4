package io.logloom.master.security.signin;

import javax.net.SocketFactory;

/** The socket factory for {@code ldaps://}. JNDI accepts one only by its class name. */
public abstract class LdapSockets extends SocketFactory {
  private static final ThreadLocal<SocketFactory> CURRENT = new ThreadLocal<>();

  private LdapSockets() {}

  /** Returns the class name under which this thread's connections find these sockets. */
  static String register(SocketFactory sockets) {
    CURRENT.set(sockets);
    return LdapSockets.class.getName();
  }

  /** JNDI calls this. */
  public static SocketFactory getDefault() {
    return CURRENT.get();
  }
}
