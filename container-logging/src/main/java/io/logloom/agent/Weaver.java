package io.logloom.agent;

/** Changes class files. */
public interface Weaver {
  /** The class, with a {@link Hook} of its own that the joint's method calls. */
  byte[] weave(byte[] classFile, HookPoint joint);
}
