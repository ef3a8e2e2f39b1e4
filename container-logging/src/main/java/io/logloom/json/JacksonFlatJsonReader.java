package io.logloom.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.logloom.publish.FlatJsonReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/** Skips members that are not strings, which a later master may add. */
public final class JacksonFlatJsonReader implements FlatJsonReader {
  private final JsonFactory factory = new JsonFactory();

  @Override
  public Map<String, String> read(InputStream json) throws IOException {
    try (JsonParser parser = factory.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IOException("its answer is not a JSON object");
      }
      Map<String, String> members = new HashMap<>();
      for (String name; (name = parser.nextFieldName()) != null; parser.skipChildren()) {
        if (parser.nextToken() == JsonToken.VALUE_STRING) {
          members.put(name, parser.getText());
        }
      }
      return members;
    }
  }
}
