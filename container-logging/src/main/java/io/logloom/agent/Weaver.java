package io.logloom.agent;

/** Rewrites class files. An interface, since ASM is in a private class loader. */
public interface Weaver {
  /** Returns the class with a call to a new {@link Hook} in the hook point's method. */
  byte[] weave(byte[] classFile, HookPoint point);
}
