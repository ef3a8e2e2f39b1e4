package io.logloom.publish;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** Reads the master's answers. */
public interface FlatObjects {
  /** The members of a JSON object that hold text. */
  Map<String, String> read(InputStream json) throws IOException;
}
