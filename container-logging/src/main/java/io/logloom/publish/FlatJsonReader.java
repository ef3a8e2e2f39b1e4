package io.logloom.publish;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** Parses the master's JSON answers. An interface, since Jackson is in a private class loader. */
public interface FlatJsonReader {
  /** The string members of a JSON object. */
  Map<String, String> read(InputStream json) throws IOException;
}
