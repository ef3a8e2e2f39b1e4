package io.logloom.runnables.service;

import java.io.IOException;

/** Work that goes on until it is stopped. */
public interface Service {
  /** Returns only once it has been stopped, and has cleaned up. */
  void run() throws IOException, InterruptedException;

  /** For any thread, also before {@link #run}. Does not wait. */
  void stop();
}
